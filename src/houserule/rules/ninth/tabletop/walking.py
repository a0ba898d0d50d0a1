"""One unit's move on a table: where it might go, and staying, moving, advancing or falling back."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from houserule.engine.adding import sum
from houserule.engine.cues import Forecast
from houserule.engine.decisions import Drawn, Option, Path, Pose, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import Roll
from houserule.engine.rules import Rule, rule
from houserule.engine.state import Status, Statuses
from houserule.rules.common import reach
from houserule.rules.common.actions import NEVER_WORTH_IT, Action
from houserule.rules.common.field import distance, towards
from houserule.rules.common.leeway import Leeway
from houserule.rules.common.placing import confirm
from houserule.rules.common.prospecting import RESTLESSNESS, Goal, goals_of, roughly
from houserule.rules.ninth import cues, rolls
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.advice import threat
from houserule.rules.ninth.attack_rules import move_of
from houserule.rules.ninth.command import chance_of, roll_with_second_chance
from houserule.rules.ninth.hooks import Actions, Battle
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.subjects import Shot
from houserule.rules.ninth.tabletop.fronts import credit_empty_quarters
from houserule.rules.ninth.tabletop.ground import Ground
from houserule.rules.ninth.tabletop.outlook import Outlook
from houserule.rules.ninth.tabletop.strides import Plans, plan_walk, strides_of, why_not
from houserule.rules.ninth.traits import DENSE, LIGHT
from houserule.table.table import Move
from houserule.table.terrain import AREA, DIFFICULT, Point


def span_of(roll: Roll) -> tuple[float, int]:
    """About the mean of an amount, and the most that it can be."""
    kept = abs(roll.keep) or roll.dice
    lean = (roll.dice - kept) * roll.sides / (2 * roll.dice + 2) * (1 if roll.keep > 0 else -1)
    return kept * ((roll.sides + 1) / 2 + lean) + roll.modifier, kept * roll.sides + roll.modifier


MOVE = "move"
_MOST_TRIED = 4


class Spot(NamedTuple):
    kind: str
    x: float
    y: float


class Walk:
    """One unit's move: to stay, or to move, advance or fall back. One that a rule gives it is of `free` inches."""

    def __init__(self, ground: Ground, unit: Unit, free: float = 0.0) -> None:
        game = ground.game
        self.ground, self.game, self.unit = ground, game, unit
        self.inches, self.free = free or move_of(game, unit), free
        self.plans: Plans = {}
        self.kind = FallBack.id if unit.is_pinned else MOVE
        self.gait = ground.gait(unit, slips=bool(unit.foes))
        self.may_go = self.inches > 0 and game.ask.may_move(unit, True)
        if self.kind == FallBack.id:
            self.may_go = self.may_go and FallBack in game.rules and game.ask.may_fall_back(unit, True)
        could_advance = self.may_go and self.kind == MOVE and Advance in game.rules and not free
        self.may_advance = could_advance and game.ask.may_advance(unit, True)
        with game.supposing:
            self.likely_advance, self.longest_advance = span_of(game.shape(rolls.ADVANCE, unit))

    def spots(self) -> list[Spot]:
        """Candidates for the unit's centre. The first is to stay."""
        ground, unit, table, inches = self.ground, self.unit, self.ground.table, self.inches
        spots = [Spot("stay", *table.centre(unit.ids))]
        if not self.may_go:
            return spots
        short = ground.keep_off + (3.0 if unit.is_big else 1.3 + len(unit.ids) / 12)
        nearest = ground.by_distance(unit, self.game.state.fielded(1 - unit.side))[:2]
        goals = goals_of(ground, unit, [(enemy, short + 1.5 * enemy.is_big) for _, enemy in nearest])
        with self.game.supposing:
            loss = self.game.ask.terrain_loss(unit, 0.0)
        shelter = LIGHT | DENSE if unit.is_foot else AREA
        places = table.places(unit.ids, inches, self.gait, goals + self._post(inches), shelter, max(0.0, inches - loss))
        spots += [Spot(self.kind, x, y) for x, y, *_ in places[1:]]
        if self.may_advance:
            further = inches + self.likely_advance
            goals += self._post(further)
            places = table.places(unit.ids, further, self.gait, goals, 0, further - loss)[1 : 2 + len(goals)]
            spots += [
                Spot(Advance.id, x, y)
                for x, y, length, way, _ in places
                if length > inches + 0.5 - loss * bool(way & DIFFICULT)
            ]
        return spots

    def _post(self, inches: float) -> list[Goal]:
        """Of the cover that the unit might reach, the place nearest to its objective."""
        ground, unit = self.ground, self.unit
        if not unit.is_foot or (claim := ground.claims[unit.id]) < 0:
            return []
        here = ground.table.centre(unit.ids)
        for post in ground.shelter.posts(ground.aims[claim]):
            if distance(here, post) < inches + 1:
                return [(*post, 0.0)]
        return []

    def prospects(self, odds: Odds, spots: list[Spot]) -> list[Prospect]:
        game, unit = self.game, self.unit
        outlook = Outlook(self.ground, odds, unit)
        is_silenced = self.kind == FallBack.id and not game.ask.shoots_after_falling_back(
            unit, q.TITANIC in unit.keywords
        )
        away = reach.SILENT if is_silenced else reach.MOVED
        walked = [spot for spot in spots if spot.kind != Advance.id]
        ways = [reach.MOVED if st.MOVED in unit.statuses else reach.STILL] + [away] * (len(walked) - 1)
        may_charge = not unit.foes and st.CANNOT_CHARGE not in unit.statuses and not unit.passengers
        may_rush = False
        if game.state.amended and not unit.passengers:
            may_charge = _could_charge(game, unit, *[st.FELL_BACK] * (self.kind == FallBack.id))
            may_rush = _could_charge(game, unit, st.MOVED, st.ADVANCED)
        costs = [0.0] + [RESTLESSNESS] * (len(walked) - 1)
        prospects = outlook.at([spot[1:] for spot in walked], ways, True, may_charge, costs)
        if may_charge and unit.is_big and len(unit.ids) == 1 and not self.gait.flies:
            prospects = outlook.with_true_charges(odds, [spot[1:] for spot in walked], ways, prospects)
        if hurried := [spot[1:] for spot in spots[len(walked) :]]:
            prospects += outlook.at(
                hurried, [reach.HURRIED] * len(hurried), True, may_rush, [2 * RESTLESSNESS] * len(hurried)
            )
        credit_empty_quarters(self.ground, unit, [spot[1:] for spot in spots], prospects)
        if not unit.foes and not self.gait.flies:
            self._try_out(outlook, spots, prospects, may_charge, may_rush)
        if unit.is_pinned:
            # Those who stay fight twice before their next move and cannot be shot. Those who go free their foes to be.
            own, foes = outlook.own, [threat(game, odds, foe) for foe in unit.foes]
            dealt, taken = max([own.blows(foe, False) for foe in foes]), sum([foe.blows(own, False) for foe in foes])
            exposed = 0.15 * sum([foe.worth for foe in foes])
            shots = 0.8 * unit.is_big * own.fire(foes[0].row, reach.STILL, reach.CLEAR, 0.0)
            prospects[0] = prospects[0]._replace(
                deals=1.7 * dealt + shots, risks=min(own.worth, 1.7 * taken), spends=exposed
            )
        if game.rules.foresees:
            self._foresee_cues(odds, spots, prospects)
        return prospects

    def _foresee_cues(self, odds: Odds, spots: list[Spot], prospects: list[Prospect]) -> None:
        """A forecast names no place, so a kind of move that no rule amends is asked about only once."""
        game, unit, untouched = self.game, self.unit, {"stay"}
        for at, (kind, _, _) in enumerate(spots):
            if kind not in untouched:
                game.state.advancing, usual = unit if kind == Advance.id else None, prospects[at]
                for cue in _CUES[kind]:
                    prospects[at] = game.ask.foreseen(Forecast(odds, cue, unit), prospects[at])
                if prospects[at] is usual:
                    untouched.add(kind)
        game.state.advancing = None

    def _try_out(
        self, outlook: Outlook, spots: list[Spot], prospects: list[Prospect], may_charge: bool, may_rush: bool
    ) -> None:
        """Places are found as if no squad were in the way. So the best is judged again where the move would end."""
        ground, unit, tried = self.ground, self.unit, {0}
        prospects[0] = outlook.confirmed(prospects[0], map(ground.table.pose, unit.ids))
        scores = list(map(roughly, prospects))
        while len(tried) <= _MOST_TRIED and (at := scores.index(max(scores))) not in tried:
            tried.add(at)
            is_hurried, goal, hoped = spots[at].kind == Advance.id, spots[at][1:], prospects[at]
            if is_hurried and not unit.is_big:
                return
            inches = self.inches + self.likely_advance * is_hurried
            poses = plan_walk(ground, unit, goal, inches, self.gait, plans=self.plans).poses
            xs, ys, _, _ = zip(*poses, strict=True)
            if distance(end := (sum(xs) / len(xs), sum(ys) / len(ys)), goal) > 1.5:
                way, charges = (reach.HURRIED, may_rush) if is_hurried else (reach.MOVED, may_charge)
                [there] = outlook.at([end], [way], True, charges, [hoped.spends])
                hoped = min(hoped, there._replace(distance=hoped.distance), key=roughly)
            prospects[at] = outlook.confirmed(hoped, poses)
            scores[at] = roughly(prospects[at])

    def choose(self, actions: Actions) -> Step[None]:
        ground, unit = self.ground, self.unit
        spots, ids = self.spots(), unit.ids
        options: list[Option[Any]] = [Option(spot.kind, spot) for spot in spots]
        options += [action.option for action in actions]
        # With nowhere far to suggest, an Advance is still offered, for a player to draw after the roll.
        is_unplanned = self.may_advance and all(spot.kind != Advance.id for spot in spots)
        options += [Option(Advance.id, spots[0]._replace(kind=Advance.id))] * is_unplanned

        def foresight(odds: Odds) -> Sequence[Prospect]:
            others = [action.foresee(odds) for action in actions]
            return self.prospects(odds, spots) + others + [NEVER_WORTH_IT] * is_unplanned

        def objection(paths: list[list[Pose]]) -> str | None:
            if not self.may_go:
                return f"{self.kind}: this unit cannot move."
            why = why_not(ground, self.kind, unit, paths, self.inches, self.gait)
            if not why and unit.foes and not self._gets_clear(ground.table.make_move(unit.ids, paths)):
                return f"{self.kind}: every model must end clear of the enemy."
            return why

        choice = yield from Path(
            MOVE,
            unit.side,
            "move",
            options,
            len(unit.ids),
            objection,
            unit=unit.id,
            foresight=foresight,
            about=self._leeway,
        )
        if isinstance(choice, Action):
            yield from choice.take()
        elif self.game.state.amended and not (yield from self._is_let_go(choice)):
            return
        elif isinstance(choice, Drawn):
            paths = [path for body, path in zip(ids, choice.paths, strict=True) if body in unit.ids]
            if self.game.state.amended and objection(paths):
                return
            yield from self._go(self.kind, None, ground.table.make_move(unit.ids, paths, self.gait.flies))
        elif choice.kind == Advance.id:
            yield from self._advance(spots[0][1:], choice[1:])
        elif choice.kind != "stay":
            yield from self._go(self.kind, choice[1:])
        elif self.may_go and not unit.foes and not ground.is_coherent(unit):
            self.game.note("coherency")
            yield from self._go(self.kind, choice[1:])

    def _leeway(self) -> Leeway:
        strides = strides_of(self.ground, self.unit, self.kind, self.inches, self.gait) if self.may_go else []
        return Leeway(self.unit.ids, self._candidate, strides)

    def _candidate(self, spot: Action | Spot) -> Move | None:
        """An advance is shown with about the roll that can be counted on."""
        if isinstance(spot, Action) or not self.may_go or (spot.kind == "stay" and self.unit.foes):
            return None
        inches = self.inches + self.likely_advance * (spot.kind == Advance.id)
        closes_up = not self.ground.is_coherent(self.unit)
        with self.game.supposing:
            move = plan_walk(self.ground, self.unit, spot[1:], inches * (spot.kind != "stay" or closes_up), self.gait)
        return move if spot.kind != FallBack.id or self._gets_clear(move) else None

    def _is_let_go(self, choice: Drawn | Spot) -> Step[bool]:
        """Cues a move, and says whether the unit can still make it."""
        game, unit = self.game, self.unit
        kind, events = self.kind if isinstance(choice, Drawn) else choice.kind, len(game.events)
        for cue in _CUES.get(kind, ()):
            game.state.advancing = unit if kind == Advance.id else None
            is_off = yield from game.cue(cue, unit)
            game.state.advancing = None
            if is_off or unit.where != "field":
                return False
        if len(game.events) == events and not game.rules.takes_cues:
            return True
        with game.supposing:
            now = Walk(self.ground, unit, self.free)
        self.inches, self.gait = now.inches, now.gait
        if len(game.events) > events:
            self.plans.clear()
        return now.kind == self.kind and (now.may_advance if kind == Advance.id else now.may_go)

    def _advance(self, here: Point, aim: Point) -> Step[None]:
        """A roll better than was counted on takes the unit further the same way, but not past an objective or cover."""
        ground, unit, game = self.ground, self.unit, self.game
        claim = ground.claims[unit.id]
        short = ground.table.gap_to(unit.ids, *ground.aims[claim]) - 3.0 - self.inches if claim >= 0 else 0.0

        def gain(odds: Odds, roll: Roll, _: int) -> float:
            return chance_of(odds, roll, short) * 0.02 * ground.points

        likely, longest = self.likely_advance, self.longest_advance
        result = yield from roll_with_second_chance(
            game, rolls.ADVANCE, unit, lambda total: total < short <= longest, gain
        )
        inches = self.inches + max(0, result.total)
        game.state.mark(unit, st.ADVANCED)
        if (claim < 0 or short > likely) and not (unit.is_foot and ground.shelter.traits_at(*aim) & LIGHT):
            aim = towards(aim, here, likely - longest)
        move = plan_walk(ground, unit, aim, inches, self.gait)
        move = yield from confirm(
            ground,
            Advance.id,
            unit,
            move,
            lambda paths: why_not(ground, Advance.id, unit, paths, inches, self.gait),
            strides_of(ground, unit, Advance.id, inches, self.gait),
        )
        yield from self._go(Advance.id, None, move)

    def _go(self, kind: str, goal: Point | None, move: Move | None = None) -> Step[None]:
        """A unit that cannot get every model clear of the enemy does not fall back at all."""
        ground, unit, game = self.ground, self.unit, self.game
        if kind == FallBack.id:
            ids = unit.ids
            yield from game.ask.before_falling_back(unit)
            if not unit.models:
                return
            if move and len(unit.ids) < len(ids):
                paths = dict(zip(ids, move.paths, strict=True))
                move = ground.table.make_move(unit.ids, [paths[body] for body in unit.ids], self.gait.flies)
        move = move or plan_walk(ground, unit, goal or (0, 0), self.inches, self.gait, plans=self.plans)
        if kind == FallBack.id and not self._gets_clear(move):
            return
        ground.settle(kind, unit, move, {FallBack.id: "falls back", Advance.id: "advances"}.get(kind, "moves"))
        game.state.mark(unit, st.MOVED, *[st.FELL_BACK] * (kind == FallBack.id))
        unit.inches += move.longest
        if unit.foes:
            game.state.engage(unit, [])
            ground.reckon(unit)
        if not self.free:
            yield from game.ask.after_moving(unit)

    def _gets_clear(self, move: Move) -> bool:
        trial = self.ground.table.copy()
        trial.apply(move)
        return all(trial.gap(self.unit.ids, foe.ids) > self.ground.keep_off for foe in self.unit.foes)


_CUES = {"move": (cues.MOVES,), "advance": (cues.MOVES, cues.ADVANCES), "fall-back": (cues.MOVES, cues.FALLS_BACK)}


def _could_charge(game: Battle, unit: Unit, *statuses: Status) -> bool:
    """If it were clear of the enemy, with these statuses."""
    own = unit.statuses, unit.foes
    unit.statuses, unit.foes = Statuses(unit.statuses | dict.fromkeys(statuses, game.state.tick)), []
    try:
        return game.ask.may_charge(unit, True)
    finally:
        unit.statuses, unit.foes = own


@rule("advance", needs="move")
class Advance(Rule):
    """A unit may add a die to its move. It cannot then charge, and fires only Assault weapons."""

    def can_fire(self, game: Battle, shot: Shot, usual: bool) -> bool:
        return usual and (st.ADVANCED not in shot.unit.statuses or game.ask.shoots_after_advancing(shot, False))


@rule("fall-back", needs="move")
class FallBack(Rule):
    """An engaged unit may move off, and must end clear. It cannot then charge, nor shoot or cast unless TITANIC."""

    def may_shoot(self, game: Battle, unit: Unit, usual: bool) -> bool:
        if not usual or st.FELL_BACK not in unit.statuses:
            return usual
        return game.ask.shoots_after_falling_back(unit, q.TITANIC in unit.keywords)

    def may_cast(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual and (st.FELL_BACK not in unit.statuses or q.TITANIC in unit.keywords)
