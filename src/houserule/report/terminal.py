"""Results on a terminal. Every string passes through `text`, so that none is read as markup or a control code."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from houserule.lab.accounts import ArmyAccount, Duel, GameAccount, RuleAccount, RuleList
from houserule.lab.figures import counted, with_interval
from houserule.lab.playtest.panel_results import Panel
from houserule.lab.playtest.results import Playtest
from houserule.lab.results import Caution, Failure
from houserule.report.terminal_text import plain

if TYPE_CHECKING:
    from houserule.lab.testers.results import TestersGames

Result = RuleList | ArmyAccount | GameAccount | Duel | Playtest

MOST_FAILURES = 3
_ORIGINS = {"author": "by the author", "base": "from the base game", "ours": "our addition"}


def show(result: Result) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    match result:
        case RuleList(name=None):
            _show_rule_sets(console, result)
        case RuleList():
            _show_rules(console, result)
        case ArmyAccount():
            _show_army(console, result)
        case GameAccount():
            _show_game(console, result)
        case Duel():
            _show_duel(console, result)
        case Playtest():
            _show_playtest(console, result)


def text(words: str, style: str = "") -> Text:
    return Text(plain(words), style)


def whole(console: Console, words: str, style: str = "") -> None:
    """A line that must not be wrapped, because it may be copied."""
    console.print(text(words, style), soft_wrap=True)


def _indented(console: Console, words: str, indent: int) -> None:
    console.print(Padding(text(words), (0, 0, 0, indent), expand=False))


def bullets(console: Console, title: str, items: Sequence[tuple[str, str]]) -> None:
    """Each item is its words and their style."""
    if not items:
        return
    console.print()
    console.print(text(title, "bold"))
    grid = Table.grid(padding=(0, 1))
    grid.add_column()
    grid.add_column(overflow="fold")
    for words, style in items:
        grid.add_row(" -", text(words, style))
    console.print(grid)


def _show_rule_sets(console: Console, listing: RuleList) -> None:
    grid = Table.grid(padding=(0, 2))
    for name, title, base in listing.rule_sets:
        rules = counted(sum(rule.rule_set == name for rule in listing.rules), "rule")
        kind = f"a patch of {base}" if base else "a whole game"
        grid.add_row(text(name, "bold"), text(f"{title} ({kind}, {rules})"))
    console.print(grid)
    console.print("\n`houserule rules NAME` lists the rules and settings of one.")


def _show_rules(console: Console, listing: RuleList) -> None:
    for name, title, _ in listing.rule_sets:
        console.print(text(f"{name}: {title}", "bold underline"))
        for rule in listing.rules:
            if rule.rule_set == name:
                _show_rule(console, rule)
        console.print()
    for what, names in (("Armies", listing.armies), ("Tables", listing.tables), ("Missions", listing.missions)):
        if names:
            console.print(text(f"{what}: {', '.join(names)}"))


def _show_rule(console: Console, rule: RuleAccount) -> None:
    standing = "; off" if not rule.enabled else f"; dormant: {rule.dormant}" if rule.dormant else ""
    console.print(text(rule.id, "dim" if standing else "bold"), text(f"({_ORIGINS[rule.origin]}{standing})", "dim"))
    _indented(console, rule.summary, 4)
    for name, value in rule.settings.items():
        whole(console, f"    --set {rule.id}.{name}={str(value).lower()}", "cyan")


def _show_army(console: Console, army: ArmyAccount) -> None:
    size = f"{army.points:,g} points, {counted(len(army.units), 'unit')}, {counted(army.models, 'model')}"
    console.print(text(f"{army.name}: {size}, under {army.rules}", "bold"))
    for unit in army.units:
        console.print()
        console.print(text(unit.name, "bold"), text(f"({counted(unit.models, 'model')}, {unit.points:,g} points)"))
        for line in unit.profile:
            _indented(console, line, 2)
    by_unit: dict[str, list[str]] = {}
    for name, what in army.unmodelled:
        by_unit.setdefault(name, []).append(what)
    ignored = [(f"{name}: {', '.join(whats)}", "yellow") for name, whats in by_unit.items()]
    bullets(console, "Its own rules", [(line, "") for line in army.own_rules])
    bullets(console, "Read, but not modelled", ignored)
    bullets(console, "Notices", [(notice, "yellow") for notice in army.notices])
    if army.saved:
        console.print()
        whole(console, f"Saved: {army.saved}", "bold")


def _show_game(console: Console, game: GameAccount) -> None:
    styles = {"turn": "bold underline", "result": "bold", "action": "", "detail": "dim", "thought": "cyan"}
    story = text(game.heading, "bold")
    for line in game.lines:
        story.append("\n" + line.indent).append(plain(line.text), styles[line.kind])
    console.print(story, soft_wrap=True)
    if not game.is_over:
        console.print("The game was saved here, before its end.")


def _show_duel(console: Console, duel: Duel) -> None:
    first, second = duel.bots
    if duel.score:
        console.print(text(f"{first} scores {with_interval(duel.score, 'share')} against {second}", "bold"))
    console.print(text(f"Under {duel.rules} it won {duel.wins:,}, drew {duel.draws:,} and lost {duel.losses:,}."))
    if duel.reused:
        console.print(text(f"An earlier run had stored {duel.reused:,} of the {counted(duel.games, 'game')}."))
    show_cautions(console, duel.cautions, duel.failures)


def _show_playtest(console: Console, playtest: Playtest) -> None:
    reused = f" ({playtest.reused:,} of them stored by an earlier run)" if playtest.reused else ""
    games = f"{counted(playtest.games, 'game')} in {playtest.seconds:.0f} s{reused}"
    more = f", and {playtest.claim_games:,} more for its claims" if playtest.claim_games else ""
    console.print(text(f"{playtest.title}: {games}{more}", "bold"))
    untested = [caution for caution in playtest.cautions if caution.kind == "never-fired"]
    bullets(console, "Not tested", [(caution.text, "yellow") for caution in untested])
    if playtest.claims:
        from houserule.report.terminal_claims import show_claims

        show_claims(console, playtest)
    if playtest.panel:
        _show_panel(console, playtest, playtest.panel)
    else:
        for title, kind in (("What changed", "changed"), ("No change found", "unchanged"), ("What happened", "fact")):
            bullets(console, title, [(finding.text, "") for finding in playtest.findings if finding.kind == kind])
    if playtest._testers:
        bullets(console, "Testers' games, which are in none of the figures above", _testers_lines(playtest._testers))
    show_cautions(console, [caution for caution in playtest.cautions if caution not in untested], playtest.failures)
    console.print()
    if playtest.report:
        whole(console, f"Report: {playtest.report}", "bold")
    whole(console, f"To repeat: {playtest.command}")


def _testers_lines(testers: "TestersGames") -> list[tuple[str, str]]:
    lines = [] if testers.games else [("None was played under these rules.", "yellow")]
    for each in testers.rule_sets:
        for group in each.groups:
            figures = [f"{figure.label}: {figure.text}." for figure in group.figures]
            words = f"{group.setting}, under {each.rules}: {group.count}.", group.other_version, *figures
            lines.append((" ".join(filter(None, words)), "yellow" if group.other_version else ""))
        if notes := sum(len(topic.notes) for topic in each.topics):
            lines.append((f"The report has {counted(notes, 'note')} on {each.rules}.", ""))
    return lines + [(omission, "yellow") for omission in testers.omissions]


def _show_panel(console: Console, playtest: Playtest, panel: Panel) -> None:
    console.print(text(f"Played by each of: {', '.join(panel.bots)}"))
    for _, title, verdicts in panel.groups:
        bullets(console, title, [(verdict.text, "") for verdict in verdicts])
    if panel.quiet:
        labels = "; ".join(playtest.metrics[verdict.metric].label for verdict in panel.quiet)
        title = "No change found with any bot" if playtest.base else "No difference found between the bots"
        bullets(console, title, [(f"{labels}. The report says how much could have been missed.", "")])


def show_cautions(console: Console, cautions: Sequence[Caution], failures: Sequence[Failure]) -> None:
    bullets(console, "Bear in mind", [(caution.text, "yellow") for caution in cautions])
    if failures:
        console.print("\nTo play a failed game again:")
    for failure in failures[:MOST_FAILURES]:
        whole(console, f"  {failure.command}")
    if len(failures) > MOST_FAILURES:
        console.print(f"  and {len(failures) - MOST_FAILURES:,} more, which --json lists")
