"""Rules, armies and single games."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from os import fspath
from pathlib import Path
from typing import Any, overload

from houserule.api.arguments import Bots, File, Settings, Several, bots_of, switches_of, word, words
from houserule.engine.army import ArmyFiles
from houserule.engine.errors import HouseruleError
from houserule.engine.files import read_bytes
from houserule.engine.game import Game
from houserule.engine.rulebook import Entry, Rulebook
from houserule.engine.ruleset import Setup
from houserule.engine.saves import MOST_BYTES, read_save, read_trusted, restore_game, save_game
from houserule.lab.accounts import ArmyAccount, GameAccount, RuleAccount, RuleList, RuleSetAccount, UnitAccount
from houserule.lab.exhibition import play_one
from houserule.lab.explanations import Explanation
from houserule.lab.narration import tell_game, tell_saved
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.replays import StoredGameAccount, replay_stored
from houserule.lab.schedule import Schedule
from houserule.lab.store import is_database, open_store
from houserule.patches import Shelf, find_rules, game_of, read_army, rule_set_names
from houserule.patches.finding import rules_for_mustering

USUAL_GAME = "fifth"
"""For `army` with no rules named, where no game knows the file for its own."""


def list_rules(
    rules: File | None = None, *, with_rules: Several = (), without_rules: Several = (), settings: Settings = ()
) -> RuleList:
    """The rules of one rule set, with those that it inherits. With no name, every rule set and its own rules."""
    switches = switches_of(with_rules, without_rules, settings)
    if rules is not None:
        book = find_rules(fspath(rules), switches)
        system, entries = book.system, tuple(map(_rule_account, book.entries.values()))
        shipped = tuple(system.armies()), tuple(system.tables(book)), tuple(system.missions(book))
        return RuleList(book.name, _rule_set_accounts(book), entries, *shipped)
    if any(switches):
        raise HouseruleError("name the rule set that the switches are for.")
    books = [find_rules(name) for name in rule_set_names()]
    own = (entry for book in books for entry in book.entries.values() if entry.rule_set == book.name)
    return RuleList(None, tuple(_rule_set_accounts(book)[-1] for book in books), tuple(map(_rule_account, own)))


def army(
    file: File,
    *,
    rules: File | None = None,
    save: File | None = None,
    with_rules: Several = (),
    without_rules: Several = (),
    settings: Settings = (),
) -> ArmyAccount:
    """A file or a shipped army, as the rules in force field it. With no `rules`, those of the game that it is for.

    `save` writes it as it was read to a .toml, .csv or .xlsx file.
    """
    source = fspath(file)
    name, shelf = word(rules) or game_of(source) or USUAL_GAME, Shelf()
    switches = switches_of(with_rules, without_rules, settings)
    read = partial(read_army, rules_for_mustering(name, switches, shelf))
    listed = read(source)
    book = find_rules(name, switches, [listed.document], shelf)
    refitted = Game[Any, Any](book, Setup((listed, listed), stated=True)).setup.armies[0] if book.refits else listed
    fielded = book.system.army_in_force(book, refitted)
    own = tuple(f"{entry.rule.id}: {entry.rule.summary}" for entry in book.entries.values() if "/" in entry.rule.id)
    if save is not None:
        _army_files(book).save(listed, fspath(save), source, read)
    units = tuple(
        UnitAccount(unit.name, unit.model_count, unit.points, dict(unit.weapon_counts), unit.describe())
        for unit in fielded.units
    )
    return ArmyAccount(
        fielded.name,
        book.name,
        fielded.points,
        fielded.model_count,
        units,
        fielded.unmodelled,
        fielded.notices,
        None if save is None else Path(save),
        own,
    )


def army_template(
    file: File,
    *,
    rules: File | None = None,
    with_rules: Several = (),
    without_rules: Several = (),
    settings: Settings = (),
) -> ArmyAccount:
    """Writes a small army to start from, as a .toml, .csv or .xlsx file that does not exist yet."""
    book = find_rules(USUAL_GAME if rules is None else fspath(rules), switches_of(with_rules, without_rules, settings))
    _army_files(book).write_template(fspath(file), partial(read_army, book))
    written = army(file, rules=book.source.typed, with_rules=with_rules, without_rules=without_rules, settings=settings)
    return replace(written, saved=Path(file))


def play(
    rules: File,
    *,
    armies: Several = (),
    table: File | None = None,
    mission: File | None = None,
    bots: Bots = "standard",
    seed: int = 0,
    save: File | None = None,
    explain: bool = False,
    with_rules: Several = (),
    without_rules: Several = (),
    settings: Settings = (),
) -> GameAccount:
    """One game between bots. Armies and bots go by seat, and the seed picks whatever is not given.

    With `explain`, the account has the options that the bots weighed.
    """
    arm = ArmPlan(fspath(rules), switches_of(with_rules, without_rules, settings))
    players, policies = bots_of(bots)
    terms = Terms((arm,), words(armies), words(table or ()), words(mission or ()), seed, policies)
    for option, given in (("--army", terms.armies), ("--bot", players)):
        if len(given) > 2:
            raise HouseruleError(f"a game has two sides, and {len(given)} were given.", place=option)
    programme = draw_up(terms)
    [[first]] = Schedule(programme.rota, lambda pairing, _: [(pairing, (players[0], players[-1]))], seed, 1)
    fixture = first._replace(seed=seed)
    programme.check([fixture])
    notes: list[Explanation] | None = [] if explain else None
    game = play_one(programme.steward, fixture, notes)
    if save is not None:
        _save(game, fspath(save), [programme.steward.plan.bots[bot] for bot in fixture.bots])
    return tell_game(game, notes)


@overload
def replay(file: File, *, game: None = None, save: File | None = None, trust: Several = ()) -> GameAccount: ...
@overload
def replay(file: File, *, game: int, save: File | None = None, trust: Several = ()) -> StoredGameAccount: ...
def replay(file: File, *, game: int | None = None, save: File | None = None, trust: Several = ()) -> GameAccount:
    """A saved game, as it was played. One played under Python patches needs those files in `trust`, and runs them.

    With a `game`'s number, `file` is a store. That game is played again, and `as_stored` says if it came out the same.
    """
    account: GameAccount
    players: Sequence[str] = ()
    if game is not None:
        with closing(open_store(fspath(file))) as store:
            played, account = replay_stored(store, game, words(trust), words(trust))
            players = store.game(game)[0].bots
    elif is_database(fspath(file)):
        raise HouseruleError("name one of its games with --game N. `houserule results` lists them.", file=fspath(file))
    else:
        content = read_save(read_bytes(fspath(file), MOST_BYTES), fspath(file))
        played = restore_game(content, find_rules, read_trusted(words(trust)), fspath(file))
        account = tell_saved(played, content)
    if save is not None:
        _save(played, fspath(save), players)
    return account


def _save(game: Game[Any, Any], file: str, players: Sequence[str]) -> None:
    if is_database(file):
        raise HouseruleError("this is a store of results or another database, and would be lost.", file=file)
    save_game(game, file, players)


def _army_files(book: Rulebook) -> ArmyFiles:
    files = book.system.army_files()
    if not files:
        raise HouseruleError("these rules do not write army files.", place=book.name)
    return files


def _rule_account(entry: Entry) -> RuleAccount:
    rule = entry.rule
    return RuleAccount(
        rule.id, entry.rule_set, entry.origin, rule.summary, entry.enabled, entry.dormant or None, rule.settings
    )


def _rule_set_accounts(book: Rulebook) -> tuple[RuleSetAccount, ...]:
    return tuple(
        RuleSetAccount(each.name, each.title, each.base.name if each.base else None) for each in book.rule_sets
    )
