"""Which games a claim is about, and under which rules."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from houserule.bots import spelt_out
from houserule.engine.claims import ARMY_SCORE, Claim, Variant
from houserule.engine.missions import mission_key
from houserule.engine.rulebook import Switches
from houserule.lab.plan import ArmPlan, Fixture, Plan, Source
from houserule.lab.programme import Terms
from houserule.patches.claims import is_file_name, metric_key, switches_of


def arm_of(claim: Claim, side: Variant, tested: ArmPlan, base: str | None) -> ArmPlan:
    """A user's own switches hold on both sides, but for those that the claim itself is about."""
    own = switches_of(side)
    if side.base:
        assert base
        return ArmPlan(base, own)
    stated = [switches_of(each) for each in claim.sides]
    rules = {metric_key(rule) for each in stated for rule in (*each.on, *each.off)}
    settings = {metric_key(f"{rule}.{name}") for each in stated for rule, name, _ in each.settings}
    on, off = (tuple(rule for rule in ids if metric_key(rule) not in rules) for ids in tested.switches[:2])
    kept = tuple(each for each in tested.switches.settings if metric_key(f"{each[0]}.{each[1]}") not in settings)
    return ArmPlan(tested.rules, Switches(on + own.on, off + own.off, kept + own.settings))


def scoring_army(claim: Claim) -> str:
    """Empty unless its metric is an army's score."""
    return claim.metric.removeprefix(ARMY_SCORE) if claim.metric.startswith(ARMY_SCORE) else ""


def places_of(names: Sequence[str], sources: Sequence[Source]) -> set[int]:
    return {place for place, source in enumerate(sources) if any(_is_same(name, source.typed) for name in names)}


def unmet(claim: Claim, plan: Plan, bots: Sequence[str]) -> Iterator[str]:
    """The conditions that a run lacks, each as a noun phrase."""
    for what, names, sources in (("army", _armies(claim), plan.armies), ("table", _tables(claim), plan.tables)):
        yield from (f"the {what} {name}" for name in names if not places_of([name], sources))
    yield from (f"the mission {name}" for name in claim.missions if not _missions([name], plan))
    yield from (f"the bot {bot}" for bot in claim.bots if spelt_out(bot) not in map(spelt_out, bots))


def bots_of(claim: Claim, bots: Sequence[str]) -> list[str]:
    """Those of a run's whose games count."""
    return [bot for bot in bots if not claim.bots or spelt_out(bot) in map(spelt_out, claim.bots)]


def fitting(claim: Claim, side: Variant, plan: Plan) -> Callable[[Fixture], bool]:
    """Whether a game meets the conditions of table, mission and army. Rules with no table meet any."""
    tables, missions = places_of(side.tables or claim.tables, plan.tables), _missions(claim.missions, plan)
    armies, scorer = places_of(claim.armies, plan.armies), places_of([scoring_army(claim)], plan.armies)

    def fits(fixture: Fixture) -> bool:
        playing = set(fixture.armies)
        return (
            (not tables or fixture.table is None or fixture.table in tables)
            and (not missions or fixture.mission in missions)
            and len(playing & armies) >= min(2, len(armies))
            and (not scorer or (len(playing) == 2 and bool(playing & scorer)))
        )

    return fits


def terms_for(claim: Claim, terms: Terms) -> Terms:
    """A user's, with the claim's conditions in their place."""
    armies = tuple(_armies(claim)) if claim.armies else ()
    if not claim.armies and scoring_army(claim):
        armies = (scoring_army(claim), *(each for each in terms.armies if not _is_same(each, scoring_army(claim))))
    return replace(
        terms,
        armies=armies or terms.armies,
        tables=tuple(_tables(claim)) or terms.tables,
        missions=tuple(claim.missions) or terms.missions,
    )


def _armies(claim: Claim) -> list[str]:
    return list(dict.fromkeys(filter(None, (*claim.armies, scoring_army(claim)))))


def _tables(claim: Claim) -> list[str]:
    return list(dict.fromkeys(table for side in claim.sides for table in side.tables or claim.tables))


def _missions(names: Sequence[str], plan: Plan) -> set[str]:
    return {
        mission
        for slate in plan.missions
        for mission, written in slate.items()
        for name in names
        if mission_key(name) == mission_key(mission) or (written and _is_same(name, written.typed))
    }


def _is_same(name: str, other: str) -> bool:
    if is_file_name(name):
        return os.path.realpath(os.path.expanduser(name)) == os.path.realpath(os.path.expanduser(other))
    return name.strip().casefold() == other.strip().casefold()
