"""Declaring a model's attack: whom it may strike and how, and what the map makes of that."""

from bisect import bisect_left
from typing import NamedTuple

from houserule.engine.adding import sum
from houserule.engine.cues import Forecast
from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.stages import resolve
from houserule.rules.common.house_rules import is_patched, weighing_up
from houserule.rules.forgotten import attack as resolving
from houserule.rules.forgotten import rolls
from houserule.rules.forgotten.appraisal import matchups, worth
from houserule.rules.forgotten.coherence import dares
from houserule.rules.forgotten.damage import damage_roll
from houserule.rules.forgotten.events import ModelAttacked, ShotOffered, tell
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.profiles import Weapon
from houserule.rules.forgotten.shooting import BlindFire, GrenadeScatter
from houserule.rules.forgotten.sight import ALL_ROUND, LightSources, detects, is_in_arc, is_in_cover, spotters
from houserule.rules.forgotten.state import DOWN, OUT, SHOWN, UNTIL_LIFTED, Model
from houserule.rules.forgotten.stats import quality_test, reach_of
from houserule.rules.forgotten.subjects import (
    AIM_TO_HARM,
    AIM_TO_HIT,
    BLIND_FIRE,
    CLOSE_QUARTERS,
    FIGHTS,
    FIRE,
    GRENADE,
    SHOOTS,
    WEAPON_FIRES,
    Attack,
    Exchange,
    Intent,
    Situation,
    Stance,
    Wielding,
)
from houserule.table.station import FAR, Line

_WORDING = {
    FIRE: ("shooting", "fires at"),
    AIM_TO_HIT: ("aimed-fire", "aims at"),
    AIM_TO_HARM: ("aimed-fire", "aims for a weak spot on"),
    BLIND_FIRE: ("blind-fire", "sprays"),
    GRENADE: ("grenades", "throws at"),
    CLOSE_QUARTERS: ("close-quarters", "strikes at"),
}
_HALF = 180
SPENT_GRENADE = 0.05
"""A rule of thumb: the share of a model's points that a grenade in hand is worth."""


class Aim(NamedTuple):
    """An attack that is on offer."""

    weapon: Weapon
    way: str
    target: Model
    line: Line


def situation(game: Battle, stance: Stance, target: Model, line: Line) -> Situation:
    """It is judged before the shot's own flash."""
    model, station = stance.model, game.state.station
    in_cover = is_in_cover(game, line)
    back = station.line_between(target.id, model.id)
    return Situation(
        line.distance,
        in_cover,
        in_cover and not is_in_arc(game, target, model, line.off_target_facing, _HALF),
        not detects(game, target, model, back),
        stance.pace,
        stance.held,
        target.harm == DOWN,
        game.ask.is_out_of_contact(target, False),
    )


def aims(game: Battle, stance: Stance) -> list[Aim]:
    """Every attack that a model could make from where it stands, on the nearest target first."""
    model, state, ask = stance.model, game.state, game.ask
    views = state.station.in_view(state.station.pose(model.id), [enemy.id for enemy in state.sides[1 - model.side]])
    if not views or not ask.may_attack(stance, True):
        return []
    may_fire, arms = ask.may_fire(stance, True), []
    with game.supposing:
        for weapon in model.weapons:
            wielding = Wielding(model, weapon, stance.pace, stance.held)
            if (may_fire or weapon.kind == "melee") and (reach := reach_of(game, wielding)) >= views[0][1].distance:
                arms.append((weapon, reach, ask.ways(wielding, ())))
    if is_patched(game.rules, "ways"):
        weighing_up(game, lambda: [ask.ways(Wielding(model, arm[0], stance.pace, stance.held), ()) for arm in arms])
    found = []
    for number, line in views if arms else ():
        target = state.models[number]
        is_seen = detects(game, model, target, line)
        for weapon, reach, ways in arms:
            for way in ways if line.distance <= reach else ():
                if _may_spray(game, model, target, line, is_seen) if way == BLIND_FIRE else is_seen:
                    found.append(Aim(weapon, way, target, line))
    if is_patched(game.rules, "may_fire_at"):
        # The way of firing is no part of the question.
        asked = {(aim.weapon.name, aim.target): aim for aim in found}
        barred = [pair for pair, aim in asked.items() if not _is_allowed(game, stance, aim)]
        return [aim for aim in found if (aim.weapon.name, aim.target) not in barred] if barred else found
    return found


def _intent(game: Battle, stance: Stance, aim: Aim) -> Intent:
    return Intent(stance, aim.weapon, aim.target, aim.line.distance, is_in_cover(game, aim.line))


def _is_allowed(game: Battle, stance: Stance, aim: Aim) -> bool:
    return aim.way == CLOSE_QUARTERS or game.ask.may_fire_at(_intent(game, stance, aim), True)


def _is_pointed_out(game: Battle, model: Model, target: Model, line: Line) -> bool:
    """Whether a target that the model does not see is ahead of it, and detected by a friend."""
    friends = [friend for friend in game.state.sides[model.side] if friend is not model]
    is_ahead = is_in_arc(game, model, target, line.off_facing, game.ask.vision_arc(model, ALL_ROUND))
    return is_ahead and bool(spotters(game, friends, target))


def _may_spray(game: Battle, model: Model, target: Model, line: Line, is_seen: bool) -> bool:
    return line.is_partly_hidden if is_seen else _is_pointed_out(game, model, target, line)


def _sprayed(game: Battle, stance: Stance, aim: Aim) -> list[Attack]:
    """The shots are dealt out evenly, from the point aimed at outwards, among those that the side has detected."""
    model, state, rule = stance.model, game.state, game.rules[BlindFire]
    station, wielding = state.station, Wielding(model, aim.weapon, stance.pace, stance.held)
    rate, reach = game.ask.rate(wielding, aim.weapon.rate), game.ask.reach(wielding, aim.weapon.range)
    radius = rule.wide_radius if rate >= rule.wide_rate else rule.radius
    others = [enemy for enemy in state.sides[1 - model.side] if enemy is not aim.target]
    numbers = [enemy.id for enemy in others]
    gaps, lines = (
        station.distances(station.pose(aim.target.id), numbers),
        station.lines(station.pose(model.id), numbers),
    )
    caught = [(aim.target, aim.line)]
    for gap, enemy, line in sorted(zip(gaps, others, lines, strict=True), key=lambda each: each[0]):
        is_exposed = gap <= radius and line.is_clear and line.distance <= reach
        if is_exposed and (detects(game, model, enemy, line) or _is_pointed_out(game, model, enemy, line)):
            caught.append((enemy, line))
    attacks = [
        resolving.declare(game, model, target, aim.weapon, BLIND_FIRE, situation(game, stance, target, line))
        for target, line in caught[:rate]
    ]
    each, spare = divmod(attacks[0].shots, len(attacks))
    return [attack._replace(shots=each + (place < spare)) for place, attack in enumerate(attacks)]


def declared(game: Battle, stance: Stance, aim: Aim) -> list[Attack]:
    if aim.way == BLIND_FIRE:
        return _sprayed(game, stance, aim)
    seen = situation(game, stance, aim.target, aim.line)
    return [resolving.declare(game, stance.model, aim.target, aim.weapon, aim.way, seen)]


def _rolls_of(game: Battle, odds: Odds, attack: Attack) -> dict[str, tuple[float, float]]:
    """How many rolls to hit and for damage an attack would make, and the chance of each."""
    to_hit = (resolving.throw_roll if attack.way == GRENADE else resolving.hit_roll)(game, attack)
    chance, shots = odds.chance(to_hit), 1 if attack.way == GRENADE else attack.shots
    return {to_hit.name: (shots, chance), rolls.DAMAGE.name: (shots * chance, odds.chance(damage_roll(game, attack)))}


def _foreseen(game: Battle, odds: Odds, stance: Stance, aim: Aim, prospect: Prospect) -> Prospect:
    intent = _intent(game, stance, aim)
    if aim.way == CLOSE_QUARTERS:
        return game.ask.foreseen(Forecast(odds, FIGHTS, intent), prospect)
    made = _rolls_of(game, odds, declared(game, stance, aim)[0]) if game.rules.reacts else {}
    prospect = game.ask.foreseen(Forecast(odds, WEAPON_FIRES, intent), prospect)
    return game.ask.foreseen(Forecast(odds, SHOOTS, intent, made), prospect)


def _weigh(game: Battle, odds: Odds, stance: Stance, offered: list[Aim], is_apart: bool) -> list[Prospect]:
    model, state = stance.model, game.state
    ours, station = matchups(game, odds)[model.id], state.station
    prospects, looks = [Prospect(distance=FAR)], dict[Model, dict[tuple[str, str], float]]()
    foreseen: dict[tuple[Weapon, Model], tuple[float, Prospect]] = {}
    daring = odds.chance(quality_test(game, rolls.COHERENCE, model.team)) if is_apart else 1.0
    for aim in offered:
        weapon, way, target, line = aim
        spends = 0.0
        # The tables know nothing of the target's own circumstances.
        if way == BLIND_FIRE or game.rules.has_circumstances:
            deals = sum([worth(game, odds, attack) for attack in declared(game, stance, aim)])
        else:
            if target not in looks:
                back = station.line_between(target.id, model.id)
                looks[target] = ours[target.id].ways[
                    bisect_left(ours[target.id].edges, line.distance),
                    *(stance.pace, stance.held, is_in_cover(game, line), line.off_target_facing > _HALF / 2),
                    *(not detects(game, target, model, back), target.harm == DOWN),
                ]
            deals = looks[target].get((weapon.name, way), 0.0)
        if way == GRENADE:
            caught = [state.models[number] for number in station.within(station.pose(target.id), weapon.blast)]
            share = deals / (target.profile.points or 1)
            deals = share * sum([each.profile.points * (-1.5 if each.side == model.side else 1) for each in caught])
            spends = SPENT_GRENADE * model.profile.points
        chance = 1.0 if target is offered[0].target else daring
        # A shot that can hardly hurt is not worth its flash.
        prospect = Prospect(deals, spends=spends + 0.01 * model.profile.points, distance=line.distance, chance=chance)
        if game.rules.foresees:
            # The cues are the same for each way of firing one weapon at one target, and only the rolls differ.
            plain, amended = foreseen.get((weapon, target), (0.0, prospect))
            if plain and not game.rules.reacts:
                prospect = amended._replace(deals=amended.deals * deals / plain)
            else:
                prospect = _foreseen(game, odds, stance, aim, prospect)
                foreseen[weapon, target] = deals, prospect
        prospects.append(prospect)
    return prospects


def choose_attack(game: Battle, stance: Stance, offered: list[Aim], is_apart: bool) -> Step[Aim | None]:
    """A model that is out of contact must test to attack any but the nearest of its targets."""
    model = stance.model
    if shot := next((aim for aim in offered if aim.way == FIRE), None):
        with game.supposing:
            plain = Attack(model, shot.target, shot.weapon, FIRE, 1, situation(game, stance, shot.target, shot.line))
            needs = resolving.face_needed(resolving.hit_roll(game, plain))
        game.emit(ShotOffered("shooting", needs))

    def put(choices: list[Aim], may_decline: bool) -> Choose[Aim | None]:
        options: list[Option[Aim | None]] = [Option("hold-fire", None, "Do not attack")] if may_decline else []
        options += [Option(aim.way, aim, f"{aim.weapon.name}: {aim.target.name}", True) for aim in choices]

        def foresee(odds: Odds) -> list[Prospect]:
            return _weigh(game, odds, stance, choices, is_apart)[0 if may_decline else 1 :]

        return Choose("activation", model.side, "attack", options, unit=model.unit, foresight=foresee, about=stance)

    chosen = yield from put(offered, True)
    nearest = offered[0].target
    if chosen and is_apart and chosen.target is not nearest and not dares(game, model, "pass over the nearest enemy"):
        return (yield from put([aim for aim in offered if aim.target is nearest], False))
    return chosen


def _announce(game: Battle, attack: Attack) -> None:
    attacker, target, seen = attack.attacker, attack.target, attack.situation
    rule, verb = _WORDING.get(attack.way, _WORDING[FIRE])
    remarks = [attack.weapon.name]
    if attack.way != CLOSE_QUARTERS:
        remarks.append(f'{seen.range:.1f}"')
    if seen.in_cover and attack.weapon.kind == "gun":
        remarks.append("behind its cover" if seen.from_behind else "in cover")
    if seen.unseen:
        remarks.append("unseen")
    about = attacker.unit, attacker.name, verb, target.unit, target.name
    game.emit(ModelAttacked(rule, *about, attack.way, tuple(remarks), seen.unseen))


def _goes_ahead(game: Battle, stance: Stance, aim: Aim) -> Step[bool]:
    """Cues an attack. It is lost if either model has fallen or been moved."""
    model, target, station = stance.model, aim.target, game.state.station
    poses, intent = (station.pose(model.id), station.pose(target.id)), _intent(game, stance, aim)
    for cue in (FIGHTS,) if aim.way == CLOSE_QUARTERS else (SHOOTS, WEAPON_FIRES):
        if (yield from game.cue(cue, intent)) or model.harm or target.harm == OUT:
            return False
        if poses != (station.pose(model.id), station.pose(target.id)) or aim.weapon not in model.weapons:
            return False
    return game.ask.may_attack(stance, True)


def carry_out(game: Battle, stance: Stance, aim: Aim) -> Step[None]:
    model = stance.model
    if (game.rules.takes_cues or game.rules.reacts) and not (yield from _goes_ahead(game, stance, aim)):
        return
    attacks = declared(game, stance, aim)
    exchanges: list[Exchange] = []
    for attack in attacks:
        _announce(game, attack)
        if aim.way == GRENADE:
            exchanges += yield from _lob(game, attack)
        else:
            exchanges.append((yield from resolve(game, resolving.stages(attack), resolving.opening(attack))))
    yield from resolving.apply(game, exchanges)
    if game.ask.flashes(Wielding(model, aim.weapon, stance.pace, stance.held), False) and not model.harm:
        model.statuses.grant(SHOWN, UNTIL_LIFTED)
        game.note(LightSources.id)


def _lob(game: Battle, attack: Attack) -> Step[list[Exchange]]:
    """Everyone in the blast takes a hit, friend or foe."""
    model, state, station = attack.attacker, game.state, game.state.station
    model.thrown.append(attack.weapon.name)
    model.restored()
    strays, burst = resolving.throw(game, resolving.opening(attack)).strays, station.pose(attack.target.id)
    if strays is None:
        return []
    if strays:
        bearing = 36 * game.roll(rolls.SCATTER_BEARING, attack, model.unit).total % 360
        burst = station.scatter(burst, bearing, strays)
        tell(game, GrenadeScatter.id, model, "throws wide")
    exchanges = []
    for victim in [state.models[number] for number in station.within(burst, attack.weapon.blast)]:
        tell(game, "grenades", victim, "is caught in the blast")
        is_apart = game.ask.is_out_of_contact(victim, False)
        seen = attack.situation._replace(target_is_down=victim.harm == DOWN, out_of_contact=is_apart)
        hit = Exchange(attack._replace(target=victim, situation=seen), victim.harm, 1)
        exchanges.append((yield from resolve(game, resolving.AFTER_HITS, hit)))
    return exchanges
