"""Firefight's stats and actions, and the hooks through which a patch changes them."""

from collections.abc import Mapping

from houserule.engine.glossary import Change, Lever, Lists, Moment, Stat, directly
from houserule.rules.common.bounds import inches, of_field, only_forbidding, stat, whole
from houserule.rules.firefight.profiles import VEHICLE, Profile, Rates, Weapon
from houserule.rules.firefight.subjects import CHARGES, FIGHTS, MOVES, SHOOTS, WEAPON_FIRES

_NEEDED, _LEVEL = whole(1, 7), whole(0, 10)
_MOST_RATE = 20.0


def _rate(usual: float, change: Change) -> float:
    """Rates go in halves."""
    halves: int = round(2 * change(float(usual)))
    return max(0.0, min(_MOST_RATE, halves / 2))


def _shots(usual: float, change: Change) -> float:
    """A weapon that has no shots, as on the move, is given none by a bonus."""
    return usual and _rate(usual, change)


def _rates(usual: Rates, change: Change) -> Rates:
    return Rates(*[_shots(rate, change) for rate in usual])


def _range(usual: float, change: Change) -> float:
    """A melee weapon has none, and a gun keeps some."""
    return usual and float(inches(1.0)(usual, change))


def _if_allowed(usual: float, change: Change) -> float:
    return usual if not usual or change(True) else 0.0


LISTS = Lists(
    model_type=Profile,
    weapon_type=Weapon,
    model_stats={
        "move": stat("Move, in inches", "stats.move", inches(), "m"),
        "shoot": stat("what its shots need, so lower is better", "stats.shoot", _NEEDED),
        "melee": stat("what its blows need, so lower is better", "stats.melee", _NEEDED),
        "nerve": stat("what its Nerve tests need, so lower is better", "stats.nerve", _NEEDED),
        "toughness": stat("Toughness", "stats.toughness", _LEVEL, "t"),
        "armor": stat("Armor", "stats.armor", _LEVEL, "armour"),
        "wounds": stat("Wounds", "wounds", whole(1, 20), "w"),
    },
    weapon_stats={
        "shots": Stat(
            "all three rates, but for one of 0; as a condition, the stationary rate",
            lambda weapon: weapon.rates.stationary,
            of_field("rates", _rates),
            ("rate", "attacks"),
        ),
        **{f"{how}-rate": stat(f"its rate when {how}", f"rates.{how}", _rate) for how in Rates._fields},
        "range": stat("a gun's range, in inches", "range", _range),
        "ap": stat("AP, which cancels Armor", "ap", _LEVEL),
        "massive": stat("Massive, which cancels Toughness", "massive", _LEVEL),
    },
    model_words=lambda unit, model: model.qualities | ({"infantry"} if "vehicle" not in model.qualities else set()),
    weapon_words=lambda weapon: weapon.qualities | {"gun" if weapon.range else "melee"},
    more_model_words=("infantry",),
    more_weapon_words=("gun", "melee"),
    model_qualities=(VEHICLE,),
    requalify=of_field("qualities", directly),
)

STATS: Mapping[str, Lever] = {
    "shots": Lever("each model's shots, unless it has none", {"shots": _shots}, True, ("rate",)),
    "attacks": Lever("each model's blows in melee, unless it has none", {"blows": _shots}, True),
    "range": Lever("a gun's range", {"gun_range": _range}, True),
    "ap": Lever("a hit's AP", {"piercing": of_field("ap", _LEVEL)}, True),
    "massive": Lever("a hit's Massive", {"piercing": of_field("massive", _LEVEL)}, True),
    "toughness": Lever("Toughness against a hit", {"protection": of_field("toughness", _LEVEL)}, True, ("t",)),
    "armor": Lever("Armor against a hit", {"protection": of_field("armor", _LEVEL)}, True, ("armour",)),
    "move": Lever("Move, for moves and charges alike", {"stats": of_field("move", inches())}, also=("m",)),
    "charge-range": Lever("how far a charge may go", {"charge_range": inches()}),
    **{
        name: Lever(LISTS.model_stats[name].meaning, {"stats": of_field(name, _NEEDED)})
        for name in ("shoot", "melee", "nerve")
    },
}

ACTIONS: Mapping[str, Lever] = {
    "moving": Lever("moving in the Movement phase", {"may_move": directly}),
    "shooting": Lever(
        "firing, once in a player turn; permitted, even from a melee",
        {"may_fire": directly, "may_fire_at": only_forbidding, "shots": _if_allowed},
        True,
        ("firing",),
    ),
    "shooting-into-melee": Lever("firing at a unit that is in melee", {"may_fire_into_melee": directly}, True),
    "pre-assault-shooting": Lever("firing before a charge", {"may_fire_pre_assault": directly}),
    "charging": Lever("charging; permitted, even if suppressed or after firing", {"may_charge": directly}),
    "fighting": Lever("striking in melee", {"blows": _if_allowed}, True),
    "lying-down": Lever("lying down in place of firing", {"may_lie_down": directly}),
    "cover": Lever("having the penalty for cover against a shot", {"has_cover": directly}, True),
    "nerve-tests": Lever("testing Nerve for a phase's hits", {"tests_nerve": only_forbidding}),
    "suppression": Lever("being suppressed", {"may_be_suppressed": directly}),
}

MOMENTS: Mapping[str, Moment] = {
    "unit moves": Moment("its turn has come to move or to stay", MOVES),
    "unit shoots": Moment("it has been ordered to fire, and no die is thrown yet", SHOOTS),
    "unit is shot at": Moment("the same, for the target", SHOOTS, of_target=True),
    "weapon fires": Moment("once for each kind of gun that a unit fires, when its shots are counted", WEAPON_FIRES),
    "unit charges": Moment("it has declared a charge", CHARGES),
    "unit is charged": Moment("the same, for the target", CHARGES, of_target=True),
    "unit fights": Moment("it is about to strike, once for each foe", FIGHTS),
    "unit is attacked in melee": Moment("the same, for the foe", FIGHTS, of_target=True),
}
