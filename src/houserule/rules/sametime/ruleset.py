"""The rule set `sametime`."""

from houserule.engine.ruleset import RuleSet
from houserule.rules.ninth import ruleset as ninth
from houserule.rules.sametime import meeting, melee, order, psychic, reversed_volley, volley
from houserule.rules.sametime.claims import CLAIMS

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
    options={"counter-charge": "Counter-charge"},
)
