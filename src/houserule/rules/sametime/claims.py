"""What the author hopes of simultaneous turns. The shipped `horde` stands for his melee army."""

from houserule.engine.claims import Claim, Variant

_MELEE_ARMY = "score:horde"
_IN_TOWN, _IN_THE_OPEN = Variant(base=True, tables=["urban"]), Variant(base=True, tables=["open"])

CLAIMS = (
    Claim("alpha-strike-shrinks", "The alpha strike shrinks.", "first_round_gap", "down", 0.1, is_relative=True),
    Claim("army-gaps-shrink", "Gaps in power between armies shrink.", "stronger_army_score", "down", 0.03),
    Claim("firepower-decides-less", "Firepower decides less.", "shooting_share", "down", 0.03),
    Claim("small-units-react", "Small units get to act before they are swept away.", "small_units_swept", "down", 0.02),
    Claim(
        "declaring-gets-easier",
        "There is less fire to declare after round one.",
        "declarations_saved",
        "above",
        1,
        level=0,
    ),
    Claim(
        "fighting-twice-cancels-out",
        "Fighting twice makes no real difference in the end.",
        _MELEE_ARMY,
        "unchanged",
        0.05,
        against=Variant(off=["fight-twice"]),
    ),
    Claim(
        "pile-ins-cancel-out",
        "Longer pile-ins for both sides cancel out.",
        _MELEE_ARMY,
        "unchanged",
        0.05,
        under=Variant(settings={"pile-in.inches": 6}),
        against=Variant(),
    ),
    Claim(
        "order-of-shots-is-harmless",
        "The order in which shots are resolved makes no difference.",
        "points_lost",
        "unchanged",
        0.01,
        under=Variant(on=["reversed-volley"]),
        against=Variant(),
    ),
    Claim(
        "towns-favour-melee",
        "In 9th edition a dense town favours a melee army.",
        _MELEE_ARMY,
        "up",
        0.05,
        under=_IN_TOWN,
        against=_IN_THE_OPEN,
    ),
    Claim(
        "towns-favour-indirect-fire",
        "In 9th edition a dense town favours indirect fire.",
        "indirect_share",
        "up",
        0.02,
        under=_IN_TOWN,
        against=_IN_THE_OPEN,
    ),
    Claim(
        "melee-gains-less-in-towns",
        "In a dense town a melee army does less well than in 9th edition.",
        _MELEE_ARMY,
        "down",
        0.05,
        tables=["urban"],
    ),
    Claim(
        "indirect-fire-gains-less-in-towns",
        "In a dense town indirect fire counts for less than in 9th edition.",
        "indirect_share",
        "down",
        0.02,
        tables=["urban"],
    ),
    Claim("more-fun", "Games are more fun."),
)
