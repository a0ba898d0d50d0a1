"""Coming to a location: a new engagement, joining one, and being too wide for it."""

from houserule.engine.decisions import Choose, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import Roll
from houserule.engine.rules import Count, Rule, Sides, rule
from houserule.rules.common.actions import whether
from houserule.rules.common.events import Announced, Did
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import REAR, SIDE
from houserule.rules.fifth.vehicle_damage import working_weapons
from houserule.rules.hive import rolls
from houserule.rules.hive.duels import weigh_fight
from houserule.rules.hive.equipment import DrillsAndBarricades, has_drill
from houserule.rules.hive.events import Encountered, Jammed, Relocated
from houserule.rules.hive.lineup import NO_LIMIT, Lane, Lineup, Meeting
from houserule.rules.hive.locations import ATTACKER, Hive
from houserule.rules.hive.widths import ModelWidth, TooWide

KEEPING_THE_DRILL = 0.015
"""What a drill is worth unused, as a share of the army's points."""


@rule("engagement", needs="hive-setup")
class Engagement(Rule):
    """Enemies at one location are engaged. A D6 is the width: the most models of a side that can attack one way."""

    die: Sides = 6

    def width_roll(self, game: Battle, unit: Unit, usual: Roll) -> Roll:
        return usual.but(sides=self.die)


@rule("joining", needs="hive-setup")
class Joining(Rule):
    """A newcomer to an engagement is behind a friend on 1-3, on an enemy's flank on 4-5, and behind an enemy on 6."""

    behind_friend_up_to: Count = 3
    flank_up_to: Count = 5


def come_to(hive: Hive, rule_id: str, unit: Unit, location: int, how: str) -> Step[bool]:
    """Takes a squad to a location, and says whether it got in."""
    game, lineup = hive.game, hive.lineup_at(location)
    if lineup and unit in lineup.room:
        game.emit(Relocated(rule_id, unit.id, "finds no way out of", location))
        return False
    if is_barred(hive, unit, lineup):
        game.emit(Relocated(TooWide.id, unit.id, "is too wide to enter", location))
        game.state.mark(unit, st.CANNOT_RUN)
        return False
    game.emit(Relocated(rule_id, unit.id, how, location))
    enemies = [enemy for enemy in game.state.squads(1 - unit.side) if hive.at[enemy.id] == location]
    if enemies and not lineup:
        yield from _meet(hive, unit, enemies, location)
    else:
        hive.put(unit, location)
        if lineup:
            _join(hive, unit, lineup)
    return True


def is_barred(hive: Hive, unit: Unit, lineup: Lineup | None) -> bool:
    """Whether a squad has a model that is too wide for an engagement."""
    return lineup is not None and hive.widest(unit) > lineup.width and TooWide in hive.game.rules


def _meet(hive: Hive, unit: Unit, enemies: list[Unit], location: int) -> Step[None]:
    """Those who were there first choose who stands in front. The rest queue in the order in which they came."""
    game, width = hive.game, NO_LIMIT
    if Engagement in game.rules:
        width = max(1, game.roll(rolls.WIDTH, unit, unit.id).total)
        width += yield from _drill(hive, unit, enemies[0], width)
    enemies.sort(key=lambda enemy: (hive.widest(enemy) > width, hive.moved_at[enemy.id]))

    def foresight(odds: Odds) -> list[Prospect]:
        return [weigh_fight(hive, odds, enemy, unit, width, strikes_first=False) for enemy in enemies]

    options = [enemy.option for enemy in enemies]
    head = yield from Choose(
        Engagement.id, 1 - unit.side, "stand-in-front", options, foresight=foresight, about=(unit, location, width)
    )
    hive.put(unit, location)
    lanes = [Lane(side, 180 * side, []) for side in (0, 1)]
    hive.meetings[location] = Meeting(width, lanes)
    squads = list(dict.fromkeys([unit, head, *enemies]))
    for squad in squads:
        hive.queue_up(squad, lanes[squad.side])
    if any(hive.widest(squad) > 1 for squad in squads):
        game.note(ModelWidth.id)
    cause = Engagement.id if Engagement in game.rules else "hive-setup"
    game.emit(Encountered(cause, unit.id, head.id, location, width % NO_LIMIT))
    for squad in squads:
        if hive.widest(squad) > width and TooWide in game.rules:
            _jam(hive, squad, width)


def _drill(hive: Hive, unit: Unit, enemy: Unit, width: int) -> Step[int]:
    """The attacker's chance to widen a new engagement, before anyone is found too wide for it."""
    game = hive.game
    if not has_drill(hive):
        return 0
    wider = game.rules[DrillsAndBarricades].widens_by
    ours, theirs = (unit, enemy) if unit.side == ATTACKER else (enemy, unit)

    def foresee(odds: Odds) -> Prospect:
        before, after = (weigh_fight(hive, odds, ours, theirs, each, ours is unit) for each in (width, width + wider))
        kept = KEEPING_THE_DRILL * game.setup.armies[ATTACKER].points
        return Prospect(after.deals - before.deals, after.risks - before.risks, spends=kept)

    if not (yield from whether(DrillsAndBarricades.id, ATTACKER, -1, "drill", "Use a drill", foresee, about=width)):
        return 0
    hive.drills_used += 1
    game.emit(Announced(DrillsAndBarricades.id, "{side} widens the space with a drill", ATTACKER))
    return wider


def _jam(hive: Hive, unit: Unit, width: int) -> None:
    if not unit.is_vehicle:
        hive.game.emit(Jammed(TooWide.id, unit.id, False, ()))
        return
    for model in unit.models:
        if hive.widths[model.profile] > width:
            model.immobilised = True
            hive.game.emit(Jammed(TooWide.id, unit.id, True, _lose_weapons(hive.game, model)))
    unit.sketch = None


def _lose_weapons(game: Battle, model: Model) -> tuple[str, ...]:
    working, lost = working_weapons(model), []
    count = game.roll(rolls.WEAPONS_JAMMED, model, model.unit.id).total if working else 0
    takes_all = count >= len(working)
    for _ in range(min(count, len(working))):
        place = 0 if takes_all else _at_random(game, rolls.WHICH_WEAPON, len(working), model, model.unit)
        model.lost_guns.append(at := list(working)[place])
        lost.append(working.pop(at).name)
    return tuple(lost)


def _at_random(game: Battle, roll: Roll, count: int, subject: object, unit: Unit) -> int:
    """A place in a list of `count` things."""
    return (game.roll(roll.but(sides=count), subject, unit.id).total - 1) % count if count > 1 else 0


def _join(hive: Hive, unit: Unit, lineup: Lineup) -> None:
    game = hive.game
    if Joining not in game.rules:
        hive.queue_up(unit, lineup.main[unit.side])
        return
    joining, rolled = game.rules[Joining], game.roll(rolls.JOINING, unit, unit.id).total
    is_behind_friend = rolled <= joining.behind_friend_up_to
    squads = lineup.squads(unit.side if is_behind_friend else 1 - unit.side)
    other = squads[_at_random(game, rolls.WHICH_UNIT, len(squads), unit, unit)]
    lane, where = lineup.lane_of[other], "comes up behind"
    if not is_behind_friend:
        approach = SIDE if rolled <= joining.flank_up_to else REAR
        where = "appears on the flank of" if approach == SIDE else "appears at the back of"
        lane = _passage_onto(lineup, other, approach)
    hive.queue_up(unit, lane)
    game.emit(Did(Joining.id, unit.id, where, other.id))
    if lane in lineup.queues and (last := lineup.queues[lane][-1]) is not other:
        game.emit(Did(Joining.id, unit.id, "has to queue behind", last.id))


def _passage_onto(lineup: Lineup, enemy: Unit, approach: int) -> Lane:
    """A squad has two flanks and one back. Once those ways are taken, a comer queues in the last of them."""
    taken = [lane for lane in lineup.queues if lane.approach == approach and lineup.onto(lane) is enemy]
    headings = [(lineup.lane_of[enemy].heading + turn) % 360 for turn in ((90, 270) if approach == SIDE else (0,))]
    free = [heading for heading in headings if all(lane.heading != heading for lane in taken)]
    if not free:
        return taken[-1]
    lineup.meeting.lanes.append(lane := Lane(1 - enemy.side, free[0], [], approach, enemy.id))
    return lane
