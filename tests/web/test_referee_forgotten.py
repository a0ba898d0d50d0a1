"""The referee of The Forgotten, against the author's text. The Commandos are skilled, and the Militia green."""

import pytest

from tests.web.tableside import Phone, patched, within

COMMANDOS, MILITIA = "Void Commandos: name a team", "Dock Militia: name a team"


@pytest.fixture
def table(club, host):
    """The Commandos have the initiative."""

    def table(patch=""):
        rules = patched(club, "forgotten", patch) if patch else "forgotten"
        return Phone.start(host, rules, "commandos", "militia").tap("Roll for the initiative").roll(7, 7, 9, 2)

    return table


def go(phone, *teams):
    for team in teams:
        phone.tap(team).roll(10).tap("Act", "Done")
    return phone


def put(phone, team, standing):
    for pick in within(card(phone, team), "Pick"):
        phone.use(pick, value=standing)
    return phone


def card(phone, team):
    return next(each for each in within(phone.screen["tabs"], "UnitCard") if each["title"] == team)


def test_skilled_teams_need_four_and_green_six_and_a_failure_passes_the_initiative(table):
    phone = table()
    assert phone.buttons["Kestrel"]["note"] == "needs 4+"
    assert phone.tap("Kestrel").roll(3).prompt == MILITIA
    assert phone.tap("Riggers").roll(5).prompt == COMMANDOS
    assert phone.tap("Kestrel").roll(4).tap("Act", "Done").prompt == MILITIA
    assert list(phone.tap("Riggers").roll(6).tap("Hold").buttons) == ["Shrike", "Merlin"]


def test_a_patch_changes_the_test_and_who_keeps_the_initiative(table):
    phone = table('[settings]\nactivation.skilled = 2\nactivation.after-success = "keep"')
    assert phone.tap("Kestrel").roll(2).tap("Act", "Done").prompt == COMMANDOS


def test_a_users_rule_shapes_the_test_and_one_that_waits_is_left_to_the_players(table):
    drilled = '[[rule]]\nid = "drilled"\ntext = "Drilled."\nif = "unit is skilled"\ndo = "+1 to activation rolls"\n'
    jumpy = '[[rule]]\nid = "jumpy"\ntext = "Jumpy."\nwhen = "model is shot at"\ndo = "model becomes shocked"\n'
    phone = table(drilled + jumpy)
    assert phone.rows("Your house rules") == {"Drilled.": "", "Jumpy.": "Carry this out yourselves."}
    assert phone.tap("Kestrel").roll(3).prompt == "Kestrel: choose its order"


@pytest.mark.parametrize(
    ("spends", "left"), [("false", ["Kestrel", "Shrike", "Merlin"]), ("true", ["Shrike", "Merlin"])]
)
def test_a_team_that_passes_can_make_an_enemy_act_with_no_test(table, spends, left):
    phone = table(f"[settings]\nactivation.forcing-spends-team = {spends}").tap("Kestrel").roll(4).tap("Loaders")
    assert (phone.prompt, list(phone.buttons)) == ("Loaders must go now", ["Hold", "Act"])
    assert list(phone.tap("Act", "Done").buttons) == ["Riggers", "Welders"]
    assert list(phone.tap("Riggers").roll(1).buttons) == left


def test_when_one_side_is_spent_the_others_first_failure_leaves_the_rest_holding(table):
    phone = table()
    for team in ("Kestrel", "Shrike", "Merlin"):
        go(phone, team)
        if team != "Merlin":
            phone.tap("Riggers").roll(1)
    assert go(phone, "Welders").tap("Riggers").roll(5).prompt == "Turn 1 is over"
    assert [team for team, note in phone.rows("Teams").items() if "Holding" in note] == ["Riggers", "Loaders"]


def watched(table, patch=""):
    """Kestrel and Loaders hold, and Riggers act."""
    phone = table(patch).tap("Kestrel").roll(9).tap("Hold", "Loaders").roll(9).tap("Hold", "Shrike").roll(1)
    return phone.tap("Riggers").roll(9).tap("Act")


@pytest.mark.parametrize(("patch", "modifier"), [("", -1), ("[settings]\nheld-action.modifier = -3", -3)])
def test_a_held_team_interrupts_once_on_a_test_and_cannot_be_interrupted(table, patch, modifier):
    phone = watched(table, patch).tap("Kestrel").roll(4)
    assert (phone.prompt, list(phone.buttons)) == ("Kestrel takes its held action", ["Done"])
    assert phone.notes.startswith(f"Half move, and {modifier} to shoot.")
    assert (phone.tap("Done").prompt, list(phone.buttons)) == ("Riggers acts", ["Done"])


def test_a_held_team_that_fails_acts_after_the_move(table):
    phone = watched(table).tap("Kestrel").roll(3)
    assert phone.prompt == "Riggers acts"
    assert phone.tap("The move is finished").prompt == "Kestrel takes its held action"


def test_a_hold_lasts_into_the_next_turn_until_the_team_is_named(table):
    phone = go(watched(table).tap("Done"), "Shrike", "Welders", "Merlin").tap("Roll for the initiative").roll(2, 1)
    assert "holding" in phone.rows("Teams")["Kestrel"]
    assert "holding" not in phone.tap("Kestrel").roll(1).rows("Teams")["Kestrel"]


def test_a_lost_team_is_not_named_and_a_side_that_is_wiped_out_loses(table):
    phone = put(table(), "Kestrel", "out")
    assert list(phone.buttons) == ["Shrike", "Merlin"]
    assert list(put(phone, "Kestrel", "up").buttons) == ["Kestrel", "Shrike", "Merlin"]
    for team in ("Riggers", "Loaders", "Welders"):
        put(phone, team, "out")
    assert (phone.view["over"], phone.view["winner"]) == (True, 0)
    assert not phone.do("undo").view["over"]


def test_a_downed_model_tries_to_get_up_when_its_team_has_acted(table):
    phone = table().set("Captain", "Down", "Kestrel").tap("Kestrel").roll(9).tap("Act", "Done")
    assert (phone.prompt, phone.roll(10).log[-1]) == ("Kestrel: get up", "Captain of Kestrel gets up")
