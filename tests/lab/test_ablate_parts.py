"""How rules are taken apart, and which settings are rulings. No game is played."""

import pytest

from houserule.engine.rulebook import Switches
from houserule.lab.ablate.parts import study_rules
from houserule.lab.ablate.rulings import rulings_of, study_rulings
from houserule.patches import Shelf, find_rules

CHECKLISTS = {
    "biomorph": """massive-trauma.denies-feel-no-pain=false flat-difficult-terrain.slows-jump-assault=true
        suppression.trigger=wound suppression.double-one-passes=false suppression.slows-terrain-ignorers=true
        hard-lock.acts-freely=false easy-rally.at-half=automatic""",
    "hive": """location-roll.may-leave=true hive-blasts.cap-at-unit-size=true hive-flight.may-shift=false
        deep-victory.scoring=victory-points deep-victory.held=all-deep-locations
        hive-blasts.one-hit-on-vehicles=false front-rank.may-shift=false""",
    "sametime": "shared-round.fight-phases=2 weight-order.weight=wounds-minus-leadership counter-charge.overwatch=free",
    "firefight": "wounding.six-always-wounds=true pre-assault-shooting.rate=suppressed",
    "forgotten": """activation.after-success=keep activation.forcing-spends-team=true coherence.contact=every-mate
        stealth.stationary-needs-cover=false jumping.on-failure=stop""",
    "ninth": "indirect.penalty=2022 first-turn.winner=first primary.last=turn-end",
}
BASES = {"biomorph": "fifth", "hive": "fifth", "sametime": "ninth"}

PATCH = """
base = "biomorph"
without = ["overrun"]
statuses = ["hot-headed"]
settings = { "massive-trauma.wounds" = 3 }
counters = { ammo = { start = 3, per = "weapon" } }
[[rule]]
id = "use-ammo"
when = "weapon fires"
do = "weapon ammo -1"
[[rule]]
id = "no-ammo"
if = "weapon ammo = 0"
do = "forbid shooting"
[[rule]]
id = "anger"
when = "unit is wounded"
do = "unit becomes hot headed"
[[rule]]
id = "wild"
if = "attacker is Hot-Headed"
do = "-1 to hit rolls"
[[rule]]
id = "aim"
text = "Saves ammo."
do = "+1 to hit rolls"
[[rule]]
id = "aim-better"
needs = "aim"
do = "re-roll 1s to hit"
[[rule]]
id = "long-run"
replaces = "steady-run"
do = "+2 to run rolls"
"""


def taken_apart(rules, base, **switches):
    shelf = Shelf()
    whole = find_rules(rules, Switches(**switches), (), shelf)
    return study_rules(whole, base and find_rules(base, Switches(), (), shelf))


def in_force(rules, switches=Switches()):  # noqa: B008
    return {name: entry.rule.settings for name, entry in find_rules(rules, switches).entries.items() if entry.in_force}


@pytest.fixture
def patch(tmp_path):
    (file := tmp_path / "mine.toml").write_text(PATCH)
    return str(file)


@pytest.mark.parametrize("name", CHECKLISTS)
def test_every_ruling_of_a_checklist_is_tried_and_no_tuning_number(name):
    rules = find_rules(name)
    study = study_rulings(rules, find_rules(BASES[name]) if name in BASES else None)
    assert set(CHECKLISTS[name].split()) <= set(study.on_trial)
    numbers = {
        f"{rule_id}.{setting}"
        for rule_id, entry in rules.entries.items()
        for setting in rulings_of(entry.rule)
        if not isinstance(entry.rule.settings[setting], bool | str)
    }
    assert numbers == ({"shared-round.fight-phases"} if name == "sametime" else set())


def test_a_ruling_of_a_rule_that_is_off_is_tried_once_it_is_on():
    assert "--with old-wounding" in study_rulings(find_rules("firefight"), None).set_aside["old-wounding.convert-stats"]
    study = study_rulings(find_rules("firefight", Switches(on=("old-wounding",))), None)
    assert "old-wounding.convert-stats=false" in study.on_trial


def test_a_patch_file_falls_into_its_rules_switches_and_settings(patch):
    assert set(taken_apart(patch, "biomorph").on_trial) == {
        *("massive-trauma.wounds=3", "without overrun", "use-ammo + no-ammo", "anger + wild"),
        *("aim", "aim-better", "long-run"),
    }


@pytest.mark.parametrize("base", ["biomorph", "fifth"])
def test_with_every_part_undone_the_rules_are_the_base(patch, base):
    study = taken_apart(patch, base, on=("Overrun",), off=("scoring_hq",), settings=(("steady-run", "Bonus", "4"),))
    assert in_force(*study.plan(frozenset())) == in_force(base)
    assert study.plan(study.home) == study.rules


def test_a_rule_and_its_replacement_are_one_part(patch):
    parts = taken_apart(patch, "fifth").on_trial
    assert "steady-run + long-run" in parts
    assert "massive-trauma" in parts
    assert "overrun" not in parts


def test_a_rule_is_added_to_what_it_needs_and_removed_with_what_needs_it():
    study = taken_apart("biomorph", "fifth")
    assert len(study.on_trial) == 23
    assert study.twins("two-step-pinning")["alone"] == ({"suppression", "two-step-pinning"}, {"suppression"})
    gone = study.home - study.twins("suppression")["removal"].changed
    assert gone == {"suppression", "two-step-pinning", "suppressing-weapons"}


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "base"), [("biomorph+hive", "fifth"), ("sametime", "ninth"), ("firefight", None)])
def test_every_arm_can_be_composed_and_differs_from_its_twin(rules, base):
    study = taken_apart(rules, base)
    arms = {arm: in_force(*study.plan(arm)) for arm in study.arms(study.on_trial)}
    assert all(arms[one] != arms[other] for name in study.on_trial for one, other in study.twins(name).values())


def test_a_whole_game_has_only_removals_of_what_can_be_switched_off():
    study = taken_apart("tiny-field", None)
    assert study.on_trial == ("last-stand", "fog")
    assert list(study.twins("fog")) == ["removal"]


def test_a_dormant_rule_is_set_aside():
    assert "needs omens" in taken_apart("tiny-keen", "tiny").set_aside["dark-omens"]
    assert taken_apart("tiny-keen", "tiny", on=("omens",)).parts["dark-omens"].needs == {"omens"}
