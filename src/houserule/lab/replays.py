"""A stored game, played again from what the store holds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from houserule.bots import is_policy
from houserule.engine.errors import HouseruleError
from houserule.engine.game import Game
from houserule.engine.missions import load_mission
from houserule.engine.saves import load_files, load_switches, read_trusted
from houserule.engine.sources import PatchFile
from houserule.lab.accounts import GameAccount
from houserule.lab.keys import Setting, product_version
from houserule.lab.narration import tell_game
from houserule.lab.plan import ArmPlan, Fixture, Plan, Source, Steward
from houserule.lab.records import Record, fold
from houserule.lab.store import Store
from houserule.patches.faults import describe_crash
from houserule.patches.missions import Written
from houserule.policies.parcels import pack_stored


@dataclass(frozen=True, kw_only=True, repr=False)
class StoredGameAccount(GameAccount):
    """A game of a store, played again under today's rules."""

    game: int
    """Its number in the store."""
    as_stored: bool
    """Whether it came out as it did when it was stored."""

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"game": self.game, "as_stored": self.as_stored}


def replay_stored(
    store: Store, row: int, trusted: Iterable[str], trusted_policies: Sequence[str] = ()
) -> tuple[Game[Any, Any], StoredGameAccount]:
    """`trusted` are as for a saved game."""
    setting, seed = store.game(row)
    code = read_trusted(trusted)
    with store.reading():
        [record], [fired] = store.records([row]), store.firings([row])
        rules = setting.rules.document
        stored = _figures(record, rules["metrics"], dict(zip(rules["rule_ids"], fired, strict=True)))
        version, has_python = rules["version"], any(PatchFile(*patch).is_python for patch in rules["files"].values())
        plan, fixture = _plan(setting, seed, code)
    is_other = version != product_version()
    whose = f"It was stored by houserule {version}, and this is {product_version()}." if is_other else ""
    try:
        policies = {bot: pack_stored(bot, trusted_policies) for bot in dict.fromkeys(setting.bots) if is_policy(bot)}
        steward = Steward(replace(plan, policies=policies))
        game = steward.play(fixture)
        again = fold(game)
    except Exception as error:
        cause = str(error) if isinstance(error, HouseruleError) else f"{describe_crash(error)}."
        raise HouseruleError(f"{cause} {whose}".strip(), file=str(store.file), place=f"game {row}") from error
    now = _figures(again.record, [metric.name for metric in game.rules.metrics], again.fired)
    as_stored = all(stored[name] == now[name] for name in stored.keys() & now.keys())
    if as_stored:
        notice = f"This is game {row} of the store, and it came out as it was stored."
    else:
        changed = "A policy" if policies else "A Python patch" if has_python else "A plugin or the store"
        why = whose or f"{changed} has changed since, or a rule has a chance or a memory of its own."
        notice = f"This is NOT the game that was stored as number {row}: {_contrast(record, again.record)}. {why}"
    return game, StoredGameAccount(**vars(replace(tell_game(game), notice=notice)), game=row, as_stored=as_stored)


def _plan(setting: Setting, seed: int, code: dict[str, str]) -> tuple[Plan, Fixture]:
    rules, table, mission = setting.rules.document, setting.table.document, setting.mission.document
    # The own rules of every army in the run were in force, in this order.
    documents = list(rules["armies_with_rules"])
    documents += [army.document for army in setting.armies if army.document not in documents]
    first, second = (documents.index(army.document) for army in setting.armies)
    written = mission["written"] and Written(mission["name"], load_mission(mission["written"]))
    plan = Plan(
        (ArmPlan(rules["rules"], load_switches(rules["switches"])),),
        tuple(Source("", "", document) for document in documents),
        () if table is None else (Source("", setting.table.name, table),),
        files=load_files(rules["files"], code),
        missions=({mission["name"] or "": written},),
    )
    return plan, Fixture(0, seed, (first, second), setting.bots, None if table is None else 0, mission["name"])


def _figures(record: Record, metrics: list[str], fired: dict[str, int]) -> dict[tuple[str, str], object]:
    """By name, since another version may have other metrics and options, in another order."""
    nameless = replace(record, metrics=(), offered=sorted(filter(None, record.offered)), taken=[sum(record.taken)])
    return {
        **{("record", field.name): getattr(nameless, field.name) for field in fields(Record)},
        **{("metric", name): value for name, value in zip(metrics, record.metrics, strict=True)},
        **{("fired", rule): times for rule, times in fired.items()},
    }


def _contrast(stored: Record, now: Record) -> str:
    def result(record: Record) -> str:
        won = "a draw" if record.winner is None else f"a win for the {'second' if record.winner else 'first'} army"
        return f"{won} in turn {record.turns}, with {record.dice_rolled:,} dice rolled"

    if result(stored) == result(now):
        return "it ends the same, but other figures differ"
    return f"that was {result(stored)}, and this is {result(now)}"
