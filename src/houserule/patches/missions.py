"""Users' missions: those in files of their own, and those that a patch carries as rules."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from houserule.engine.errors import HouseruleError, unknown
from houserule.engine.files import read_toml, validate
from houserule.engine.missions import Mission, mission_key
from houserule.engine.rulebook import Rulebook
from houserule.engine.rules import Rule, rule
from houserule.engine.ruleset import RuleSet


class Written(NamedTuple):
    """A mission, and what to give `--mission` to have any rule set play it."""

    typed: str
    mission: Mission


class MissionRule(Rule):
    """Stands for a mission in a patch, so that it is listed, counted and switched off like any rule."""

    written: ClassVar[Written]


def mission_rules(sections: Sequence[Mapping[str, Any]], file: str, base: RuleSet) -> list[type[Rule]]:
    """A rule for each `[[mission]]` section of a patch."""
    missions = _sections(sections, file) if sections else []
    for written in missions:
        check_mission(Rulebook([base]), written.mission)
    return [_as_rule(written) for written in missions]


def _as_rule(written: Written) -> type[Rule]:
    members = {"__doc__": summary_of(written.mission), "written": written}
    return rule(written.mission.rule_id)(type("WrittenMission", (MissionRule,), members))


def _sections(sections: object, file: str) -> list[Written]:
    # pydantic is slow to import, and most runs have no written mission.
    from houserule.patches.mission_file import MissionSections

    missions = [each.mission(file) for each in validate(MissionSections, {"mission": sections}, file=file).mission]
    return [Written(f"{file}#{mission.key}", mission) for mission in missions]


def missions_in(rules: Rulebook) -> list[Written]:
    """Those of the patches in force."""
    carried = [entry.rule for entry in rules.entries.values() if entry.in_force]
    return [each.written for each in carried if isinstance(each, MissionRule)]


def is_mission_file(typed: str) -> bool:
    return ".toml" in typed.casefold() or len(Path(typed).parts) > 1 or _is_file(typed)


def _is_file(typed: str) -> bool:
    try:
        return Path(typed).expanduser().is_file()
    except (OSError, ValueError, RuntimeError):
        return False


def read_missions(typed: str) -> list[Written]:
    """The mission that is a whole file, all of a file's `[[mission]]` sections, or as `FILE#NAME` one of them."""
    from houserule.patches.mission_file import MissionSection

    file, _, name = (typed, "", "") if "#" not in typed or _is_file(typed) else typed.rpartition("#")
    content = read_toml(file)
    keys = {key.casefold(): key for key in content}
    if not content:
        raise HouseruleError("the file is empty. A mission needs an `[[objective]]`, or some `[scoring]`.", file=file)
    if key := keys.get("mission") or keys.get("missions"):
        # Outside a patch, a section beside the missions can only be one that was meant for them.
        for stray in [] if "base" in keys else [each for each in content if each != key]:
            cause = f"`{stray}` is outside the mission. Under `[[mission]]`, a section is headed `[[mission.zone]]`, "
            raise HouseruleError(f"{cause}`[[mission.objective]]` or `[mission.scoring]`.", file=file)
        found = _sections(content[key], file)
    else:
        named = content if "name" in keys else content | {"name": Path(file).stem[:60]}
        found = [Written(file, validate(MissionSection, named, file=file).mission(file))]
    wanted = [each for each in found if not name or each.mission.key == mission_key(name)]
    if not wanted:
        raise unknown("mission", name, [each.mission.key for each in found], file=file)
    return wanted


def check_mission(rules: Rulebook, mission: Mission) -> None:
    """Raises HouseruleError if these rules could not play it on any table."""
    if mission.key in rules.system.missions(rules):
        raise mission.refusal(f"{rules.name} has a mission of that name already. Give yours another.", "name")
    rules.system.check_mission(rules, mission)


def summary_of(mission: Mission) -> str:
    scoring, count = mission.scoring, len(mission.objectives)
    when = "at the end" if scoring.objectives == "end" else "each turn"
    length = mission.turns if mission.turns == mission.most_turns else f"{mission.turns} to {mission.most_turns}"
    sudden = scoring.sudden_victory
    parts = [
        mission.has_attacker and "an attacker and a defender",
        length and f"{length} turn{'s' * (length != 1)}",
        count and f"{count} objective{'s' * (count > 1)}, scored {when}",
        scoring.units_destroyed and f"{scoring.units_destroyed:g} for each unit destroyed",
        scoring.points_destroyed and f"{scoring.points_destroyed:g} for each point destroyed",
        scoring.units_in_enemy_zone and f"{scoring.units_in_enemy_zone:g} for each unit in the enemy's zone",
        sudden == "all-objectives" and "holding every objective wins at once",
        sudden == "enemy-objective" and "taking an enemy's objective wins at once",
        isinstance(sudden, float) and f"a score of {sudden:g} wins at once",
    ]
    return f"{mission.name}: {'; '.join(str(part) for part in parts if part)}."
