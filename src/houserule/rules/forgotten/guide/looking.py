"""What a model sees and could attack, from where it stands or would stand."""

from collections.abc import Iterator
from math import inf

from houserule.engine.guide import Outlook, Sighting
from houserule.engine.rolls import least_face
from houserule.rules.common.field_guide import rings
from houserule.rules.forgotten import attack, missions, rolls, subjects, targeting
from houserule.rules.forgotten.heights import fall_attack
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.paces import MovePlan
from houserule.rules.forgotten.shooting import Cover
from houserule.rules.forgotten.sight import ALL_ROUND, NO_SENSE, detects, spotters
from houserule.rules.forgotten.state import HOLDING, NORMAL, Model
from houserule.rules.forgotten.stats import physique_test, reach_of
from houserule.rules.forgotten.subjects import FIRE, Attack, Stance, Wielding
from houserule.table.station import Line, Pose

_GLOOMS = {"dim": "in low visibility", "dark": "in darkness"}


def from_there(game: Battle, stances: list[Stance], poses: list[Pose]) -> Outlook:
    """They are put there on a copy of the station, since a model takes its light with it."""
    state = game.state
    station, paces = state.station, [stance.model.pace for stance in stances]
    try:
        state.board = station.copy()
        for stance, pose in zip(stances, poses, strict=True):
            state.board.place(stance.model.id, pose)
            stance.model.pace = stance.pace
        return outlook_of(game, stances)
    finally:
        state.board = station
        for stance, pace in zip(stances, paces, strict=True):
            stance.model.pace = pace


def after_move(game: Battle, plan: MovePlan, path: list[Pose]) -> Outlook:
    stance = Stance(plan.model, plan.pace_along(path), plan.held)
    seen = from_there(game, [stance], path[-1:])
    return seen._replace(notes=(*_on_the_way(game, plan, stance, path), *seen.notes))


def outlook_of(game: Battle, stances: list[Stance]) -> Outlook:
    """Each enemy unit is given as the best placed of these models has it."""
    state, models = game.state, [stance.model for stance in stances]
    enemies = [enemy for enemy in state.sides[1 - models[0].side] if state.station.is_placed(enemy.id)]
    ranges = [
        (weapon.name, reach_of(game, Wielding(stance.model, weapon, stance.pace, stance.held)))
        for stance in stances
        for weapon in stance.model.weapons
        if weapon.kind != "melee"
    ]
    if enemies:
        ranges += _sight(game, models[0], enemies[0])
    looks = [sighting for stance in stances for sighting in _sightings(game, stance, enemies)]
    best: dict[int, Sighting] = {}
    for sighting in sorted(looks, key=lambda each: (not each.in_range, not each.is_seen, each.inches)):
        best.setdefault(sighting.unit, sighting)
    notes = [list(_where(game, model, enemies)) for model in models]
    shared = [note for note in notes[0] if all(note in each for each in notes)]
    return Outlook(tuple(rings(ranges)), tuple(best.values()), tuple(shared))


def _sight(game: Battle, model: Model, enemy: Model) -> list[tuple[str, float]]:
    """How far it sees one who moves in the open and is not lit, and how far it senses one."""
    light = game.state.station.light
    unlit = subjects.Sighting(model, enemy, light, False, False, False, False, NORMAL, False)
    sees, senses = game.ask.detection_range(unlit, inf), game.ask.senses_within(subjects.Pair(model, enemy), NO_SENSE)
    return [(f"Sight {_GLOOMS.get(light, '')}".strip(), sees)] * (sees < inf) + [("Senses", senses)] * (senses > 0)


def _sightings(game: Battle, stance: Stance, enemies: list[Model]) -> Iterator[Sighting]:
    model, station = stance.model, game.state.station
    aims = targeting.aims(game, stance) if enemies else []
    for enemy in enemies:
        line = station.line_between(model.id, enemy.id)
        is_seen, offered = detects(game, model, enemy, line), [aim for aim in aims if aim.target is enemy]
        cover, note = "", enemy.name if is_seen else _why_unseen(game, model, line)
        if is_seen and line.is_clear:
            seen = targeting.situation(game, stance, enemy, line)
            shot = Attack(model, enemy, model.weapons[0], FIRE, 1, seen)
            if Cover in game.rules and game.ask.has_cover(shot, seen.in_cover and not seen.from_behind):
                cover = f"in cover, {game.rules[Cover].modifier:+d} to hit"
            if guns := [aim.weapon for aim in offered if aim.way == FIRE]:
                note += f", {to_hit(game, shot._replace(weapon=guns[0]))}"
            note += ", unaware" * seen.unseen
        yield Sighting(enemy.unit, round(line.distance, 1), is_seen, bool(offered), cover, note)


def to_hit(game: Battle, shot: Attack) -> str:
    needs = least_face(attack.hit_roll(game, shot))
    return f"{needs}+ to hit" if needs else "cannot hit"


def _why_unseen(game: Battle, model: Model, line: Line) -> str:
    if not line.is_clear:
        return "no line of sight"
    if 2 * line.off_facing > game.ask.vision_arc(model, ALL_ROUND):
        return "outside the arc of vision"
    if game.state.station.light != "lit" and not line.is_lit:
        return f"too far to see {_GLOOMS[game.state.station.light]}"
    return "hidden by fog" if line.crosses_fog else "lying low"


def _where(game: Battle, model: Model, enemies: list[Model]) -> Iterator[str]:
    station = game.state.station
    pose = station.pose(model.id)
    if z := round(pose[2], 1):
        yield f'{abs(z):g}" {"above" if z > 0 else "below"} the deck'
    if station.light != "lit":
        yield "in the light" if station.is_lit(pose) or model.is_shining else _GLOOMS[station.light]
    if station.is_in_fog(pose):
        yield "in fog"
    if station.cover_near(pose) <= game.rules[Cover].within:
        yield "beside cover"
    prize = missions.objective(game)
    if prize and station.distances(prize, [model.id])[0] <= game.rules[missions.Missions].objective_radius:
        yield "at the objective"
    if game.ask.is_out_of_contact(model, False):
        yield "out of contact with its team"
    watchers = spotters(game, enemies, model)
    for unit in dict.fromkeys(watcher.unit for watcher in watchers):
        is_ready = any(HOLDING in watcher.statuses for watcher in watchers if watcher.unit == unit)
        yield f"seen by {game.state.unit_names[unit]}{', who are holding' * is_ready}"


def _on_the_way(game: Battle, plan: MovePlan, stance: Stance, path: list[Pose]) -> Iterator[str]:
    station, model, limits = game.state.station, plan.model, plan.limits
    # The page measures along the deck.
    goes_up = any(leg.kind in ("ladder", "climb") for leg in station.legs(path))
    yield pace_in_words(stance.pace) + f', {station.length(path):.1f}" in all' * goes_up
    if not game.ask.may_attack(stance, True):
        yield "cannot attack"
    elif not game.ask.may_fire(stance, True):
        yield "cannot fire"
    tests = {
        "climb": (rolls.CLIMB, 0.0),
        "drop": (rolls.DROP, limits.free_drop),
        "jump": (rolls.JUMP, limits.free_jump),
    }
    for leg in station.legs(path):
        size = round(leg.size, 1)
        if leg.kind == "ladder":
            yield f'a {size:g}" ladder'
        elif leg.kind == "drop" and leg.size > limits.drop:
            yield f'a {size:g}" fall{", which may hurt" * bool(fall_attack(game, model, leg.size))}'
        elif leg.kind in tests:
            roll, free = tests[leg.kind]
            test = f": Physique test, {attack.face_needed(physique_test(game, roll, model))}+" * (leg.size > free)
            yield f'a {size:g}" {leg.kind}{test}'


def pace_in_words(pace: str) -> str:
    return {"cautious": "cautiously", "normal": "at a normal pace", "sprint": "sprinting"}.get(pace, pace)
