"""What the tests of vehicles, and of the patches over them, have in common."""

from houserule.bots.players import StandardBot
from houserule.rules.fifth.attack import Attack, Progress
from houserule.rules.fifth.shooting import shoot
from houserule.rules.fifth.subjects import Damage, Situation, Strike, Trip
from houserule.rules.fifth.tabletop.movement import count_as_moved
from houserule.rules.fifth.turns import _begin_player_turn, _end_player_turn
from tests.odds.endings import exact_outcomes
from tests.rules.fifth.skirmish import gun, trooper, unit

STANDARD = StandardBot().decide


def squad(name, count, *kit, **stats):
    """Identical troopers. `points` and `role` are the unit's."""
    more = {key: stats.pop(key) for key in ("points", "role") if key in stats}
    return unit(name, [trooper(*kit, **stats)] * count, **more)


def cannon(*qualities, S=9, AP=2, **more):
    return gun("Cannon", *qualities, S=S, AP=AP, **{"range": 48} | more)


def move(game, mover):
    return game.ask.take_move(mover)


def straight(game, name, inches):
    """The answer to a move that takes every model so far up the table."""
    return [[[x, y + inches, z, facing]] for x, y, z, facing in game.poses(name)]


def advance(game, name, inches, answers=None, **dice):
    """Moves a squad up the table, and gives how far its first model went."""
    before, paths = game.poses(name)[0][1], iter([straight(game, name, inches)])
    game.run(move, name, answers={"move": lambda decision: next(paths, 0)} | (answers or {}), **dice)
    return round(game.poses(name)[0][1] - before, 1) if game[name].models else None


def pace_of(game, name, kind):
    return next(pace for pace in game.game.ask.paces(game[name], ()) if pace.kind == kind)


def has_moved(game, name, kind, inches=None):
    pace = pace_of(game, name, kind)
    game.run(count_as_moved, Trip(game[name], pace, inches or pace.inches))
    return game


def damage(game, name, result, by, melee=False, **dice):
    """Puts a result of the damage table on a unit's first vehicle."""
    suffered = Damage(game[name].models[0], result, game[by], melee)
    game.run(lambda battle: battle.ask.suffer_damage(suffered), **dice)


def results(game):
    return [event.result for event in game.events("vehicle-damaged")]


def board(game, passengers, transport):
    game.state.board(game[passengers], game[transport])
    return game


def needed(game, roll):
    """What each making of a roll needed, after modifiers."""
    return [event.needs for event in game.rolled(roll)]


def offered(game, topic):
    return {option.kind for decision in game.asked if decision.topic == topic for option in decision.options}


def one_hit(game, attacker, target, inches=0.0):
    """The strike of one automatic hit with a squad's first gun."""
    models = game[attacker].models[:1]
    weapon = models[0].profile.guns[0].modes[0]
    strength, ap = weapon.strength.plus, weapon.ap.plus
    strike = Strike(game[attacker], models, weapon, game[target], 1, strength, ap, inches, automatic=True)
    return Attack(Situation("shooting", game[target], [strike], game[target].groups))


def chance_that(game, stages, holds):
    return sum(chance for end, chance in exact_outcomes(game.game, stages, Progress()).items() if holds(end))


def save_against_a_shot(game, attacker, target):
    """What a target's save needs against a hit that wounds or penetrates, or None if it has none."""
    harm = {"penetration": [6]} if game[target].is_vehicle else {"wound": [6]}
    game.run(shoot, attacker, target, hit=[6], loose=True, **harm)
    return next(iter(needed(game, "save")), None)


def end_turn(game, answers=None):
    """Lets the statuses of this player turn run out, and begins the next. It needs a table."""
    game.run(_end_player_turn)
    game.run(_begin_player_turn, answers=answers)
