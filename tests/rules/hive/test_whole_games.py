"""The patch as users meet it: switches, other armies, notices, comparisons and pictures."""

from pathlib import Path

import pytest

import houserule
from houserule.bots import new_bot
from houserule.engine.errors import HouseruleError
from houserule.engine.game import Game
from houserule.rules.hive.ruleset import RULE_SET
from tests.rules.fifth.skirmish import gun, rulebook, setup_of, trooper, unit, vehicle
from tests.rules.fifth.test_switches import extremes
from tests.rules.hive.corridors import Delve, squad, tank

REFUSED = ("location-roll", "point-blank", "hive-blasts")
ARMY = [
    unit("Hero", trooper("independent-character", "bike", "hit-and-run", gun(), W=2), role="hq"),
    unit("Squad", trooper(gun("Shell", "blast")), [trooper(gun())] * 4, rides_in="Ride"),
    unit(
        "Ride", vehicle("tank", "smoke-launchers", gun("Mortar", "blast", "barrage", S=8), carries=5), role="transport"
    ),
    unit("Jumpers", [trooper("jump-infantry", "scouts", gun())] * 3, role="fast"),
    unit("Beast", trooper("monstrous-creature", "slow-and-purposeful", "deep-strike", W=3), role="heavy"),
]


def plays_to_the_end(rules):
    for seed in range(4):
        rules.system.check(rules, setup := setup_of(ARMY, ARMY, seed=seed))
        game, bots = Game(rules, setup).begin(), [new_bot(name, seed, 0) for name in ("standard", "random")]
        while game.decision:
            assert not rules.system.faults(game)
            game.answer(bots[game.decision.owner ^ seed % 2].decide(game.decision))
        assert game.state.is_over
        assert rules.system.scene(game).width
    return game


@pytest.mark.slow(but="front-rank")
@pytest.mark.parametrize("rule", [rule.id for rule in RULE_SET.rules if rule.id not in REFUSED])
def test_a_game_can_be_played_without(rule):
    assert rule not in plays_to_the_end(rulebook("hive", off=[rule])).fired


@pytest.mark.parametrize("rule", REFUSED)
def test_a_game_is_refused_without(rule):
    with pytest.raises(HouseruleError, match=f"cannot do without '{rule}': nothing would"):
        houserule.play("hive", without_rules=rule)


@pytest.mark.slow(but="hive-flight-most")
@pytest.mark.parametrize("end", [0, -1], ids=["least", "most"])
@pytest.mark.parametrize("rule", [rule for rule in RULE_SET.rules if rule().settings], ids=lambda rule: rule.id)
def test_a_game_with_extreme_settings_is_played_out(rule, end):
    assert plays_to_the_end(rulebook("hive", on=[rule.id], settings=extremes(rule, end))).state.turn


def test_the_biomorph_rules_that_have_nothing_to_act_on_are_dormant():
    entries = rulebook("biomorph+hive").entries.values()
    dormant = {entry.rule.id: entry.dormant for entry in entries if entry.rule_set == "biomorph" and entry.dormant}
    assert set(dormant) == {
        *("defensive-action", "scoring-hq", "no-dangerous-terrain", "flat-difficult-terrain", "terrain-contact"),
        *("steady-run", "cover-three-quarters", "hidden-facing", "mobile-rapid-fire", "cover-keeps-initiative"),
        *("hard-lock", "loose-deep-strike"),
    }
    assert dormant["mobile-rapid-fire"] == "needs tabletop, which is not in force"


@pytest.mark.slow
def test_an_owner_is_told_what_a_hive_has_no_room_for(tmp_path):
    file = tmp_path / "army.toml"
    houserule.army("gunline", save=file)
    text = file.read_text()
    for name, kind in (("Rampart Tank", "Super-heavy"), ("Hailstorm Tank", "Flyer")):
        text = text.replace(f'[[unit]]\nname = "{name}"\n', f'[[unit]]\nname = "{name}"\nunmodelled = ["{kind}"]\n')
    file.write_text(text)
    barrage, sky, outsized = houserule.army(file, rules="hive").notices
    assert "Siege howitzer (Long Tom)" in barrage
    assert sky.endswith("from the sky: Kestrel Frames.")
    assert outsized.endswith(": Rampart Tank, Hailstorm Tank.")
    assert not houserule.army(file, rules="fifth").notices
    assert outsized in houserule.play("hive", armies=[file, "horde"]).narration
    assert any(outsized in each.text for each in houserule.playtest("hive", armies=file, games=2, jobs=1).cautions)


def test_a_table_is_refused_for_a_hive_alone():
    with pytest.raises(HouseruleError, match="played without a table"):
        houserule.play("hive", table=houserule.list_rules("fifth").tables[0])


@pytest.mark.slow(but="hive")
@pytest.mark.parametrize("rules", ["hive", "biomorph+hive"])
def test_imported_armies_play(rules):
    if not (Path(__file__).parents[4] / "shared" / "rosters").is_dir():
        pytest.skip("the catalogues are kept outside the project")
    armies = sorted((Path(__file__).parents[2] / "armies" / "real").glob("*.toml"))
    assert houserule.play(rules, armies=armies).is_over


def test_the_diagram_shows_depth_width_wrecks_and_who_stands_where():
    game = Delve([squad("Us"), squad("Behind"), squad("Flank"), squad("Deep")], tank("Tank")).put(11, "Deep")
    game.engage("Us", "Tank", 4)
    game.come("Behind", 3, joining=[1])
    game.come("Flank", 3, joining=[4])
    game.hive.meetings[3].wrecks.append(1)
    scene = game.hive.scene()
    headings = [each.words for each in sorted(scene.captions, key=lambda each: -each.y) if each.is_heading]
    assert headings == [*map(str, range(1, 10)), "10 deep", "11 deep"]
    assert {each.words for each in scene.captions if not each.is_heading} == {"4 wide", "on the flank of Tank"}
    assert [shape.kind for shape in scene.shapes].count("wreck") == 1
    head = {token.label: token for token in reversed(scene.tokens)}
    assert head["Behind"].x < head["Us"].x < head["Tank"].x
    assert head["Deep"].y < head["Flank"].y < head["Us"].y
    assert sum(token.x == head["Us"].x for token in scene.tokens if token.label == "Us") == 4
    assert all(0 < token.x < scene.width and 0 < token.y < scene.depth for token in scene.tokens)
