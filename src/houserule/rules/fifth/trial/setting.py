"""The game in which two SPECs meet, with the circumstances that they state."""

from typing import Any, NamedTuple

from houserule.engine.adding import sum
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.engine.specs import Side, circumstance
from houserule.rules.common import stating
from houserule.rules.common.stating import either_says, number
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import NO_SAVE, Weapon
from houserule.rules.fifth.saves import Cover
from houserule.rules.fifth.shots import reach_of
from houserule.rules.fifth.space import Splash
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.stated import Stated, StatedSpace
from houserule.rules.fifth.trial import units
from houserule.rules.fifth.vehicles import VehicleSpeed

USUAL_RANGE = 12.0
USUALLY_UNDER = 3

_FACINGS = ("front", "side", "rear")
_PASSED = (rolls.HIT.name, rolls.MELEE_HIT.name), (rolls.WOUND.name,)


class Setting(NamedTuple):
    game: Battle
    attacker: Unit
    target: Unit
    melee: bool
    charges: bool
    assumed: list[str]


class TrialSpace(StatedSpace):
    """It remembers an explosion, which catches nobody."""

    has_exploded = False

    def save(self) -> dict[str, Any]:
        return {"has_exploded": self.has_exploded}

    def load(self, saved: dict[str, Any]) -> None:
        self.has_exploded = saved["has_exploded"]

    def explosion(self, model: Model) -> list[Splash]:
        self.has_exploded = self.has_exploded or model.unit.side == 1
        return []


def guns_of(unit: Unit) -> list[Weapon]:
    return [weapon for profile in unit.groups for gun in profile.guns for weapon in gun.modes]


def has_markers(unit: Unit) -> bool:
    return any(not weapon.qualities.isdisjoint((q.BLAST, q.TEMPLATE)) for weapon in guns_of(unit))


def set_up(rules: Rulebook, attacker: Side, target: Side) -> Setting:
    sides, assumed = (attacker, target), list[str]()
    charges = bool(attacker.qualities(("charging", st.CHARGED)))
    melee = stating.is_melee(attacker, target, charges)
    distance = circumstance(sides, "range", stating.inches)
    handfuls: dict[str, stating.Handful] = {}
    if attacker.unit:
        ours = units.listed_squad(attacker)
    else:
        stated_unit, handfuls = units.attackers(rules, attacker, melee, distance)
        ours = [stated_unit]
    theirs = units.listed_squad(target) if target.unit else [units.targets(rules, target, melee)]
    armies = stating.army_of(attacker, "fifth", ours), stating.army_of(target, "fifth", theirs)
    game = stating.StatedGame(rules, Setup(armies, stated=True))
    game.passed = {name: sum(_PASSED[: each.sure], ()) for name, each in handfuls.items() if each.sure}

    state = game.state
    state.space = TrialSpace(game)
    is_night = either_says(sides, "night")
    state.turn = 1 if is_night else stating.turn_of(sides, assumed, rules)
    state.tick, state.first = 2 * state.turn - 1, 0
    state.agenda.phase = "combats" if melee else "shooting"
    state.deployment = "dawn-of-war" if is_night else "pitched-battle"
    for side, (lead, *characters) in zip(sides, state.armies, strict=True):
        lead.where = "field"
        for character in characters:
            state.join(character, lead)
        _state_of(game, side, lead)
    us, them = state.armies[0][0], state.armies[1][0]
    if charges and any(each.is_total for each in handfuls.values()):
        state.mark(us, st.CHARGE_BLUNTED)
        assumed.append("The total of attacks has the bonus for charging in it already.")
    assumed += stating.on_totals(rules, handfuls, guns_of(us))
    setting = Setting(game, us, them, melee, charges, assumed)
    state.space.stated = _melee(setting, sides) if melee else _shooting(setting, sides, distance)
    return setting


def _state_of(game: Battle, side: Side, unit: Unit) -> None:
    statuses = stating.statuses_of(game.rules, side)
    for status in statuses:
        for bearer in unit.squad if status in (st.SHAKEN, st.STUNNED, st.DAZED) else (unit,):
            bearer.statuses.grant(status, game.state.tick + 1)
    if unit.is_vehicle:
        speeds = game.rules[VehicleSpeed]
        speed = side.given("speed", stating.inches)
        if speed is None:
            speed = speeds.combat * (st.MOVED in statuses)
            if speed:
                side.assume(f"speed={speed:g}")
        unit.speed, unit.band = speed, sum([speed > limit for limit in (0, speeds.combat, speeds.cruising)])
        if speed:
            game.state.mark(unit, st.MOVED)


def _melee(setting: Setting, sides: tuple[Side, Side]) -> Stated:
    setting.assumed.append("Every model fights, with the weapon that promises most.")
    if not setting.charges:
        setting.assumed.append("Nobody has charged.")
    if setting.target.is_hull:
        if not setting.target.speed:
            setting.assumed.append("The vehicle has not moved.")
    elif not any(profile.attacks.mean for profile in setting.target.groups):
        setting.assumed.append("The target has no A, so it does not strike back.")
    return Stated(0.0, through_terrain=either_says(sides, "through-cover"))


def _shooting(setting: Setting, sides: tuple[Side, Side], distance: float | None) -> Stated:
    game, us, them, _, _, assumed = setting
    attacker, target = sides
    # Stats are at their longest range, where the shots are the total that was given.
    shortest = min(map(reach_of, guns_of(us)), default=USUAL_RANGE)
    if either_says(sides, "half-range") and distance is None:
        distance = shortest / 2
    wanted = (USUAL_RANGE if attacker.unit else shortest) if distance is None else distance
    fixed = game.ask.stated_range(None, wanted)
    if distance is None or fixed != distance:
        assumed.append(f'The range is {fixed:g}".')
    if st.MOVED not in us.statuses:
        assumed.append("The attacker has not moved.")

    cover = circumstance(sides, "cover", stating.roll_or_never)
    if either_says(sides, "cover") and cover is None:
        cover = game.rules[Cover].usual_cover
        target.assume(f"cover={cover}+")
    covered = target.given("covered", number(0, len(them.squad)))
    if cover is None:
        if covered:
            raise target.refuse("say what cover those models have, as in cover=4+.")
        assumed.append("The target is in the open.")

    facing = circumstance(sides, "facing", stating.one_of("facing", _FACINGS))
    if facing is None and any(len(set(profile.armour or ())) > 1 for profile in them.groups):
        assumed.append("The shots strike its front.")
    under = circumstance(sides, "under", number(0, stating.MOST_MODELS))
    if has_markers(us):
        assumed.append(
            game.ask.stated_markers(None, _markers(min(USUALLY_UNDER if under is None else under, len(them.squad))))
        )
    if attacker.unit:
        assumed.append("Every model has the same range and sight, and fires its strongest weapon.")
    if not them.is_big:
        assumed.append("The target does not choose to go to ground.")
    return Stated(
        fixed,
        cover or NO_SAVE,
        covered,
        not either_says(sides, "unseen"),
        _FACINGS.index(facing or "front"),
        either_says(sides, "glimpsed"),
        USUALLY_UNDER if under is None else under,
    )


def _markers(under: int) -> str:
    return f"A marker covers {under} model{'s' * (under != 1)} (under={under}). A blast that scatters hits nobody."
