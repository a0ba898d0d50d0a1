"""Prospects for the decisions of shooting and assault, in any space."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from math import sqrt

from houserule.engine.adding import sum
from houserule.engine.cues import SLAIN, Forecast
from houserule.engine.prospects import Odds, Prospect
from houserule.rules.common import reach
from houserule.rules.common.groups import by_profile
from houserule.rules.common.mission_stakes import Stakes
from houserule.rules.common.reach import Threat
from houserule.rules.fifth import cues, rolls
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.appraisal import TURN_WORTH, Appraisal, accuracy, hit_worth, worth_as_target
from houserule.rules.fifth.arcs import can_work_its_guns, has_fixed_guns, share_that_bears
from houserule.rules.fifth.attack import hit_roll
from houserule.rules.fifth.close_appraisal import appraisal_of, hits_of, is_acting
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.profiles import NO_SAVE, Profile
from houserule.rules.fifth.salvos import Salvo, cover_of
from houserule.rules.fifth.shots import USUAL_COVER, as_fired, is_marker, listed_shots, mean_strike, shots_of
from houserule.rules.fifth.space import Sighting
from houserule.rules.fifth.state import CRUISING_SPEED, Model, Unit
from houserule.rules.fifth.subjects import Encounter, Gunner, Strike
from houserule.rules.fifth.turns import sure_turns

KILL_POINT_WORTH = 0.05
"""Of an army's points."""
RIDE_STOPPED = 0.4
"""Of their worth: what it costs passengers to lose their transport."""
CHARGE_BLUNTED = 0.3
MIDDLING_RANGE = 15.0
_SHIELDED = frozenset((st.GONE_TO_GROUND, st.OBSCURED, st.TURBO_BOOSTING))


def threat(game: Battle, odds: Odds, unit: Unit) -> Threat:
    """A squad as it now stands, against the enemy army."""
    sketch: Threat | None = unit.sketch
    if sketch is not None and not (game.rules.has_circumstances and is_acting(game, unit)):
        return sketch
    ours = appraisal_of(game, odds, unit)
    if sketch is None or unit.sketched_from is not ours:
        unit.sketched_from = ours
        kits = [(ours.kits[profile], count) for profile, count in kits_of(unit, unit.groups)]
        sketch = unit.sketch = Threat(ours.curves, ours.rows, kits)
        sketch.row = sum([3 if each.is_vehicle else 1 for each in game.state.armies[unit.side][: unit.index]])
        sketch.worth = worth_as_target(unit)
        sketch.scores = any(game.ask.is_scoring(member, False) for member in unit.members)
        sketch.depth = sqrt(len(unit.squad) - 1)
        sketch.speed, sketch.sure_charge, sketch.longest_charge = min(
            [ours.mobility[member.index] for member in unit.members]
        )
        if unit.models[0].immobilised:
            sketch.speed, sketch.longest_charge = 0.5, 0.0
    return sketch


def _threat_to(game: Battle, odds: Odds, unit: Unit, enemy: Unit) -> Threat:
    """As much of a squad as there is room to bring against one enemy. Its `threat` must be up to date."""
    whole, rank = unit.sketch or threat(game, odds, unit), game.state.space.front_rank(unit, enemy)
    if rank is None:
        return whole
    if not unit.rank_sketch or unit.rank_sketch[0] is not whole or unit.rank_sketch[1] is not rank:
        ours, kits = unit.sketched_from, tuple(kits_of(unit, by_profile(rank)))
        unit.rank_sketch = whole, rank, _rank_threat(ours, kits, whole.row, whole.worth, whole.longest_charge)
    sketch: Threat = unit.rank_sketch[2]
    return sketch


@lru_cache(maxsize=512)
def _rank_threat(
    ours: Appraisal, kits: tuple[tuple[Profile, float], ...], row: int, worth: float, charge: float
) -> Threat:
    sketch = Threat(ours.curves, ours.rows, [(ours.kits[profile], count) for profile, count in kits])
    sketch.row, sketch.worth, sketch.longest_charge = row, worth, charge
    return sketch


def kits_of(unit: Unit, groups: dict[Profile, list[Model]]) -> list[tuple[Profile, float]]:
    """How many of each kind of model there are. A vehicle that has lost weapons counts for less than one."""
    if not unit.is_vehicle:
        return [(profile, float(len(models))) for profile, models in groups.items()]
    return [
        (profile, 1 - len(model.lost_guns) / (len(profile.guns) + 0.5 + len(profile.melee)))
        for profile, models in groups.items()
        for model in models
    ]


def way_moved(unit: Unit) -> int:
    if unit.band >= CRUISING_SPEED:
        return reach.HURRIED
    return reach.MOVED if st.MOVED in unit.statuses or (unit.transport and unit.transport.band) else reach.STILL


def turn_worth(game: Battle, unit: Unit) -> float:
    """What it costs a squad to lose its next turn."""
    return TURN_WORTH * unit.worth


def fighting_range(game: Battle, odds: Odds, unit: Unit) -> float:
    """The furthest from the enemy at which a squad, or the one inside it, does most of the harm that it can do."""
    return threat(game, odds, unit.passengers or unit).fighting_range()


def cover_worth(game: Battle, odds: Odds, unit: Unit) -> float:
    """The share of the enemy army's fire at middling range that cover would spare a squad."""
    row = threat(game, odds, unit).row
    enemies = [
        threat(game, odds, each) for each in game.state.armies[1 - unit.side] if each.lead is each and each.squad
    ]
    clear, covered = (
        sum([enemy.fire(row, reach.STILL, look, MIDDLING_RANGE) for enemy in enemies])
        for look in (reach.CLEAR, reach.IN_COVER)
    )
    return 1 - covered / clear if clear else 0.0


def _harming(game: Battle, target: Unit, sketch: Threat, dealt: float) -> tuple[float, float]:
    """What it deals, and its progress.

    Damage near to a unit's whole worth is partly overkill, and counts for the mission only if it is decisive.
    """
    if not dealt:
        return 0.0, 0.0
    share = dealt / (dealt + sketch.worth * 0.6) if dealt > 0 else 0.0
    prize = game.state.space.importance(target) if share > 0.15 else 0.0
    if game.state.mission == "kill-points":
        prize += KILL_POINT_WORTH * game.setup.armies[target.side].points
    elif written := game.setup.written:
        prize += Stakes(game, written, sure_turns(game)).bounty(target.profile.points)
    deals = min(dealt, sketch.worth * share * 1.2)
    return 0.4 * deals if st.FALLING_BACK in target.statuses else deals, prize * share * share


def _urgency_of(target: Unit, sketch: Threat, gap: float) -> float:
    """What else comes of harming a squad now, as a share of the harm: a ride is stopped, or a charge is blunted."""
    if target.passengers and not target.models[0].immobilised:
        return RIDE_STOPPED * target.passengers.worth / max(1.0, sketch.worth)
    is_coming = sketch.longest_charge and gap < sketch.speed + sketch.longest_charge + 6
    return CHARGE_BLUNTED if is_coming and not target.is_vehicle else 0.0


def _charge_in_reach(game: Battle, odds: Odds, unit: Unit, target: Unit, gap: float) -> float:
    """What a charge at this target would be worth later in the turn."""
    own = unit.sketch or threat(game, odds, unit)
    if gap > own.longest_charge or unit.where != "field" or not game.ask.may_charge(unit, True):
        return 0.0
    gain = _threat_to(game, odds, unit, target).charge_gain(_threat_to(game, odds, target, unit))
    return gain * game.state.space.charge_chance(odds, unit, target) if gain > 0 else 0.0


def weigh_targets(game: Battle, odds: Odds, unit: Unit, targets: list[Unit], may_pivot: bool = False) -> list[Prospect]:
    """For holding fire, and then for each target. Shooting at one squad gives up a charge at any other.

    A vehicle that `may_pivot` is taken to bring all its guns to bear.
    """
    own, way = threat(game, odds, unit), way_moved(unit)
    firing = game.ask.firers_allowed(unit, len(unit.squad)) / len(unit.squad) if unit.transport else 1
    if unit.is_vehicle and targets and not can_work_its_guns(game, unit, targets[0]):
        firing = 0
    minds_arcs = not may_pivot and has_fixed_guns(unit)
    prospects = []
    for target, (gap, look, facing) in zip(targets, game.state.space.glances(unit, targets), strict=True):
        enemy = threat(game, odds, target)
        if look == reach.CLEAR and not _SHIELDED.isdisjoint(target.statuses):
            look = reach.IN_COVER
        dealt = _threat_to(game, odds, unit, target).fire(enemy.row + facing, way, look, gap)
        if look == reach.HIDDEN and not dealt:
            # It is a legal target, so somebody sees it.
            dealt = 0.4 * own.fire(enemy.row + facing, way, reach.IN_COVER, gap)
        if minds_arcs and dealt:
            dealt *= share_that_bears(game, unit, target, gap)
        deals, progress = _harming(game, target, enemy, dealt * sqrt(firing))
        later = deals * _urgency_of(target, enemy, gap) if deals else 0.0
        if gap <= own.longest_charge:
            deals += _charge_in_reach(game, odds, unit, target, gap)
        prospect = Prospect(deals, 0.0, progress, later, 0.0, 0.0, gap)
        if game.rules.foresees:
            each_model = max(1.0, enemy.worth / len(target.squad))
            encounter = Encounter(unit, target, False, NO_SAVE if look == reach.CLEAR else USUAL_COVER, gap)
            forecast = Forecast(
                odds,
                cues.SHOOTS,
                encounter,
                _Dice(partial(_rolls_to_hit, game, odds, encounter, gap), deals / each_model),
            )
            prospect = game.ask.foreseen(forecast, prospect)
        prospects.append(prospect)
    best_charge = 0.0
    if own.longest_charge and unit.where == "field":
        # A squad with nobody to shoot at may still have somebody to charge, and would give that up by running.
        others = [enemy for enemy in game.state.squads(1 - unit.side) if enemy.is_locked or not targets]
        for target in game.state.space.charge_targets(unit, others) if others else ():
            best_charge = max(best_charge, _charge_in_reach(game, odds, unit, target, 0.0))
    return [Prospect(best_charge, distance=1e5), *prospects]


class _Dice(Mapping[str, tuple[float, float]]):
    """A forecast's rolls. Those to hit are worked out only if a rule waits for them."""

    def __init__(self, to_hit: Callable[[], tuple[float, float]], slain: float) -> None:
        self._to_hit, self._slain = to_hit, slain

    def __getitem__(self, name: str) -> tuple[float, float]:
        if name == rolls.HIT.name:
            return self._to_hit()
        return {SLAIN: (self._slain, 1.0)}[name]

    def __contains__(self, name: object) -> bool:
        return name in (rolls.HIT.name, SLAIN)

    def __iter__(self) -> Iterator[str]:
        return iter((rolls.HIT.name, SLAIN))

    def __len__(self) -> int:
        return 2


def _rolls_to_hit(game: Battle, odds: Odds, encounter: Encounter, gap: float) -> tuple[float, float]:
    """How many a squad would make with its fastest-firing weapons, and the chance of each."""
    unit, target, _, cover, _ = encounter
    count = hits = 0.0
    for models in unit.groups.values():
        fired = []
        for _, listed in listed_shots(game, unit, models[0], target, gap, cover or NO_SAVE):
            if (shot := as_fired(game, listed)) and not is_marker(shot.weapon) and (bursts := game.ask.bursts(shot, 1)):
                fired.append((len(models) * shots_of(game, shot, bursts).mean, shot))
        fired.sort(key=lambda each: -each[0])
        for shots, shot in fired[: game.ask.guns_allowed(Gunner(unit, models[0]), 1)]:
            count += shots
            hits += shots * odds.chance(
                hit_roll(game, Strike(unit, models, shot.weapon, target, range=gap, cover=shot.cover))
            )
    return count, hits / count if count else 0.0


def weigh_salvos(
    game: Battle, odds: Odds, unit: Unit, target: Unit, sighting: Sighting, salvos: list[Salvo]
) -> list[Prospect]:
    threat(game, odds, unit)
    ours, row = unit.sketched_from, threat(game, odds, target).row
    charge = _charge_in_reach(game, odds, unit, target, min([salvo.lines[0][1].range for salvo in salvos]))
    if not charge and len(salvos) == 1 and not salvos[0].weapon.qualities and not game.rules.takes_cues:
        return [Prospect(1.0)]
    covered = not _SHIELDED.isdisjoint(target.statuses) or cover_of(game, target, sighting.saves) < NO_SAVE
    prospects = []
    for salvo in salvos:
        weapon, (model, aim, _) = salvo.weapon, salvo.lines[0]
        strike = Strike(unit, [model], weapon, target)
        strike.range = aim.range
        to_hit = hit_roll(game, strike)
        shots = salvo.bursts * accuracy(odds, weapon, to_hit)
        if salvo.listed:
            place = row + aim.facing * target.is_vehicle, way_moved(unit), covered, int(salvo.shot.range / reach.BAND)
            deals = len(salvo.lines) * (
                ours.weapons.get((model.profile, weapon.name, *place)) or _now(game, odds, salvo)
            )
        else:
            deals = shots * ours.hit(
                model.profile, weapon, row + aim.facing * target.is_vehicle, covered, strike.is_close
            )
        risks = spends = 0.0
        if weapon.qualities:
            if to_hit.triggers and rolls.OVERHEATS in dict(to_hit.triggers).values():
                risks = salvo.bursts * model.unit.wound_points * (model.profile.save - 1) / 36
            spends = (
                0.35
                * model.unit.wound_points
                * len(salvo.lines)
                * (q.ONE_SHOT in weapon.qualities and not unit.is_vehicle)
            )
            if hits := shots * game.ask.marker_hits_on_firer(strike, 0.0):
                deals, spends = min(deals, worth_as_target(target)), spends + _own_losses(game, odds, strike, hits)
        if charge and game.ask.bars_assault(salvo.shot, False):
            spends += charge * len(salvo.lines) / len(sighting.aims) if _all_bar(salvos) else charge
        prospect = Prospect(deals, risks, 0.0, 0.0, 0.0, spends)
        prospects.append(
            game.ask.foreseen(Forecast(odds, cues.FIRES, salvo.shot), prospect) if game.rules.takes_cues else prospect
        )
    return prospects


def _now(game: Battle, odds: Odds, salvo: Salvo) -> float:
    """What the furthest firer's shots are worth, where the appraisal has no figure for them."""
    _, aim, bursts = salvo.lines[-1]
    strike = mean_strike(game, salvo.shot, aim.facing)
    return hits_of(game, odds, salvo.shot, bursts, strike) * hit_worth(game, odds, strike)


def _own_losses(game: Battle, odds: Odds, aimed: Strike, hits: float) -> float:
    """What so many hits of a squad's own weapon take off it, or off the transport that it fires from."""
    unit, weapon = aimed.attacker, aimed.weapon
    victim, strength = unit.transport or unit, min(10, round(weapon.strength.mean))
    strike = Strike(unit, aimed.models, weapon, victim, 1, strength, round(weapon.ap.mean), aimed.range)
    return min(worth_as_target(victim), hits * hit_worth(game, odds, strike))


def _all_bar(salvos: list[Salvo]) -> bool:
    """Whether every weapon to hand forbids a charge, so that the charge is given up by all of them together."""
    return all(salvo.weapon.type not in ("assault", "pistol") for salvo in salvos)


def weigh_charge(game: Battle, odds: Odds, unit: Unit, target: Unit) -> Prospect:
    """For bots: what this charge is expected to bring."""
    threat(game, odds, unit)
    own, enemy, space = _threat_to(game, odds, unit, target), _threat_to(game, odds, target, unit), game.state.space
    gain = own.charge_gain(enemy)
    if target.is_locked:
        gain += 0.4 * enemy.blows(own, False)
    elif enemy.longest_charge:
        # Left alone it would charge next turn, with the extra attacks that this denies it.
        gain += 0.5 * max(0.0, enemy.blows(own, True) - enemy.blows(own, False)) * (enemy.charge_gain(own) > 0)
    progress = _harming(game, target, enemy, own.blows(enemy, True))[1] - 0.3 * space.importance(unit)
    distance = space.gap(unit.squad, target.squad)
    prospect = Prospect(gain, progress=progress, distance=distance, chance=space.charge_chance(odds, unit, target))
    if game.rules.takes_cues:
        return game.ask.foreseen(Forecast(odds, cues.CHARGES, Encounter(unit, target, True)), prospect)
    return prospect


def weigh_breaking_off(game: Battle, odds: Odds, unit: Unit) -> Prospect:
    """Leaving before its own turn wins a fresh charge. Leaving before the enemy's is for a fight that it is losing."""
    for squad in (unit, *unit.foes):
        threat(game, odds, squad)
    own = _threat_to(game, odds, unit, unit.foes[0])
    foes = [_threat_to(game, odds, foe, unit) for foe in unit.foes]
    dealt = max([own.blows(foe, False) for foe in foes])
    taken = sum([foe.blows(own, False) for foe in foes])
    if game.state.active != unit.side:
        return Prospect(later=1 + max([own.blows(foe, True) for foe in foes]) - dealt)
    return Prospect(deals=-dealt, risks=TURN_WORTH * own.worth - 1.5 * taken)
