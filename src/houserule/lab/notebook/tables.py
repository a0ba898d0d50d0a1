"""Each result's main table. Its columns are the same whatever was found, so that frames can be joined."""

from collections.abc import Iterable, Iterator, Sequence
from functools import singledispatch
from typing import Any, NamedTuple

from houserule.lab.ablate.verdicts import Ablation
from houserule.lab.accounts import ArmyAccount, Duel, GameAccount, RuleList
from houserule.lab.attacks import AttackAccount
from houserule.lab.balance.results import Balance
from houserule.lab.exploit.results import Exploits
from houserule.lab.holdings import Holdings
from houserule.lab.matchups import Matchups
from houserule.lab.notebook import Result
from houserule.lab.patch_notes import PatchNotes
from houserule.lab.patch_words import NewPatch, WordList
from houserule.lab.playtest.results import Playtest
from houserule.lab.sheets import Sheet
from houserule.lab.sweep.results import Sweep
from houserule.lab.tuned import Tuning

Row = Sequence[Any]


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Row]
    estimates: Sequence[str] = ()
    """The last columns, after the others. Each of their cells is an `Estimate` or None."""

    def plain_columns(self) -> list[str]:
        return [*self.columns, *(name + end for name in self.estimates for end in ("", "_low", "_high"))]

    def plain_rows(self) -> Iterator[Row]:
        count, unknown = len(self.columns), (float("nan"),) * 3
        for row in self.rows:
            yield [*row[:count], *(number for estimate in row[count:] for number in estimate or unknown)]


def _table(columns: str, rows: Iterable[Row], estimates: str = "") -> Table:
    return Table(columns.split(), list(rows), estimates.split())


def _fields(columns: str, parts: Iterable[object], estimates: str = "") -> Table:
    names = f"{columns} {estimates}".split()
    return _table(columns, ([getattr(part, name) for name in names] for part in parts), estimates)


@singledispatch
def table_of(result: Result) -> Table:
    raise NotImplementedError(f"{type(result).__name__} has no table")


@table_of.register
def _playtest(result: Playtest) -> Table:
    by_bot = (
        zip(result.panel.bots, result.panel.metrics, strict=True) if result.panel else [(result.bot, result.metrics)]
    )
    rows = (
        (name, bot, each.label, each.unit, each.changed, each.rules, each.base, each.difference)
        for bot, metrics in by_bot
        for name, each in metrics.items()
    )
    return _table("metric bot label unit changed", rows, "rules base difference")


@table_of.register
def _duel(result: Duel) -> Table:
    row = result.rules, *result.bots, result.wins, result.draws, result.losses, result.score
    return _table("rules first second wins draws losses", [row], "score")


@table_of.register
def _ablation(result: Ablation) -> Table:
    rows: list[Row] = []
    for verdict in result.verdicts:
        about = verdict.id, verdict.outcome, verdict.games
        rows += [
            (*about, name, result.metrics[name].unit, each.changed, each.alone, each.removal, each.overall)
            for name, each in (verdict.effects or {}).items()
        ] or [(*about, None, None, False, None, None, None)]
    return _table("rule outcome games metric unit changed", rows, "alone removal overall")


@table_of.register
def _sweep(result: Sweep) -> Table:
    rows = [
        (*cell, name, series.label, series.unit, series.moved, series.estimates[cell])
        for name, series in result.metrics.items()
        for cell in result.cells
    ]
    return Table([*(dial.key for dial in result.dials), "metric", "label", "unit", "changed"], rows, ["value"])


@table_of.register
def _balance(result: Balance) -> Table:
    rows = (
        (army, opponent, uneven, score.changed, score.rules, score.base, score.difference)
        for army, opponent, score, uneven in (*result.matrix.matchups, *result.matrix.overall)
    )
    return _table("army opponent uneven changed", rows, "rules base difference")


def prices_of(result: Balance) -> Table:
    return _fields("army unit points advice suggested", result.pricing.prices if result.pricing else (), "worth")


@table_of.register
def _exploits(result: Exploits) -> Table:
    rows = (
        (it.title, it.kind, it.bot, it.verdict, it.games, it.score.rules, it.edge.rules, it.edge.difference)
        for it in result.suspects
    )
    return _table("suspect kind bot verdict games", rows, "score edge added")


@table_of.register
def _tuning(result: Tuning) -> Table:
    return _table("weight start tuned", zip(result.weights._fields, result.start, result.weights, strict=True))


@table_of.register
def _game(result: GameAccount) -> Table:
    return _table("kind text", result.lines)


@table_of.register
def _attack(result: AttackAccount) -> Table:
    rows: list[Row] = []
    for name, odds in result.arms:
        for what, chances in {"slain": odds.slain, "wounds": odds.wounds, **odds.counts}.items():
            rows += [(name, what, number, float(chance)) for number, chance in chances.items()]
        rows += [(name, what, None, float(chance)) for what, chance in odds.outcomes.items()]
    return _table("rules what number chance", rows)


@table_of.register
def _matchups(result: Matchups) -> Table:
    rows: list[Row] = []
    for table in result.tables:
        for cell in (cell for row in table.rows for cell in row):
            about = table.attacker, table.target, table.kind, cell.attacker, cell.target, cell.is_exact
            arms, moved = (cell.figures or {}, cell.against or {}), [move.what for move in cell.moves]
            for what in {**arms[0], **arms[1]}:
                rows.append(
                    (*about, what, what in moved, *(arm[what].estimate if what in arm else None for arm in arms))
                )
    return _table("attacking_army target_army kind attacker target exact what changed", rows, "rules against")


@table_of.register
def _army(result: ArmyAccount) -> Table:
    rows = ((unit.name, unit.models, unit.points, dict(unit.weapons)) for unit in result.units)
    return _table("unit models points weapons", rows)


@table_of.register
def _rules(result: RuleList) -> Table:
    return _fields("id rule_set origin enabled dormant settings summary", result.rules)


@table_of.register
def _holdings(result: Holdings) -> Table:
    return _fields("rules key version current games first_game last_game armies bots tables missions", result.rules)


@table_of.register
def _sheet(result: Sheet) -> Table:
    rows = (
        (chapter, each.id, each.rule_set, each.change, dict(each.settings), each.summary)
        for chapter, rulings in result.chapters.items()
        for each in rulings
    )
    return _table("chapter id rule_set change settings summary", rows)


@table_of.register
def _notes(result: PatchNotes) -> Table:
    changes = {
        "added": result.added,
        "removed": [ruling for ruling, _ in result.removed],
        "changed": [revision.now for revision in result.changed],
    }
    rows = ((change, each.id, dict(each.settings), each.summary) for change in changes for each in changes[change])
    return _table("change id settings summary", rows)


@table_of.register
def _words(result: WordList) -> Table:
    return _table("topic words meaning", ((title, *entry) for title, entries in result.topics for entry in entries))


@table_of.register
def _new_patch(result: NewPatch) -> Table:
    return _table("file base", [(str(result.file), result.base)])
