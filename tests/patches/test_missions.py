"""Reading missions, and choosing which ones each arm plays."""

import json
import re
import shlex
from pathlib import Path

import pytest

import houserule
from houserule import HouseruleError
from houserule.engine.missions import load_mission
from houserule.engine.rulebook import Rulebook, Switches
from houserule.engine.ruleset import RuleSet
from houserule.lab.missions import choose_missions
from houserule.patches import find_rule_set
from houserule.patches.missions import mission_rules, read_missions
from houserule.rules.common.mission_map import MissionMap

ROOT = Path(__file__).parents[2]
CENTRE = '\n[[objective]]\nat = "centre"\n'


@pytest.fixture
def write(tmp_path):
    def write(text, name="raid.toml"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return str(tmp_path / name)

    return write


@pytest.mark.parametrize(
    ("zones", "first", "second", "facings"),
    [
        ("", (0, 0, 72, 12), (0, 36, 72, 48), [90, 270]),
        ("[zone]\ndepth = 18", (0, 0, 72, 18), (0, 30, 72, 48), [90, 270]),
        ('[deployment]\nedge = "short"\ndepth = "1/3"', (0, 0, 24, 48), (48, 0, 72, 48), [0, 180]),
        ('[zone]\nquarter = "North East"', (36, 24, 72, 48), (0, 0, 36, 24), [270, 90]),
        ('[zone]\nside = "B"\nedge = "south"\ndepth = 6', (0, 42, 72, 48), (0, 0, 72, 6), [270, 90]),
        ('[zone]\nfrom = [60, 10]\nto = ["100%", "50%"]', (60, 10, 72, 24), (0, 24, 12, 38), [180, 0]),
        (
            '[[zone]]\nside = "defender"\ndepth = 20\n[[zone]]\ndepth = 6',
            (0, 0, 72, 6),
            (0, 28, 72, 48),
            [90, 270],
        ),
    ],
)
def test_zones_are_measured_out(write, zones, first, second, facings):
    [(_, mission)] = read_missions(write(zones + CENTRE))
    laid = MissionMap(mission, 72, 48)
    assert [zone[:4] for zone in laid.zones] == [pytest.approx(first), pytest.approx(second)]
    assert (laid.facings, laid.objectives) == (facings, [(36, 24)])


def test_a_mission_as_people_type_it_is_the_same_mission(write):
    clean = (
        'name = "Raid"\nturns = 5\nmost-turns = 6\ngoes-on = 3\n[[zone]]\ndepth = 12\n[[objective]]\nat = "centre"\n'
    )
    typed = "Name = \u201cRaid\u201d\nturns = 5\nMost_Turns = 6\ngoes_on = 3+\n"
    typed += '[Zone]\ndepth = 12"\n[[objectives]]\nat = Center\n'
    expected = read_missions(write(clean))
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        assert read_missions(write(typed.replace("\n", "\r\n").encode(encoding))) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "the file is empty"),
        ("turns = 5", "nothing scores"),
        ("turn = 5" + CENTRE, "Did you mean 'turns'"),
        (CENTRE + 'name = "Hill"\nwroth = 2', "objective \"Hill\": unknown key 'wroth'. Did you mean 'worth'"),
        (CENTRE + 'owner = "defnder"', "objective 1 > owner: unknown side 'defnder'. Did you mean 'defender'"),
        (CENTRE + "[scoring]\nunit-destroyed = 1", "Did you mean 'units-destroyed'"),
        (CENTRE + '[scoring]\nobjectives = "each trun"', "Did you mean 'each-turn'"),
        (CENTRE + '[scoring]\nsudden-victory = "enemy-objective"', "needs an objective with an `owner`"),
        (CENTRE + "worth = nan", "worth"),
        (CENTRE * 13, "the limit is 12"),
        ("turns = 21" + CENTRE, "turns: .* 20"),
        ("turns = 5\nmost-turns = 4" + CENTRE, "`most-turns` cannot be 4"),
        ('attacker = false\nfirst = "attacker"' + CENTRE, "there is no attacker"),
        ("[[objective]]\nat = [0.5, 0.5]", 'write "50%"'),
        ('[[objective]]\nat = ["120%", 5]', "more than the whole table"),
        ("[[objective]]\nat = [80, 5]", r"objective 1: it reaches \[80, 5\], off a table"),
        ("[zone]\ndepth = 30" + CENTRE, "zone: the two zones overlap"),
        ('[zone]\nedge = "south"' + CENTRE, "give one of `depth`"),
        (CENTRE + "height = 3", "one floor"),
        ('name = "Kill Points"' + CENTRE, "has a mission of that name already"),
        ('[[mission]]\nname = "x"' + CENTRE, r"`\[\[mission.objective\]\]`"),
    ],
)
def test_a_mistake_is_named_with_its_file(write, text, words):
    with pytest.raises(HouseruleError, match=rf"raid\.toml: .*{words}"):
        houserule.play("fifth", mission=write(text))


@pytest.mark.parametrize("rules", ["fifth", "ninth", "firefight", "forgotten"])
def test_an_army_that_cannot_deploy_is_refused_before_any_game(write, rules):
    file = write("[zone]\nfrom = [1, 1]\nto = [2.2, 2.2]" + CENTRE)
    with pytest.raises(HouseruleError, match=r"cannot deploy|its zone on .* holds|no open floor"):
        houserule.playtest(rules, missions=file, games=100_000, jobs=1)


@pytest.mark.parametrize(
    ("rules", "text", "words"),
    [
        ("hive", CENTRE, "objective: hive is played without a table"),
        ("hive", "[scoring]\nunits-in-enemy-zone = 1", "units-in-enemy-zone: hive is played without a table"),
        ("hive", "attacker = false\n[scoring]\nunits-destroyed = 1", "always has an attacker"),
        ("forgotten", '[zone]\nquarter = "south-west"\nfrom-centre = 6' + CENTRE, "Leave `from-centre` out"),
        ("tiny-field", CENTRE, "cannot play missions"),
    ],
)
def test_what_a_game_cannot_honour_is_refused(write, rules, text, words):
    with pytest.raises(HouseruleError, match=words):
        houserule.play(rules, mission=write(text))


@pytest.mark.parametrize("text", re.findall(r"```toml\n(.*?)```", (ROOT / "docs/missions.md").read_text(), re.S))
def test_the_manuals_missions_play_and_survive_saving(write, text):
    [(typed, mission)] = read_missions(write(text))
    assert load_mission(json.loads(json.dumps(mission.save()))) == mission
    assert houserule.play("ninth", mission=typed, bots="naive").mission == mission.name


def patched(base, off=()):
    sections = [{"name": name, "objective": {"at": "centre"}} for name in ("Last Stand", "Raid")]
    rules = mission_rules(sections, "mine.toml", find_rule_set("fifth"))
    patch = RuleSet(name="mine", title="", origin="ours", base=find_rule_set("fifth"), rules=rules)
    return Rulebook([find_rule_set(base), patch], Switches(off=off))


def test_both_arms_play_a_patchs_missions_if_they_differ_in_other_rules():
    ours, theirs = choose_missions([patched("biomorph"), Rulebook([find_rule_set("fifth")])], ())
    assert ours == theirs
    assert [each.typed for each in theirs.values()] == ["mine.toml#last-stand", "mine.toml#raid"]


def test_a_patch_of_missions_alone_is_compared_with_the_shipped_ones():
    arms = [patched("fifth", off=("mission-raid",)), Rulebook([find_rule_set("fifth")])]
    ours, theirs = choose_missions(arms, ())
    assert (list(ours), set(theirs)) == (["Last Stand"], {"seize-ground", "capture-and-control", "kill-points"})
    assert choose_missions(arms, ["last stand"]) == [ours, ours]
    with pytest.raises(HouseruleError, match="Did you mean 'last-stand'"):
        choose_missions(arms, ["lost stand"])


def test_a_patchs_mistake_names_its_mission():
    with pytest.raises(HouseruleError, match=r"""mine.toml: mission "Raid" > zone: unknown key 'dept'.*'depth'"""):
        mission_rules([{"name": "Raid", "zone": {"dept": 12}}], "mine.toml", find_rule_set("fifth"))


def test_a_patchs_mission_is_played_counted_and_repeated_under_its_base(write):
    file = write(
        'base = "firefight"\nwithout = ["army-break"]\n'
        '[[mission]]\nname = "Raid"\nturns = 2\n[[mission.objective]]\nat = "centre"'
    )
    result = houserule.playtest(file, games=2, jobs=1)
    assert ([row.label for row in result.by_mission], result.to_json()["fired"]["mission-raid"]) == (["Raid"], 2)
    typed = f"{file}#raid"
    assert typed in shlex.split(result._battle.command)
    assert houserule.play("firefight", mission=typed).turns == 2
