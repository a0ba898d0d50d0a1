"""What a player is shown of locations and corridors."""

from houserule.club.questions import question_of
from houserule.engine.guide import guide_to
from tests.rules.fifth.skirmish import gun, trooper, unit
from tests.rules.hive.corridors import Delve, squad, tank


def asked(delve, topic):
    """Answers for `Delve`, which keep the question and the scene as they stood."""
    delve.shown = []

    def look(decision):
        delve.game.decision, guide = decision, guide_to(delve.game)
        delve.shown += [question_of(guide, decision), guide.scene()]
        delve.game.decision = None
        return decision.default

    return {topic: look}


def labels(question):
    return [option["label"] for option in question["options"]]


def holds(outline, x, y):
    (left, bottom), _, (right, top), _ = outline
    return left < x < right and bottom < y < top


def test_each_location_on_offer_says_who_is_there_and_is_the_band_that_they_are_drawn_in():
    delve = Delve([squad("Us"), squad("Friends")], squad("Them")).put(1, "Us").put(3, "Friends").put(5, "Them")
    delve.move("Us", answers=asked(delve, "shift"), location=[4])
    question, scene = delve.shown
    assert question["words"] == "You rolled 4, and may shift it by up to 1. Where will Us go?"
    assert labels(question) == ["Location 4: empty", "Location 3: with Friends", "Location 5: engage Them"]
    inside = [{t.label for t in scene.tokens if holds(each["region"], t.x, t.y)} for each in question["options"]]
    assert inside == [set(), {"Friends"}, {"Them"}]


def test_the_diagram_reaches_the_deepest_location_on_offer():
    delve = Delve(squad("Us"), squad("Them"), turn=7).put(1, "Us", "Them").put(2, "Them")
    delve.move("Us", answers=asked(delve, "shift"), location=[6])
    question, scene = delve.shown
    deepest = question["options"][-1]
    assert (deepest["label"], deepest["region"]) == ("Location 13 (deep): empty", scene.zones[12].outline)


def test_a_tank_is_warned_of_an_engagement_that_is_too_narrow():
    delve = Delve([squad("Us"), tank("Tank")], squad("Them")).engage("Us", "Them", width=3).put(1, "Tank")
    delve.move("Tank", answers=asked(delve, "shift"), location=[2])
    assert "Location 3: too narrow to enter, 3 wide" in labels(delve.shown[0])


def test_the_width_says_how_many_can_attack_and_those_behind_a_full_rank_cannot():
    delve = Delve(squad("Us"), [squad("Front"), squad("Back")]).engage("Us", ["Front", "Back"], width=3)
    guide = guide_to(delve.game)
    seen = [(each.in_range, each.note) for each in guide.outlook(delve["Us"].id).sightings]
    assert seen == [(True, "room for 3 of 5"), (False, "no room to attack")]
    assert guide.cards()[delve["Back"].id].where == "engaged at location 3, behind Front"


def test_a_tank_that_is_met_from_behind_shows_its_rear():
    delve = Delve([squad("Us"), squad("Late")], tank("Tank")).engage("Us", "Tank", width=6)
    delve.come("Late", 3, joining=[6])
    guide = guide_to(delve.game)
    assert [guide.outlook(delve[name].id).sightings[0].note for name in ("Us", "Late")] == [
        "front armour",
        "rear armour",
    ]
    assert guide.cards()[delve["Late"].id].where == "engaged at location 3, at the back of Tank"


def test_a_mixed_squad_is_asked_who_steps_up():
    ours = unit("Us", [trooper(gun())] * 3, trooper(gun("Cannon"), name="Gunner"))
    delve = Delve(ours, squad("Them")).engage("Us", "Them", width=2)
    delve.run(lambda _, us, them: delve.hive.pick_firers(us, us.squad, them), "Us", "Them")
    guide, decision = guide_to(delve.game), delve.last("front-rank")
    assert not guide.is_routine(decision)
    question = question_of(guide, decision)
    assert question["words"] == "There is a width of 2 to fight in. Who steps up for Us?"
    assert labels(question) == ["Gunner with Cannon", "Trooper with Rifle (1)", "Trooper with Rifle (2)"]
