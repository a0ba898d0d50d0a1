"""The rule set `sametime`."""

from typing import TYPE_CHECKING, Any

from houserule.engine.game import Game
from houserule.engine.guide import Guide
from houserule.engine.ruleset import RuleSet
from houserule.rules.ninth import ruleset as ninth
from houserule.rules.sametime import meeting, melee, order, psychic, reversed_volley, volley
from houserule.rules.sametime.claims import CLAIMS

if TYPE_CHECKING:
    from houserule.engine.referee import Referee
    from houserule.engine.rulebook import Rulebook
    from houserule.engine.ruleset import Setup


def _referee(rules: "Rulebook", setup: "Setup") -> "Referee":
    from houserule.rules.sametime.referee.rounds import SameTimeReferee

    return SameTimeReferee(rules, setup)


def _guide(game: Game[Any, Any]) -> Guide:
    from houserule.rules.sametime.guide import SameTimeGuide

    return SameTimeGuide(game)


RULE_SET = RuleSet(
    name="sametime",
    title="SameTime: simultaneous turns",
    blurb="The 9th edition with no player turns: both sides declare, and fire together.",
    origin="author",
    base=ninth.RULE_SET,
    rules=(
        order.SharedRound,
        order.WeightOrder,
        order.WeightTies,
        order.DisembarkOrder,
        psychic.PsychicRollOff,
        volley.DeclaredFire,
        volley.SimultaneousVolley,
        volley.TargetPassengers,
        volley.CrowdedBailOut,
        order.ChargeOrder,
        melee.CounterCharge,
        meeting.MeetInTheMiddle,
        melee.SimultaneousFight,
        melee.FightTwiceLast,
        melee.SharedMorale,
        reversed_volley.ReversedVolley,
    ),
    chapters={
        "Basics": (order.SharedRound,),
        "Movement": (order.WeightOrder, order.WeightTies, order.DisembarkOrder, volley.CrowdedBailOut),
        "Psychic": (psychic.PsychicRollOff,),
        "Shooting": (volley.DeclaredFire,),
        "Charges and fights": (order.ChargeOrder, melee.CounterCharge, melee.SimultaneousFight, melee.FightTwiceLast),
        "Morale": (melee.SharedMorale,),
    },
    claims=CLAIMS,
    referee=_referee,
    guide=_guide,
    options={"counter-charge": "Counter-charge"},
)
