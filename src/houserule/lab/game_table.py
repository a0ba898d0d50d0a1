"""Games as a table, a row each: those of a store, or of one playtest."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from houserule.lab.keys import KEY_LETTERS, Setting
from houserule.lab.ledger import Ledger
from houserule.lab.minutes import table_minutes
from houserule.lab.notebook.game_rows import Cell, GameRows
from houserule.lab.plan import Steward
from houserule.lab.records import Record
from houserule.lab.store import Store

_FIGURES: dict[str, Callable[[Record], float | None]] = {
    "winner": lambda record: record.winner,
    "score_0": lambda record: record.score(0),
    "first": lambda record: None if record.first_turn_damage is None else record.first,
    "attacker": lambda record: record.attacker,
    "first_player_score": lambda record: record.score(record.first),
    "attacker_score": lambda record: None if record.attacker is None else record.score(record.attacker),
    "draws": lambda record: int(record.winner is None),
    "margin": lambda record: record.margin,
    "lead_changes": lambda record: record.lead_changes,
    "first_turn_damage": lambda record: record.first_turn_damage,
    "points_lost": lambda record: sum(record.losses) / 2,
    "points_lost_0": lambda record: sum(record.losses[record.first :: 2]),
    "points_lost_1": lambda record: sum(record.losses[1 - record.first :: 2]),
    "turns": lambda record: record.turns,
    "table_minutes": table_minutes,
    "dice_rolled": lambda record: record.dice_rolled,
    "roll_steps": lambda record: record.roll_steps,
    "models_moved": lambda record: record.models_moved,
    "decisions": lambda record: record.decisions,
}
_GAME = ("army_0", "army_1", "bot_0", "bot_1", "table", "mission", "seed", "result", *_FIGURES)


def stored_games(store: Store) -> tuple[list[str], Iterator[list[Cell]]]:
    """The columns and the rows. Games that another run stores meanwhile are left out."""
    [[last]] = store.ask("SELECT coalesce(max(id), 0) FROM games")
    settings = {number: store.setting(number) for [number] in store.ask("SELECT DISTINCT setting FROM games")}
    own = list(dict.fromkeys(name for setting in settings.values() for name in setting.rules.document["metrics"]))

    def row(game: int, setting: Setting, seed: int, record: Record) -> list[Cell]:
        rules, armies, bots, table, mission = setting
        names = *(army.name for army in armies), *bots, table.name, mission.name
        metrics = dict(zip(rules.document["metrics"], record.metrics, strict=True))
        about = game, rules.name, rules.key[:KEY_LETTERS], str(rules.document["version"])
        return [*about, *_cells(names, seed, record, metrics, own)]

    rows = (row(game, settings[number], seed, record) for game, number, seed, record in store.games(last))
    return _columns(("game", "rules", "rules_key", "version"), own), rows


def played_games(steward: Steward, ledger: Ledger) -> GameRows:
    """Those of a playtest. Games of one `sample` share their dice, and so are not independent."""
    plan, measured = steward.plan, [[metric.name for metric in rules.metrics] for rules in steward.rulebooks]
    own = list(dict.fromkeys(name for names in measured for name in names))

    def rows() -> Iterator[list[Cell]]:
        for place, arm in enumerate(ledger.arms):
            about = "base" if place else "rules", " ".join(plan.arms[place].words)
            for sample, fixture, record, _ in arm.games:
                table = "" if fixture.table is None else plan.tables[fixture.table].name
                names = (
                    *(plan.armies[army].name for army in fixture.armies),
                    *fixture.bots,
                    table,
                    fixture.mission or "",
                )
                metrics = dict(zip(measured[place], record.metrics, strict=True))
                yield [*about, sample, *_cells(names, fixture.seed, record, metrics, own)]

    return GameRows(_columns(("arm", "rules", "sample"), own), rows())


def _columns(first: Sequence[str], own: Iterable[str]) -> list[str]:
    usual = [*first, *_GAME]
    return [*usual, *(f"{name} (own)" if name in usual else name for name in own)]


def _cells(
    names: Sequence[str], seed: int, record: Record, metrics: Mapping[str, float | None], own: Iterable[str]
) -> list[Cell]:
    result = "draw" if record.winner is None else names[record.winner]
    return [*names, seed, result, *[read(record) for read in _FIGURES.values()], *map(metrics.get, own)]
