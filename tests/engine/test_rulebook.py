from typing import Literal

import pytest

from houserule.engine.errors import HouseruleError
from houserule.engine.events import Applied, Ended
from houserule.engine.game import Game
from houserule.engine.hooks import Hooks, moment, only_for, procedure, value
from houserule.engine.rulebook import Rulebook, Switches
from houserule.engine.rules import Count, Inches, Rule, Share, rule
from houserule.engine.ruleset import RuleSet
from tests.tiny_game import TINY, TinySystem, new_game


class RollCall(Hooks):
    @value
    def heard(self, subject, usual): ...

    @moment
    def called(self, heard): ...

    @procedure
    def leader(self):
        return "nobody"


class RollCallSystem(TinySystem):
    hooks = RollCall


def speaking(name, **declared):
    """A rule that adds its name to the value."""

    @rule(name, **declared)
    class Speaking(Rule):
        """Speaks."""

        def heard(self, game, subject, usual):
            return (*usual, name)

        def called(self, game, heard):
            heard.append(name)

        def leader(self, game):
            return name

    return Speaking


def silent(name, **declared):
    return rule(name, **declared)(type("Silent", (Rule,), {"__doc__": "Says nothing."}))


@rule("numbers")
class Numbers(Rule):
    """Has one setting
    of each kind.

    This is not part of the summary.
    """

    most_dice: Count = 2
    reach: Inches = 6.0
    share: Share = 0.5
    strict: bool = False
    ruling: Literal["each", "once"] = "each"


BASE = RuleSet(
    name="base",
    title="",
    origin="base",
    system=RollCallSystem("base"),
    rules=[silent("core", essential=True), speaking("a"), speaking("b"), speaking("c", needs="b"), Numbers],
)


def patch(*rules, name="patch", base=BASE):
    return RuleSet(name=name, title="", origin="author", base=base, rules=rules)


def game_of(*rule_sets, **switches):
    game = Game(Rulebook(rule_sets, Switches(**switches)), new_game().setup)
    game.is_live = True
    return game


def heard(*rule_sets, **switches):
    return " ".join(game_of(*rule_sets, **switches).ask.heard(None, ()))


def test_rules_act_in_order_and_patches_from_left_to_right():
    one, two = patch(speaking("x"), name="one"), patch(speaking("y"), name="two")
    assert (heard(one, two), heard(two, one)) == ("a b c x y", "a b c y x")


def test_every_rule_has_its_moment_and_the_last_has_the_procedure():
    ask, called = game_of(patch(speaking("x"))).ask, []
    assert list(ask.called(called)) == []
    assert (called, ask.leader()) == (["a", "b", "c", "x"], "x")
    assert game_of(BASE, off=("a", "b")).ask.leader() == "nobody"


def test_a_replacement_takes_the_place_and_serves_those_that_need_it():
    replacing = patch(speaking("x", replaces="b"))
    assert heard(replacing) == "a x c"
    assert Rulebook([replacing]).entries["b"].dormant == "replaced by x"


def test_a_replacement_of_a_replacement_does_so_too():
    first = patch(speaking("x", replaces="b"))
    assert heard(patch(speaking("y", replaces="x"), name="second", base=first)) == "a y c"


def test_a_removal_leaves_dependants_dormant_with_the_reason():
    removing = patch(silent("no-b", removes="b"), speaking("x", needs="c"))
    assert heard(removing) == "a"
    assert {name: entry.dormant for name, entry in Rulebook([removing]).entries.items() if entry.dormant} == {
        "b": "removed by no-b",
        "c": "needs b, which is not in force",
        "x": "needs c, which is not in force",
    }


@pytest.mark.parametrize("displacing", [speaking("x", replaces="b"), silent("x", removes="b")])
def test_switching_a_rule_off_restores_what_it_displaced(displacing):
    assert heard(patch(displacing), off=("X",)) == "a b c"


def test_a_dormant_rule_displaces_nothing():
    assert heard(patch(speaking("x", replaces="a", needs="b")), off=("b",)) == "a"


def test_an_optional_rule_waits_to_be_switched_on():
    extra = patch(speaking("x-y", optional=True))
    assert (heard(extra), heard(extra, on=("x_y",))) == ("a b c", "a b c x-y")


def test_replacing_a_replaced_rule_is_an_error_unless_declared():
    one = patch(speaking("x", replaces="b"), name="one")
    rival = patch(speaking("y", replaces="b"), name="two")
    with pytest.raises(HouseruleError, match="'x' and 'y' both displace 'b'"):
        Rulebook([one, rival])
    assert heard(one, rival, off=("x",)) == "a y c"
    declared = patch(speaking("y", replaces="b", overrides="x"), name="two")
    assert heard(one, declared) == heard(declared) == "a y c"
    assert heard(one, declared, off=("y",)) == "a x c"


def test_a_rule_fires_when_it_changes_a_value_in_real_play():
    game = game_of(patch(speaking("x")))
    with game.supposing:
        game.ask.heard(None, ())
    assert game.fired == {}
    game.ask.heard(None, ())
    assert (game.fired, game.events) == ({"a": 1, "b": 1, "c": 1, "x": 1}, [Applied("x")])


def test_a_removal_fires_only_when_the_removed_rule_would_have():
    game = new_game(patch(silent("no-last-stand", removes="last-stand"), base=TINY))
    game.is_live = True
    strike = game.rules.rolls["strike"]
    assert (game.shape(strike, 0), game.fired) == (strike, {})
    game.state.alive[0] = 1
    assert (game.shape(strike, 0), game.fired) == (strike, {"no-last-stand": 1})


def test_settings_are_read_as_players_type_them():
    typed = {"Most_Dice": "3", "reach": '4.5"', "share": "25%", "strict": "Yes", "ruling": "ONCE"}
    numbers = Rulebook([BASE], Switches(settings=tuple(("numbers", *each) for each in typed.items())))[Numbers]
    assert numbers == Numbers(3, 4.5, 0.25, True, "once")
    assert Rulebook([BASE])[Numbers] == Numbers()
    assert numbers.summary == "Has one setting of each kind."


@pytest.mark.parametrize(
    ("switches", "message"),
    [
        ({"off": ("numbres",)}, "unknown rule 'numbres'. Did you mean 'numbers'?"),
        ({"off": ("core",)}, "cannot do without 'core'"),
        ({"on": ("a",), "off": ("a",)}, "both on and off"),
        ({"settings": (("numbers", "raech", 1),)}, "unknown setting 'raech'. Did you mean 'reach'?"),
        ({"settings": (("a", "reach", 1),)}, "has no settings"),
        ({"settings": (("numbers", "most-dice", "2.5"),)}, "a whole number from 0 to 20"),
        ({"settings": (("numbers", "reach", "nan"),)}, "a number from 0 to 120"),
        ({"settings": (("numbers", "reach", "121"),)}, "a number from 0 to 120"),
        ({"settings": (("numbers", "strict", "ture"),)}, "Did you mean 'true'?"),
        ({"settings": (("numbers", "ruling", "onse"),)}, "Did you mean 'once'?"),
    ],
)
def test_a_wrong_switch_is_explained(switches, message):
    with pytest.raises(HouseruleError) as error:
        Rulebook([BASE], Switches(**switches))
    assert message in str(error.value)


@rule("misspelt")
class Misspelt(Rule):
    """Has a hook that is never called."""

    def haerd(self, game, subject, usual): ...


@pytest.mark.parametrize(
    ("rule_sets", "message"),
    [
        ([patch(Misspelt)], "unknown hook 'haerd'. Did you mean 'heard'?"),
        ([patch(silent("x", replaces="numbrs"))], "patch: x: unknown rule 'numbrs'"),
        ([patch(silent("a"))], "base already has a rule 'a'"),
        ([patch(silent("x", needs="c", removes="b"))], "need what they remove"),
        ([patch(), TINY], "patch+tiny cannot work"),
        ([patch(base=None)], "neither a whole game nor a patch"),
    ],
)
def test_a_wrong_patch_is_explained(rule_sets, message):
    with pytest.raises(HouseruleError) as error:
        Rulebook(rule_sets)
    assert message in str(error.value)


def test_a_rule_must_be_a_rule():
    with pytest.raises(TypeError, match=r"class Plain\(Rule\)"):
        rule("plain")(type("Plain", (), {}))


@pytest.mark.parametrize("is_overheard", [False, True])
def test_a_rule_that_heeds_one_kind_of_event_keeps_no_other_from_hearing_them_all(is_overheard):
    picked, overheard = [], []

    @rule("picky")
    class Picky(Rule):
        """Waits for an event of one kind."""

        happened = only_for(Applied, lambda self, game, happening: picked.append(happening.event))

    @rule("nosy", optional=not is_overheard)
    class Nosy(Rule):
        """Hears everything."""

        def happened(self, game, happening):
            overheard.append(happening.event)

    game = new_game(RuleSet(name="ears", title="", origin="base", base=TINY, rules=[Picky, Nosy]))
    game.is_live = True
    events = [Applied("strikes"), Ended("rounds", None, (0, 0))]
    for event in events:
        game.emit(event)
    list(game.react())
    assert events[0] in picked
    assert overheard == events * is_overheard
    assert len(picked) == 1 + is_overheard
