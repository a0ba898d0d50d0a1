"""From what a user asked for to a plan and a rota, with every mistake found before any long work."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from houserule.bots import check_habits, spelt_out
from houserule.engine.dice import SEEDS
from houserule.engine.errors import HouseruleError
from houserule.engine.rulebook import Rulebook
from houserule.lab.missions import choose_missions
from houserule.lab.plan import ArmPlan, Fixture, Plan, Source, Steward
from houserule.lab.schedule import MOST_GAMES, Grounds, Pairing, Rota, Schedule, Seatings, round_robin, shuffled
from houserule.patches import Shelf, find_rules, read_army, rules_for_mustering
from houserule.policies.parcels import Parcel


@dataclass(frozen=True)
class Terms:
    """What a user asked for. With no armies, tables or missions, the shipped ones take turns."""

    arms: tuple[ArmPlan, ...]
    armies: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()
    missions: tuple[str, ...] = ()
    seed: int = 0
    policies: tuple[Parcel, ...] = ()


class Programme(NamedTuple):
    terms: Terms
    steward: Steward
    rota: Rota

    @property
    def shares_missions(self) -> bool:
        """Whether every arm plays the very same missions."""
        slates = zip(self.rota.grounds, self.steward.plan.missions, strict=False)
        played = [
            [replace(each.mission, file="") if (each := slate.get(name or "")) else name for name in grounds.missions]
            for grounds, slate in slates
        ]
        return all(missions == played[0] for missions in played)

    def fixtures(self, seatings: Seatings, games: int) -> Schedule:
        """The schedule, once each of its distinct set-ups is known to be playable."""
        if not 1 <= games <= MOST_GAMES:
            raise HouseruleError(f"must be from 1 to {MOST_GAMES:,}, not {games}.", place="--games")
        seeds = Schedule(self.rota, seatings, self.terms.seed, games)
        self.check(fixture for fixtures in seeds[: seeds.cycle] for fixture in fixtures)
        return seeds

    def check(self, fixtures: Iterable[Fixture]) -> None:
        distinct: dict[Fixture, Fixture] = {}
        for fixture in fixtures:
            distinct.setdefault(fixture._replace(seed=0), fixture)
        for fixture in distinct.values():
            for bot in fixture.bots:
                if bot not in self.steward.plan.bots:
                    self.steward.plan.bots[bot] = spelt_out(bot)
                    check_habits(bot, {kind: None for rules in self.steward.rulebooks for kind in rules.options})
            rules = self.steward.rulebooks[fixture.arm]
            rules.system.check(rules, self.steward.setup(fixture))


def draw_up(terms: Terms, shelf: Shelf | None = None) -> Programme:
    """Reads the rules, armies and tables. `shelf` has any patch files that were read before."""
    if not 0 <= terms.seed < SEEDS:
        raise HouseruleError(f"must be a whole number from 0 to {SEEDS - 1}.", place="--seed")
    shelf = shelf or Shelf()
    rulebooks = [rules_for_mustering(*arm, shelf) for arm in terms.arms]
    first = rulebooks[0]
    for other in rulebooks:
        if other.system is not first.system:
            raise HouseruleError(
                f"{first.name} and {other.name} cannot be compared: they are different games, with different armies."
            )
    armies, pairings = _armies(first, terms)
    rulebooks = [find_rules(*arm, [army.document for army in armies], shelf) for arm in terms.arms]
    table_names = _tables(rulebooks, terms)
    typed = list(dict.fromkeys(name for names in table_names for name in names))
    tables = tuple(Source(name, str((read := first.system.read_table(name))["name"]), read) for name in typed)
    slates = choose_missions(rulebooks, terms.missions)
    mission_names = [list(slate) for slate in slates]
    if not terms.missions:
        mission_names = _in_common(mission_names, terms.seed)
    grounds = [
        Grounds([typed.index(name) for name in names] or [None], missions or [None])
        for names, missions in zip(table_names, mission_names, strict=True)
    ]
    arms = tuple(ArmPlan(rules.source.typed, rules.switches) for rules in rulebooks)
    plan = Plan(
        arms,
        tuple(armies),
        tables,
        files=shelf.files,
        missions=tuple(slates),
        bots={parcel.typed: parcel.spelt_out for parcel in terms.policies},
        policies={parcel.typed: parcel for parcel in terms.policies},
    )
    return Programme(terms, Steward(plan), Rota(pairings, grounds))


def _armies(rules: Rulebook, terms: Terms) -> tuple[list[Source], list[Pairing]]:
    """Each distinct army, the user's first, and who meets whom."""
    sources: list[Source] = []

    def enter(typed: str) -> int:
        army = read_army(rules, typed)
        documents = [source.document for source in sources]
        if army.document in documents:
            return documents.index(army.document)
        name, copies = army.name, 1
        while name in [source.name for source in sources]:
            copies += 1
            name = f"{army.name} ({copies})"
        sources.append(Source(typed, name, army.document))
        return len(sources) - 1

    given = [enter(typed) for typed in terms.armies]
    if len(given) > 1:
        return sources, round_robin(given, mirrors=False)
    shipped = shuffled([enter(name) for name in rules.system.armies()], terms.seed)
    if not shipped:
        raise HouseruleError(f"{rules.name} ships no armies. Give two, each with --army.")
    if given:
        return sources, [(given[0], other) for other in sorted(shipped, key=given.count)]
    return sources, round_robin(shipped, mirrors=True)


def _tables(rulebooks: Sequence[Rulebook], terms: Terms) -> list[list[str]]:
    shipped = [rules.system.tables(rules) for rules in rulebooks]
    if not terms.tables:
        return _in_common(shipped, terms.seed)
    if not any(shipped):
        raise HouseruleError(f"{rulebooks[0].name} is played without a table.", place="--table")
    return [list(terms.tables) if names else [] for names in shipped]


def _in_common(by_arm: Sequence[Sequence[str]], seed: int) -> list[list[str]]:
    """Arms are compared on what they share. Where they share nothing, each keeps its own."""
    shared = [name for name in by_arm[0] if all(name in names for names in by_arm)]
    return [shuffled(shared or names, seed) for names in by_arm]
