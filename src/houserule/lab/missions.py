"""Which missions each arm plays: shipped ones, those of its patches, or a user's files."""

from collections.abc import Sequence

from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.missions import MOST_MISSIONS, mission_key
from houserule.engine.rulebook import Rulebook
from houserule.engine.rules import Rule
from houserule.patches.missions import (
    MissionRule,
    Written,
    check_mission,
    is_mission_file,
    missions_in,
    read_missions,
)

Slate = dict[str, Written | None]
"""One arm's missions by name. A shipped one is None."""


def choose_missions(rulebooks: Sequence[Rulebook], asked: Sequence[str]) -> list[Slate]:
    """Unless some are asked for, a patch's missions take the place of the shipped ones in every arm.

    Where missions are all that the arms differ in, each plays its own, as there would be nothing else to compare.
    """
    carried = [{each.mission.key: each for each in missions_in(rules)} for rules in rulebooks]
    if asked:
        files = {typed: read_missions(typed) for typed in asked if is_mission_file(typed)}
        slates = [
            _asked_for(rules, asked, files, [own, *carried]) for rules, own in zip(rulebooks, carried, strict=True)
        ]
        if not any(slates):
            raise HouseruleError(f"{rulebooks[0].name} has no missions.", place="--mission")
    else:
        are_alike = all(_other_rules(rules) == _other_rules(rulebooks[0]) for rules in rulebooks)
        lent = next(filter(None, carried), {})
        slates = [
            _slate([own.get(key, each) for key, each in (own if are_alike else lent).items()])
            or dict.fromkeys(rules.system.missions(rules))
            for rules, own in zip(rulebooks, carried, strict=True)
        ]
    for rules, slate in zip(rulebooks, slates, strict=True):
        for written in filter(None, slate.values()):
            check_mission(rules, written.mission)
    return slates


def _other_rules(rules: Rulebook) -> list[Rule]:
    return [
        entry.rule for entry in rules.entries.values() if entry.in_force and not isinstance(entry.rule, MissionRule)
    ]


def _slate(missions: Sequence[Written]) -> Slate:
    return {each.mission.name: each for each in missions}


def _asked_for(
    rules: Rulebook, asked: Sequence[str], files: dict[str, list[Written]], carried: Sequence[dict[str, Written]]
) -> Slate:
    """A name is looked for among the shipped missions, and then in each of `carried`."""
    shipped, slate = rules.system.missions(rules), Slate()
    known = {key: each for missions in reversed(carried) for key, each in missions.items()}
    for typed in asked:
        key = mission_key(typed)
        if typed not in files and key in shipped:
            slate[key] = None
        elif typed in files or key in known:
            for written in files.get(typed) or [known[key]]:
                other = slate.setdefault(written.mission.name, written)
                if other and other.mission != written.mission:
                    raise written.mission.refusal(f"{other.typed} has a mission of the same name. Rename one.", "name")
        elif shipped or known:
            raise unknown("mission", key or typed, [*shipped, *known], place=rules.name)
    if len(slate) > MOST_MISSIONS:
        raise HouseruleError(f"there are {len(slate)} missions, and the limit is {MOST_MISSIONS}.", place="--mission")
    return slate
