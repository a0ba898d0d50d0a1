"""What a person wants to see first of each result: a heading, its findings and a table in plain figures."""

from collections.abc import Iterable, Sequence
from functools import singledispatch
from typing import NamedTuple

from houserule.lab.ablate.verdicts import Ablation
from houserule.lab.accounts import ArmyAccount, Duel, GameAccount, RuleList
from houserule.lab.attacks import AttackAccount
from houserule.lab.balance.results import ADVICE_WORDS, Balance
from houserule.lab.exploit.results import Exploits
from houserule.lab.figures import counted, figure, with_interval
from houserule.lab.holdings import Holdings
from houserule.lab.matchups import SLAIN, Matchups
from houserule.lab.notebook import Result
from houserule.lab.notebook.tables import Table, table_of
from houserule.lab.patch_notes import PatchNotes
from houserule.lab.patch_words import NewPatch, WordList
from houserule.lab.playtest.results import Playtest
from houserule.lab.results import Comparison
from houserule.lab.sheets import Sheet
from houserule.lab.sweep.results import Sweep
from houserule.lab.tuned import Tuning
from houserule.odds.attacks import mean


class Glance(NamedTuple):
    heading: str
    sentences: Sequence[str] = ()
    tables: Sequence[Table] = ()
    story: str = ""
    """Long plain text, which is folded away."""


@singledispatch
def glance_at(result: Result) -> Glance:
    raise NotImplementedError(f"{type(result).__name__} cannot be shown")


def _compared(what: str, comparisons: Iterable[Comparison], rules: str, base: str | None) -> Table:
    rows = [
        (
            each.label,
            with_interval(each.rules, each.unit),
            with_interval(each.base, each.unit),
            with_interval(each.difference, each.unit, signed=True),
            each.changed,
        )[: 5 if base else 2]
        for each in comparisons
    ]
    return Table([what, rules, *([base, "difference", "changed"] if base else [])], rows)


@glance_at.register
def _playtest(result: Playtest) -> Glance:
    claims = [f"Claims: {result.tally}."] if result.claims else []
    # The table stands in for the long sentence on all else that did not change.
    told = [each.text for each in result.findings if each.metric or each.kind != "unchanged"]
    found = result.panel.to_json()["sentences"] if result.panel else told
    what = f"metric, with the bot {result.bot}" if result.panel else "metric"
    table = _compared(what, result.metrics.values(), result.rules.name, result.base.name if result.base else None)
    return Glance(f"{result.title}, {counted(result.games, 'game')}", [*found, *claims], [table])


@glance_at.register
def _duel(result: Duel) -> Glance:
    first, second = result.bots
    tally = f"Under {result.rules} it won {result.wins:,}, drew {result.draws:,} and lost {result.losses:,}."
    return Glance(f"{first} scores {with_interval(result.score, 'share')} against {second}", [tally])


@glance_at.register
def _ablation(result: Ablation) -> Glance:
    table = Table(["rule", "outcome", "why"], [(each.id, each.outcome, each.text) for each in result.verdicts])
    return Glance(f"{result.rules}, {counted(result.games, 'game')}", [result.headline], [table])


@glance_at.register
def _sweep(result: Sweep) -> Glance:
    keys, shown = [dial.key for dial in result.dials], [result.metrics[name] for name in result.shown]
    rows = [(*cell, *(with_interval(each.estimates[cell], each.unit) for each in shown)) for cell in result.cells]
    return Glance(
        f"{' and '.join(keys)} in {result.rules}, {counted(result.games, 'game')}",
        result.to_json()["sentences"],
        [Table([*keys, *(each.label for each in shown)], rows)],
    )


@glance_at.register
def _balance(result: Balance) -> Glance:
    scores = [each.score for each in (*result.matrix.matchups, *result.matrix.overall)]
    prices = [
        (it.army, it.unit, it.points, with_interval(it.worth, "points"), ADVICE_WORDS[it.advice], it.suggested)
        for it in (result.pricing.prices if result.pricing else ())
    ]
    return Glance(
        f"the armies of {result.rules}, {counted(result.games, 'game')}",
        [*result.matrix_sentences, *result.price_sentences],
        [
            _compared("score", scores, result.rules, result.base),
            Table(["army", "unit", "points", "worth", "advice", "suggested"], prices),
        ],
    )


@glance_at.register
def _exploits(result: Exploits) -> Glance:
    table = Table(["suspect", "verdict", "why"], [(each.title, each.verdict, each.text) for each in result.suspects])
    return Glance(
        f"{' against '.join(result.arms)}, {counted(result.games, 'game')}",
        [result.headline, *result.coverage],
        [table],
    )


@glance_at.register
def _tuning(result: Tuning) -> Glance:
    return Glance(f"weights for {result.rules}, {counted(result.games, 'game')}", result.sentences, [table_of(result)])


@glance_at.register
def _game(result: GameAccount) -> Glance:
    ending = "It is a draw" if result.winner is None else f"{result.armies[result.winner].name} wins"
    sentences = [f"{ending if result.is_over else 'The game was saved before its end,'} in turn {result.turns}."]
    sentences += [result.notice] if result.notice else []
    return Glance(result.heading, sentences, story=result.narration)


@glance_at.register
def _attack(result: AttackAccount) -> Glance:
    arms = [arm.odds for arm in result.arms]
    rows = [("slain, on average", *(figure(float(mean(odds.slain)), "count") for odds in arms))]
    for number in sorted({number for odds in arms for number in odds.slain}):
        rows.append((f"{number} slain", *(figure(float(odds.slain.get(number, 0)), "share") for odds in arms)))
    for what in dict.fromkeys(what for odds in arms for what in odds.outcomes):
        rows.append((what, *(figure(float(odds.outcomes.get(what, 0)), "share") for odds in arms)))
    sampled = [f"Under {name} these are from {odds.samples:,} plays." for name, odds in result.arms if odds.samples]
    table = Table(["", *(arm.name for arm in result.arms)], rows)
    return Glance(f"{result.attacker} against {result.target}", [*sampled, *arms[0].assumed], [table])


@glance_at.register
def _matchups(result: Matchups) -> Glance:
    tables = []
    for table in (table for table in result.tables if table.rows):
        rows = [[row[0].attacker] for row in table.rows]
        for cells, row in zip(rows, table.rows, strict=True):
            for cell in row:
                was = "".join(f" (was {move.was:.2f})" for move in cell.moves if move.what == SLAIN)
                cells.append(
                    f"{'~' * (not cell.is_exact)}{cell.figures[SLAIN].value:.2f}{was}" if cell.figures else "-"
                )
        title = f"{table.attacker} against {table.target}: {table.kind}"
        tables.append(Table([title, *(cell.target for cell in table.rows[0])], rows))
    heading = f"{counted(len(result.cells), 'attack')} under {result.rules}"
    key = "Each figure is the models slain, on average. One with ~ is from a sample."
    return Glance(heading + (f" against {result.against}" if result.against else ""), [key, *result.assumed], tables)


@glance_at.register
def _army(result: ArmyAccount) -> Glance:
    size = f"{result.points:,g} points, {counted(result.models, 'model')}"
    ignored = [f"Not modelled in {unit}: {what}." for unit, what in result.unmodelled]
    return Glance(f"{result.name}, {size}, under {result.rules}", [*result.notices, *ignored], [table_of(result)])


@glance_at.register
def _rules(result: RuleList) -> Glance:
    if result.name is None:
        return Glance(
            counted(len(result.rule_sets), "rule set"), (), [Table(["name", "title", "base"], result.rule_sets)]
        )
    shipped = {"Armies": result.armies, "Tables": result.tables, "Missions": result.missions}
    sentences = [f"{what}: {', '.join(names)}." for what, names in shipped.items() if names]
    return Glance(f"{result.name}, {counted(len(result.rules), 'rule')}", sentences, [table_of(result)])


@glance_at.register
def _holdings(result: Holdings) -> Glance:
    return Glance(f"{counted(result.games, 'game')} in {result.store}", (), [table_of(result)])


@glance_at.register
def _sheet(result: Sheet) -> Glance:
    return Glance(f"{result.book.name}, {counted(len(result.in_force), 'rule')} in force", (), [table_of(result)])


@glance_at.register
def _notes(result: PatchNotes) -> Glance:
    table = table_of(result)
    return Glance(
        f"{result.book.name} against {result.against.name}, {counted(len(table.rows), 'change')}", (), [table]
    )


@glance_at.register
def _words(result: WordList) -> Glance:
    return Glance(f"what a rule of {result.rules} can say", (), [table_of(result)])


@glance_at.register
def _new_patch(result: NewPatch) -> Glance:
    return Glance(f"{result.file}, a patch of {result.base}")
