"""Each reader, and what must hold of whatever it accepts."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import houserule
from benchmarks.fuzz import samples
from benchmarks.fuzz.samples import typed
from benchmarks.fuzz.trying import Reader
from houserule import HouseruleError
from houserule.bots import check_habits, new_bot, spelt_out
from houserule.engine.amounts import Amount
from houserule.engine.game import Game
from houserule.engine.rulebook import Rulebook, Switches
from houserule.engine.specs import read_spec
from houserule.lab.narration import tell_game
from houserule.lab.plan import ArmPlan, Fixture, Steward
from houserule.lab.programme import Terms, draw_up
from houserule.lab.records import fold
from houserule.lab.sweep.dials import MOST_CELLS, Dial, read_dials
from houserule.lab.sweep.goals import read_target
from houserule.lab.testers.files import file_text, parse_game, read_game
from houserule.lab.testers.games import ReviewedGame
from houserule.lab.testers.summary import by_rule_set
from houserule.odds.attacks import AttackOdds, attack_odds
from houserule.patches import find_rules, read_army, read_switches
from houserule.report.forum import battle_report
from houserule.report.picture import draw

MOST_CHOICES = 100
"""Enough for some turns with the small armies. A longer game is left unfinished."""
MOST_PLAYED_MODELS = 300
"""A larger army is rightly slow, and only begins its game."""

_rules = cache(find_rules)


class Match(NamedTuple):
    steward: Steward
    fixture: Fixture
    file: str = ""


def _text(file: str) -> str:
    """As a command line gives it."""
    return Path(file).read_bytes().decode(errors="surrogateescape")


def _printable(*data: object) -> None:
    json.dumps(data, allow_nan=False, ensure_ascii=False).encode()


def _amount(_: str, file: str) -> Amount:
    try:
        return Amount.parse(_text(file))
    except ValueError as error:  # Its callers add the place.
        raise HouseruleError(str(error)) from None


def _use_amount(amount: Amount) -> None:
    assert Amount.parse(str(amount)) == amount


def _odds(rules: str, _: str) -> AttackOdds:
    book = _rules(rules)
    sides = [read_spec(_text(f"{side}.txt"), partial(read_army, book)) for side in ("attacker", "target")]
    return attack_odds(book, *sides, most_paths=300, samples=5)


def _use_odds(odds: AttackOdds) -> None:
    assert sum(odds.slain.values()) == sum(odds.wounds.values()) == 1
    assert min(*odds.slain, *odds.wounds, *odds.lost.values()) >= 0
    assert all(0 <= chance <= 1 for chance in odds.outcomes.values())


def _sweep(rules: str, file: str) -> tuple[Dial, ...]:
    def accepts(rule: str, name: str, value: Any) -> bool:
        with suppress(HouseruleError):
            return bool(find_rules(rules, Switches(settings=((rule, name, value),))))
        return False

    return read_dials([_text(file)], _rules(rules), accepts)


def _use_sweep(dials: Sequence[Dial]) -> None:
    [dial] = dials
    assert 2 <= len(dial.values) <= MOST_CELLS
    assert dial.kind == "word" or all(low < high for low, high in pairwise(dial.values))
    _printable(dial.to_json(), [dial.distance(value) for value in dial.values])


def _use_goal(share: float) -> None:
    assert 0 <= share <= 1


def _bot(rules: str, file: str) -> str:
    name = file if file.endswith(".toml") else _text(file)
    check_habits(name, _rules(rules).options)
    return spelt_out(name)


def _use_bot(name: str) -> None:
    assert spelt_out(name) == name
    new_bot(name, 0, 0)


def _match(
    rules: str, patch: str = "", army: str = "", table: str = "", mission: str = "", switches: Switches | None = None
) -> Match:
    """All that `play` does before its game, with the smallest armies and one table."""
    book: Rulebook = _rules(rules)
    small = str(samples.template(book.rule_sets[0].name))
    tables = (table,) if table else tuple(book.system.tables(book)[:1])
    arm = ArmPlan(patch or rules, switches or Switches())
    programme = draw_up(Terms((arm,), (army or small, small), tables, (mission,) if mission else ()))
    [[fixture]] = programme.fixtures(lambda pairing, _: [(pairing, ("standard", "random"))], 1)
    return Match(programme.steward, fixture, army)


def _switched(rules: str, file: str) -> Match:
    text = _text(file)
    on, off = ([text], []) if len(text) % 2 else ([], [text])
    return _match(rules, switches=read_switches((), (), [text]) if "=" in text else read_switches(on, off, ()))


def _play(match: Match) -> None:
    game: Game[Any, Any] = match.steward.new_game(match.fixture).begin()
    game.seat(players := match.steward.players(match.fixture))
    most = MOST_CHOICES if game.setup.armies[0].model_count <= MOST_PLAYED_MODELS else 0
    while game.decision and len(game.inputs) < most:
        game.answer(players[game.decision.owner].decide(game.decision))
    assert not (faults := game.rules.system.faults(game)), faults
    account = tell_game(game)
    _printable(account.to_json(), account.narration, draw(game.rules.system.scene(game)))
    if game.state.is_over:
        _printable(list(fold(game).record.metrics))


def _use_army(match: Match) -> None:
    rules = match.steward.plan.arms[0].rules
    account = houserule.army(match.file, rules=rules, save="saved.toml")
    _printable(account.to_json())
    assert houserule.army("saved.toml", rules=rules).units == account.units
    _play(match)


def _use_patch(match: Match) -> None:
    _printable(houserule.sheet("mine.toml").text)
    _play(match)


def _use_save(account: Any) -> None:
    _printable(account.to_json(), account.narration)


def _use_review(game: ReviewedGame) -> None:
    assert parse_game(file_text(game).encode(), "again.json") == game
    _printable([each.to_json() for each in by_rule_set([game])])
    _printable(battle_report(game, "markdown"), battle_report(game, "bbcode"))


def _store(_: str, file: str) -> list[Any]:
    holdings = houserule.results(file, csv="games.csv")
    return [holdings, *(houserule.replay(file, game=each.first_game) for each in holdings.rules[:1])]


def _use_store(results: list[Any]) -> None:
    _printable([each.to_json() for each in results])


def _army(rules: str, file: str) -> Match:
    return _match(rules, army=file)


def _table(rules: str, file: str) -> Match:
    return _match(rules, table=file)


_BOTS = ("standard:risks=0.3,later=1", "cautious:never=charge,from-turn=4,progress=10", "strong:4", "random")
_WEIGHTS = [samples.Sample("fifth", {"mine.toml": b"[weights]\nrisks = 0.3\nlater = 1\ndeals = 2"})]
_ARMY_PAGES = {"fifth": "armies", "ninth": "armies-ninth", "firefight": "firefight", "forgotten": "forgotten"}

READERS = {
    reader.name: reader
    for reader in (
        Reader("dice", partial(typed, "ninth", "3", "D3", "2D6+1", "d6 - 1"), _amount, _use_amount, 5000),
        Reader("specs", samples.specs, _odds, _use_odds, 1200, ["odds"]),
        Reader("switches", samples.switches, _switched, _play, 400),
        Reader("ranges", partial(samples.settings, "", "..6", ",2,3", " to 12 step 2"), _sweep, _use_sweep, 1200),
        Reader(
            "goals",
            partial(typed, "fifth", "0.5", "50%"),
            lambda _, file: read_target(_text(file), "share"),
            _use_goal,
            1000,
        ),
        Reader("bots", lambda: typed("fifth", *_BOTS) + _WEIGHTS * 2, _bot, _use_bot, 3000, ["bots"]),
        *(
            Reader(f"{game}-armies", partial(samples.armies, game), _army, _use_army, 200, [page])
            for game, page in _ARMY_PAGES.items()
        ),
        Reader("csv", partial(samples.sheets, ".csv"), _army, _use_army, 160, ["spreadsheets"]),
        Reader("xlsx", partial(samples.sheets, ".xlsx"), _army, _use_army, 80),
        Reader("rosters", samples.rosters, _army, _use_army, 160),
        Reader("catalogues", samples.catalogues, _army, _use_army, 120),
        Reader("tables", samples.tables, _table, _play, 200, ["tables"]),
        Reader("stations", samples.stations, _table, _play, 120, ["stations"]),
        Reader("missions", samples.missions, lambda rules, file: _match(rules, mission=file), _play, 240, ["missions"]),
        Reader(
            "patches",
            samples.patches,
            lambda rules, file: _match(rules, patch=file),
            _use_patch,
            600,
            ["patches", "patch-reference", "claims"],
        ),
        Reader("saves", samples.saves, lambda _, file: houserule.replay(file), _use_save, 240, (), False),
        Reader("testers", samples.testers, lambda _, file: read_game(file), _use_review, 2000),
        Reader("stores", samples.stores, _store, _use_store, 120, (), False),
        Reader("reruns", samples.fresh_stores, lambda _, file: [samples.resume(file)], _use_store, 40, (), False),
    )
}
