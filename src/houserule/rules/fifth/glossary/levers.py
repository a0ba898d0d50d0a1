"""The stats that a house rule can change in play, and what it can permit or forbid."""

from houserule.engine.glossary import Alter, Change, Lever, directly
from houserule.rules.fifth.glossary.profiles import LONGEST_RANGE, MOST_SHOTS, MOST_STAT, changed_ap, with_blast, within
from houserule.rules.fifth.profiles import NO_SAVE
from houserule.rules.fifth.saves import BEST_SAVE
from houserule.rules.fifth.subjects import Pace

LONGEST_MOVE = 72.0


def _between(least: float, most: float) -> Alter:
    return lambda usual, change: within(change(usual), least, most)


def _strength(usual: int, change: Change) -> int:
    """A weapon with no Strength, such as a sniper rifle, gains none."""
    return usual and within(change(usual), 1, MOST_STAT)


def _pace(usual: Pace, change: Change) -> Pace:
    return usual._replace(inches=within(change(float(usual.inches)), 0, LONGEST_MOVE))


def _paces(usual: tuple[Pace, ...], change: Change) -> tuple[Pace, ...]:
    return tuple([_pace(pace, change) for pace in usual])


def _save_allowed(usual: int, change: Change) -> int:
    return usual if change(usual < NO_SAVE) else NO_SAVE


def _only_forbidding(usual: bool, change: Change) -> bool:
    return usual and change(usual)


def _negated(usual: bool, change: Change) -> bool:
    return not change(not usual)


_STAT, _SAVE = _between(1, MOST_STAT), _between(BEST_SAVE, NO_SAVE)

STATS = {
    "shots": Lever("Of each model, after rapid fire has doubled them.", {"shots": _between(0, MOST_SHOTS)}, True),
    "range": Lever(
        "Of a weapon, in inches. Templates keep theirs.", {"weapon_range": _between(1, LONGEST_RANGE)}, True
    ),
    "attacks": Lever("Of each model in melee, after bonuses.", {"attacks": _between(0, MOST_SHOTS)}, True, ("a",)),
    "strength": Lever("Of a shot or a blow, after any doubling.", {"strength": _strength}, True, ("s",)),
    "ap": Lever('Lower is better, and "-" is 7.', {"ap": changed_ap}, True),
    "damage": Lever("The wounds that one unsaved wound costs a model.", {"wounds_lost": _STAT}, True),
    "ballistic-skill": Lever("Ballistic Skill.", {"ballistic_skill": _between(0, MOST_STAT)}, True, ("bs",)),
    "weapon-skill": Lever("Weapon Skill, to hit and to be hit.", {"weapon_skill": _STAT}, also=("ws",)),
    "initiative": Lever("When its blows land.", {"initiative": _STAT}, True, ("i",)),
    "toughness": Lever("To be wounded. Instant death ignores the change.", {"toughness_against": _STAT}, True, ("t",)),
    "armour": Lever("A vehicle's armour on the facing that is struck.", {"armour": _between(1, 20)}, True, ("av",)),
    "armour-save": Lever("3 for 3+, and 7 for none.", {"armour_save": _SAVE}, True, ("save", "sv")),
    "invulnerable-save": Lever("5 for 5+, and 7 for none.", {"invulnerable_save": _SAVE}, True, ("invulnerable",)),
    "cover-save": Lever("4 for 4+, and 7 for none.", {"cover_save": _SAVE}, True),
    "leadership": Lever("The unit's, for its tests.", {"leadership": _between(2, MOST_STAT)}, also=("ld",)),
    "move": Lever("In inches, at each of its speeds.", {"paces": _paces}, also=("m", "movement")),
    "charge-range": Lever("How far it assaults, in inches.", {"charge_pace": _pace}, also=("assault-range",)),
}
ACTIONS = {
    "moving": Lever("In the Movement phase. It can only be forbidden.", {"may_move": _only_forbidding}),
    "running": Lever("Permitting it lets bikes run.", {"may_run": directly}),
    "shooting": Lever(
        "By a unit, or by one weapon at one target. Permitting it lets a pinned or hurrying unit fire.",
        {"may_shoot": directly, "may_fire": directly},
        True,
    ),
    "firing-on-the-move": Lever(
        "A weapon fires as if its bearer had stood still.", {"fires_as_if_still": directly}, True
    ),
    "shooting-into-melee": Lever("At an enemy that is locked in melee.", {"shoots_into_melee": directly}, True),
    "shooting-while-engaged": Lever(
        "By a unit in melee, at those that it is fighting.", {"shoots_from_melee": directly}
    ),
    "charging": Lever(
        "Permitting it lifts the bars of running, shooting and arriving, but not that of being pinned or broken.",
        {"is_free_to_charge": directly, "may_charge_at": directly},
        True,
        ("assaulting",),
    ),
    "charging-after-running": Lever("As with Fleet.", {"charges_after_running": directly}),
    "charging-after-shooting": Lever("With a rapid fire or heavy weapon.", {"bars_assault": _negated}, True),
    "charging-after-deep-strike": Lever("In the turn that it lands.", {"charges_after_deep_strike": directly}),
    "passengers-charging": Lever("Out of this transport, after it has moved.", {"lets_passengers_charge": directly}),
    "going-to-ground": Lever("By choice. Pinning still works.", {"may_go_to_ground": directly}),
    "scoring": Lever("Holding objectives.", {"is_scoring": directly}),
    "cover-saves": Lever("They can only be forbidden.", {"cover_save": _save_allowed}, True),
    "armour-saves": Lever(
        "Permitting them works against power weapons, but not AP.", {"allows_armour": directly}, True
    ),
    "invulnerable-saves": Lever("They can only be forbidden.", {"invulnerable_save": _save_allowed}, True),
    "instant-death": Lever("A wound of this attack kills outright.", {"is_overwhelming": directly}, True),
}
WEAPON_QUALITIES = Lever(
    "Those of a weapon as it is used.", {"weapon_qualities": lambda usual, change: with_blast(change(usual))}, True
)
