"""The referee of a battle in a hive, which is the engine's own game with real dice."""

from random import Random

import pytest

from houserule.engine.dice import Dice
from houserule.engine.game import Game
from houserule.engine.screens import Action
from tests.rules.fifth.skirmish import gun, rulebook, setup_of, trooper, unit
from tests.rules.hive.test_whole_games import ARMY
from tests.rules.refereeing.phone import Phone

RAIDERS, WATCH = (unit(name, [trooper(gun())] * 5) for name in ("Raiders", "Watch"))


class Recorded(Dice):
    def __init__(self, handfuls):
        self.handfuls = handfuls

    def faces(self, roll, unit, sides, count):
        return self.handfuls.pop(0) if count else []


def hive(ours=RAIDERS, **switches):
    phone = Phone(rulebook("hive", **switches), setup_of(ours, WATCH))
    phone.roll("Ours: roll-off", "", 5).roll("Theirs: roll-off", "", 2).tap("Go first")
    while not phone.screen.throw and phone.screen.heading == "Setting up":
        phone.tap("Start in the hive")
    return phone


def locations(phone):
    return [(row.text, row.note) for row in phone.screen.overview[0].rows]


def offered(phone):
    return sorted(int(label.split(":")[0].split()[1]) for label in phone.offers(""))


def test_equal_locations_make_an_engagement_whose_width_limits_who_shoots():
    phone = hive().roll("Raiders: location roll", "", 3)
    assert offered(phone) == [2, 3, 4]
    phone.tap("Location 4")
    assert locations(phone) == [("Location 4", "Raiders (5)"), ("Yet to roll a location", "Watch (5)")]
    phone.roll("Watch: location roll", "", 5).tap("Location 4: engage Raiders").restart().roll("width", "", 2)
    assert locations(phone) == [("Location 4: engaged, 2 wide", f"{name} (5)") for name in ("Raiders", "Watch")]
    phone.tap("Shoot at Raiders")
    if phone.form:
        phone.state()
    phone.roll("Watch: to hit", "Needs 3+", 3, 2).roll("to wound", "Needs 4+", 4)
    assert phone.tap("Stay standing").card("Raiders") == "4 of 5 models"


def test_a_changed_setting_changes_the_die_and_the_shift():
    phone = hive(settings={"location-roll.die": 8, "location-roll.shift-per-turn": 2})
    assert phone.screen.throw.sides == 8
    assert offered(phone.roll("location roll", "", 8)) == [6, 7, 8, 9, 10]


def test_a_routine_choice_is_put_only_when_it_is_asked_for():
    army = [RAIDERS, unit("Scouts", [trooper(gun())] * 5)]
    assert "location roll" in hive(army).screen.throw.text
    phone = Phone(rulebook("hive"), setup_of(army, WATCH)).roll("roll-off", "", 5).roll("roll-off", "", 2)
    phone.bout.act(Action("ask-about", ("next-unit",), {"value": True}))
    phone.restart().tap("Go first").tap("Start in").tap("Start in").tap("Start in")
    assert phone.tap("Scouts").screen.throw.text == "Scouts: location roll"


def test_without_its_set_up_the_battle_is_on_a_real_table():
    assert (
        Phone(rulebook("hive", off=["hive-setup"]), setup_of(RAIDERS, WATCH)).prompt == "Set up your table and deploy"
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", ["hive", "biomorph+hive"])
def test_a_whole_game_with_typed_dice_has_the_events_of_the_engine_with_those_dice(name):
    rules, setup, random, typed = rulebook(name), setup_of(ARMY, ARMY), Random(1), []
    phone = Phone(rules, setup)
    while not phone.bout.outcome:
        typed += filter(None, [phone.fumble(random)])
        if random.random() < 0.1:
            phone.restart()
    refereed, game = phone.bout.referee.game, Game(rules, setup, Recorded(typed)).begin()
    for answer in refereed.inputs:
        if not isinstance(answer, dict):
            game.answer(answer)
    assert (game.digest, typed) == (refereed.digest, [])
    assert phone.bout.outcome.winner == game.state.winner
    assert {"encountered", "damaged"} <= {event.kind for event in game.events}
    told = [text for event in game.events if (text := event.tell(setup.names))]
    assert all(line.startswith(text) for line, text in zip(phone.log, told, strict=True))


def test_dice_can_be_rolled_for_the_players_from_any_roll_on():
    phone = hive()
    phone.bout.set_rolls(True)
    assert phone.prompt.startswith("You rolled")
    phone.bout.set_rolls(False)
    assert phone.tap(phone.offers("")[0]).screen.throw.text == "Watch: location roll"
