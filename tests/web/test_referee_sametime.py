"""The referee of sametime, against the author's text."""

import pytest

from tests.web.tableside import Phone, army, patched, squad

BIG = 'keywords = ["VEHICLE"]'
CARRIER = f"{BIG}\ncapacity = 12"
PSYKER = 'keywords = ["PSYKER"]\ncasts = 2\ndenials = 1'
MOB = """[[unit]]\nname = "Mob"\nrole = "Troops"\npoints = 50\nmodel = [
    { name = "Boy", profile = "Trooper", count = 29 }, { name = "Nob", profile = "Trooper", W = 2 }]\n"""


@pytest.fixture
def table(club, host):
    def table(red, blue, patch=""):
        rules = patched(club, "sametime", patch) if patch else "sametime"
        return Phone.start(host, rules, army(club, "Red", *red), army(club, "Blue", *blue))

    return table


def called(phone, label):
    """The prompts of a phase, with the same answer to each."""
    heading, prompts = phone.screen["heading"], []
    while phone.screen["heading"] == heading:
        prompts.append(phone.prompt.removesuffix(" moves"))
        phone.tap(label)
    return prompts


def test_the_authors_five_units_move_from_the_most_wounds(table):
    blue = squad("Scouts", 10), squad("Knight", 1, 24, BIG), squad("Intercessors", 10, 2)
    phone = table([squad("Sluggas", 30), MOB], blue).go_to("Movement")
    assert list(phone.rows("Heaviest first").values()) == [f"{each} wounds" for each in (31, 30, 24, 20, 10)]
    assert called(phone.tap("Begin"), "Moved") == ["Mob", "Sluggas", "Knight", "Intercessors", "Scouts"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("patch", "order"),
    [
        ("", ["Heroes", "Rabble"]),
        ('[settings]\nweight-order.weight = "wounds-minus-leadership"', ["Rabble", "Heroes"]),  # 9 - 4, and 10 - 7
        ('without = ["weight-order"]', ["Rabble", "Heroes"]),
    ],
)
def test_a_patch_changes_the_order(table, patch, order):
    rabble = squad("Rabble", 9).replace("W = 1", "W = 1, Ld = 4")
    phone = table([rabble], [squad("Heroes", 10)], patch).go_to("Movement")
    assert called(phone.tap("Begin"), "Moved") == order


def test_the_loser_of_one_roll_off_moves_first_and_then_the_sides_alternate(table):
    phone = table([squad("A", 5), squad("B", 5)], [squad("Y", 5), squad("Z", 5)]).go_to("Movement").tap("Begin")
    assert phone.prompt == "Roll off: Red"
    assert phone.roll(3).prompt == "Roll off: Blue"
    phone.roll(3, 5, 2).set("Its owner may pick another to go first", "Z")
    assert called(phone, "Stayed") == ["Z", "A", "Y", "B"]


def test_wounds_count_as_the_phase_begins_and_the_dead_are_passed_over(table):
    phone = table([squad("A", 9), squad("B", 7)], [squad("Y", 8), squad("Z", 6)]).go_to("Movement")
    assert phone.set("Wounds", 2, "A").tap("Begin").prompt == "Y moves"
    assert phone.set("Wounds", 0, "Y").prompt == "B moves"
    assert list(phone.set("Wounds", 1, "B").rows("Heaviest first")) == ["B", "Z", "A"]
    assert called(phone.tap("Sort again"), "Moved") == ["Z", "A", "B"]


def test_passengers_get_out_before_their_transport_moves_and_move_at_their_own_weight(table):
    aboard = 'transport = "Truck"'
    red = squad("Few", 3, more=aboard), squad("Many", 6, more=aboard), squad("Truck", 1, 10, CARRIER)
    phone = table(red, [squad("Z", 8)]).go_to("Movement").tap("Begin")
    assert phone.prompt == "Does Many get out of Truck?"
    assert phone.tap("Gets out").prompt == "Does Few get out of Truck?"
    assert called(phone.tap("Stays aboard"), "Moved") == ["Truck", "Z", "Many"]


def test_passengers_with_a_rule_for_it_are_asked_again_after_their_transport_has_moved(table):
    aboard, ramp = 'transport = "Truck"', f'{CARRIER}\nabilities = ["Exits after move"]'
    red = squad("Few", 3, more=aboard), squad("Many", 6, more=aboard), squad("Truck", 1, 10, ramp)
    phone = table(red, [squad("Z", 2)]).go_to("Movement").tap("Begin", "Stays aboard", "Stays aboard", "Moved")
    assert phone.prompt == "Does Many get out of Truck?"
    assert phone.tap("Gets out").prompt == "Does Few get out of Truck?"
    assert called(phone.tap("Stays aboard"), "Moved") == ["Z"]


def test_reserves_are_called_in_rounds_two_and_three_and_are_then_lost(table):
    phone = table([squad("A", 5), squad("Late", 9)], [squad("Z", 4)]).set("Late", "In reserve").go_to("Movement")
    assert list(phone.rows("Heaviest first")) == ["A", "Z"]
    for number in (2, 3):
        assert phone.go_to("Reinforcements").screen["heading"].startswith(f"Round {number}")
        phone.tap("Begin", "Waits")
    assert phone.go_to("Round 4").part("Late")["note"] == "Destroyed"


def test_psykers_roll_off_with_their_bonus_for_each_power_while_both_can_cast(table):
    phone = table([squad("Seer", 1, 4, f"{PSYKER}\ncast-bonus = 2")], [squad("Witch", 1, 5, PSYKER)]).go_to("Psychic")
    assert phone.tap("Roll off").roll(3, 4).prompt == "Seer tries a power"
    assert phone.tap("Tried a power", "Roll off").roll(1, 4).prompt == "Witch tries a power"
    assert phone.tap("Casts no more").prompt == "Seer tries a power"
    assert phone.tap("Tried a power").screen["heading"].endswith("Shooting")


@pytest.mark.parametrize(
    ("patch", "note"),
    [("", "Fires everything, as it was: 4 models, 4 wounds"), ('without = ["simultaneous-volley"]', "It died before")],
)
def test_all_fire_is_declared_first_and_the_dead_still_shoot(table, patch, note):
    phone = table([squad("A", 5)], [squad("Z", 4)], patch).go_to("Shooting").tap("Begin")
    assert [phone.prompt, phone.tap("Z").prompt, phone.tap("A").prompt] == ["A declares", "Z declares", "Fire at Z"]
    assert phone.set("Wounds", 0, "Z").tap("Resolved").rows("From")["Z"].startswith(note)


def test_a_unit_that_advanced_has_no_rapid_fire_or_charge_unless_the_players_say_so(table):
    phone = table([squad("A", 5)], [squad("Z", 4)]).go_to("Movement").tap("Begin", "Advanced", "Moved")
    assert list(phone.rows("Heaviest first")) == ["Z"]
    assert list(phone.set("Add a unit that is left out", "A").rows("Heaviest first")) == ["A", "Z"]
    assert list(phone.go_to("Charges").rows("Heaviest first")) == ["Z"]


@pytest.mark.parametrize(("left", "next_up"), [(0, "Fire at Crew"), (1, 'Who is within 12" of an enemy?')])
def test_fire_at_passengers_waits_on_their_transport_and_no_unit_fires_at_both(table, left, next_up):
    red = squad("Guns", 12, weapons='["Rifle", "Cannon"]'), squad("Rifles", 11)
    phone = table(red, [squad("Truck", 1, 10, CARRIER), squad("Crew", 5, more='transport = "Truck"')])
    phone.go_to("Movement").tap("Begin", "Moved", "Moved", "Stays aboard", "Moved", "Begin")
    phone.set("To split its fire, pick a weapon", "Cannon (12)").tap("Truck")
    both = phone.ask("act", name="aim", about=phone.buttons["Crew"]["about"])
    assert both.json() == {"error": "no unit can fire at both a transport and those inside it."}
    phone.tap("That is all", "Crew", "Holds fire")
    assert (phone.rows("At Truck"), phone.rows("At Crew")) == ({"Guns": "Fires Cannon"}, {"Rifles": "Fires everything"})
    assert phone.set("Wounds", left, "Truck").tap("Resolved").prompt == next_up


def charged(table, more="", patch=""):
    phone = table([squad("A", 5), squad("Far", 9)], [squad("Z", 6, more=more)], patch).go_to("Charges")
    phone.set("Near", True, "A").set("Near", True, "Z").tap("Begin")
    assert [phone.prompt, phone.tap("No charge").prompt] == ["Does Z charge?", "Does A charge?"]
    return phone.tap("Z")


def test_units_that_charge_each_other_add_their_rolls_meet_from_the_loser_and_strike_together(table):
    phone = charged(table).tap("Charges back", "Roll it here").do("dice", faces=[2, 3]).do("dice", faces=[5, 1])
    assert '5 + 6 is enough for a gap of up to 12"' in phone.notes
    assert phone.tap("Reached").roll(4, 2).prompt == "Z moves the first model"
    assert phone.tap("Done", "Begin").roll(6, 1).prompt == "A and Z strike together"
    assert phone.set("Wounds", 0, "Z").set("Wounds", 2, "A").tap("Fought").rows("To test") == {"A": "Lost 3 models"}


def test_a_unit_that_fights_first_does_so_though_both_charged(table):
    phone = (
        charged(table, 'abilities = ["Fights first"]').tap("Charges back", "Reached").roll(4, 2).tap("Done", "Begin")
    )
    assert [phone.prompt, phone.tap("Fought").prompt] == ["Z fights", "A fights"]


def test_a_second_fight_comes_after_every_chargers_first(table):
    phone = table([squad("A", 9, more='abilities = ["Fights twice"]'), squad("B", 7)], [squad("Y", 6), squad("Z", 5)])
    phone.go_to("Charges").set("Near", True, "A").set("Near", True, "B").tap("Begin")
    phone.tap("Y", "Stands", "Reached", "Z", "Stands", "Reached", "Begin")
    assert called(phone, "Fought") == ["A fights", "B fights", "A fights again", "Y fights", "Z fights"]


def test_a_charger_that_met_overwatch_fights_first_and_is_then_engaged(table):
    phone = charged(table).tap("Fires Overwatch", "Reached", "Begin")
    assert "Blue uses Overwatch, and has 3 CP left" in phone.log  # 3 to start with, and 1 for the round.
    assert [phone.prompt, phone.tap("Fought").prompt] == ["A fights", "Z fights"]
    assert list(phone.go_to("Movement").tap("Begin", "Moved").buttons) == ["Fell back", "Stayed"]


def test_a_charger_that_overwatch_kills_is_passed_over(table):
    assert charged(table).tap("Fires Overwatch").set("Wounds", 0, "A").screen["heading"].endswith("Morale")


def test_without_the_rule_nobody_charges_back(table):
    assert list(charged(table, patch='without = ["counter-charge"]').buttons) == ["Fires Overwatch", "Stands"]


def test_morale_adds_the_rounds_losses_but_not_those_who_flee(table):
    phone = table([squad("A", 10)], [squad("Z", 4)]).go_to("Morale").set("Wounds", 5, "A").set("Wounds", 6, "A")
    assert phone.tap("Begin").set("Wounds", 5, "A").part("A")["note"].startswith("D6+4 must be 7 or less")
    assert phone.go_to("Round 2").go_to("Morale").prompt == "No unit must test"


def test_a_patch_sets_the_rounds_and_the_fight_phases_and_its_rules_are_listed(table):
    rule = '[[rule]]\nid = "eager"\ntext = "All are eager."\ndo = "+2 to charge rolls"\n'
    phone = charged(table, patch=f"[settings]\nturns.rounds = 1\nshared-round.fight-phases = 2\n{rule}").tap("Stands")
    assert phone.notes.startswith("A rolls 2D6+2.")
    assert phone.rows("Your house rules") == {"All are eager.": ""}
    phone.tap("Reached").go_to("Second fights").go_to("The last round is over").tap("Blue won")
    assert (phone.view["over"], phone.view["winner"], phone.log[-1]) == (True, 1, "Blue wins")
