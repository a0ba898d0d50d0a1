"""The Fight phase: who fights when, and one unit's fight."""

from typing import Any

from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rules import Count, Inches, Rule, rule
from houserule.rules.common.phases import Phase
from houserule.rules.ninth import advice, cues, rolls
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import statuses as st
from houserule.rules.ninth.appraisal import melee_weapons
from houserule.rules.ninth.attack import wield
from houserule.rules.ninth.attack_rules import stats_of
from houserule.rules.ninth.casualties import carry_out, settle_fallen
from houserule.rules.ninth.command import Stratagem, can_use, price, use
from houserule.rules.ninth.hooks import Battle, Phases
from houserule.rules.ninth.profiles import BARE_HANDS, NEVER, Bracket, Profile
from houserule.rules.ninth.state import Model, Unit
from houserule.rules.ninth.subjects import Bout, Clash, Shot, Strike
from houserule.rules.ninth.turns import begin_phase

FIRST, NORMAL, LAST, AGAIN = 0, 10, 20, 30
"""The ranks in which units fight."""


def waiting_bouts(game: Battle) -> dict[Bout, int]:
    """Those that may fight now, with their ranks."""
    bouts = {}
    with game.supposing:
        for unit in game.state.units:
            statuses = unit.statuses
            is_eligible = unit.foes or (st.CHARGED in statuses and unit.where == "field")
            if not is_eligible or st.SPENT in statuses or st.FOUGHT_TWICE in statuses:
                continue
            bout = Bout(unit, again=st.FOUGHT in statuses)
            if not bout.again or game.ask.fights_again(unit, False):
                bouts[bout] = game.ask.fight_rank(bout, NORMAL)
    return bouts


def begin_fights(game: Battle) -> list[int]:
    """Who may fight changes as units pile in, so the queue only says whether anyone is left to."""
    begin_phase(game)
    game.state.fight_rank = -1
    return [0] if waiting_bouts(game) else []


def due_bouts(game: Battle, bouts: dict[Bout, int]) -> list[Bout]:
    """Those that the side whose go it is may pick from."""
    state, rank = game.state, min(bouts.values())
    due = [bout for bout in bouts if bouts[bout] == rank]
    if rank != state.fight_rank:
        is_contested = len({bout.unit.side for bout in due}) > 1
        state.fight_rank, state.next_to_fight = rank, game.ask.opens_rank(rank) if is_contested else due[0].unit.side
    return [bout for bout in due if bout.unit.side == state.next_to_fight] or due


def _cut_in(game: Battle, side: int) -> Step[Bout | None]:
    """A side's chance to have a unit fight out of turn."""
    if not (bouts := waiting_bouts(game)):
        return None
    due = due_bouts(game, bouts)
    able = [bout for bout, rank in bouts.items() if bout.unit.side == side and not bout.again and rank != LAST]
    with game.supposing:
        able = [bout._replace(cuts_in=True) for bout in able if game.ask.gains_by_cutting_in(bout, bout not in due)]
    return (yield from game.ask.interrupts(able)) if able else None


def next_fight(game: Battle, queue: list[int]) -> Step[None]:
    if not (bouts := waiting_bouts(game)):
        queue.clear()
        return
    due = sorted(due_bouts(game, bouts), key=lambda bout: -bout.unit.worth)
    options = [Option("unit", bout, bout.unit.name) for bout in due]
    bout: Bout | None = yield from Choose(FightOrder.id, due[0].unit.side, "next-unit", options, routine=True)
    while bout:
        # Asked in earnest, so that the rules that gave it this rank are counted.
        game.ask.fight_rank(bout, NORMAL)
        yield from game.ask.fight(bout)
        other = game.state.next_to_fight = 1 - bout.unit.side
        bout = yield from _cut_in(game, other)


@rule("fight-order", essential=True)
class FightOrder(Rule):
    """The sides take turns to pick: chargers and units that fight first, then the rest, then those that fight last."""

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (*usual, Phase(60, "fight", begin_fights, next_fight))

    def fight_rank(self, game: Battle, bout: Bout, usual: int) -> int:
        unit = bout.unit
        is_first = st.CHARGED in unit.statuses or game.ask.fights_first(unit, q.FIGHTS_FIRST in unit.qualities)
        if bout.again:
            return AGAIN
        if is_first == game.ask.fights_last(unit, q.FIGHTS_LAST in unit.qualities):
            return NORMAL
        return FIRST if is_first else LAST

    def opens_rank(self, game: Battle, rank: int) -> int:
        return 1 - game.state.active if rank == NORMAL else game.state.active

    def fight(self, game: Battle, bout: Bout) -> Step[None]:
        return fight_together(game, [bout])


def fight_together(game: Battle, bouts: list[Bout]) -> Step[None]:
    """All the units pile in and declare their blows before any is struck."""
    state, inches = game.state, game.rules[PileIn].inches if PileIn in game.rules else 0
    for bout in bouts:
        state.mark(bout.unit, st.FOUGHT_TWICE if bout.again else st.FOUGHT)
        if bout.again:
            game.note(FightTwice.id)
        if inches:
            yield from state.space.pile_in(PileIn.id, bout.unit, inches)
    strikes = []
    for bout in bouts:
        unit = bout.unit
        if unit.foes and not (yield from game.cue(cues.FIGHTS, Clash(unit, unit.foes[0], True))):
            blows = yield from declare_blows(game, unit)
            strikes += (yield from cues.cue_blows(game, unit, blows)) if state.amended else blows
    for strike in strikes:
        yield from land(game, Melee.id, strike)
        if state.fallen and len(bouts) == 1:
            yield from settle_fallen(game)
    yield from settle_fallen(game)
    yield from game.react()
    for bout in bouts:
        if inches and bout.unit.where == "field":
            yield from state.space.pile_in(PileIn.id, bout.unit, inches)


def land(game: Battle, rule_id: str, strike: Strike) -> Step[int]:
    if strike.weapon.strength.dice:
        strike.strength = game.roll_amount(rolls.STAT, strike.weapon.strength, strike.attacker, strike.attacker.id)
    return carry_out(game, rule_id, strike)


def declare_blows(
    game: Battle, unit: Unit, foes: list[Unit] | None = None, alone: Model | None = None
) -> Step[list[Strike]]:
    """Identical models with the same foes in reach choose their weapon and target together.

    A model that strikes `alone`, which may be slain, reaches all of `foes`.
    """
    space = game.state.space
    targets = [
        foe
        for foe in foes or unit.foes
        if (foes or not unit.charged or foe.id in unit.charged or st.INTERVENED in foe.statuses)
        and game.ask.may_strike(Shot(unit, BARE_HANDS, foe), True)
    ]
    alike: dict[tuple[Profile, Bracket, tuple[bool, ...]], list[Model]] = {}
    able = [[True] if alone else space.fighters(unit, target) for target in targets]
    for model, *reaches in zip([alone] if alone else unit.models, *able, strict=True):
        if any(reaches) and (stats := stats_of(game, model)).weapon_skill < NEVER:
            alike.setdefault((model.profile, stats, tuple(reaches)), []).append(model)
    if not alike:
        return []
    auras, covers = game.ask.auras(unit, ()), {target: space.cover(target, unit) for target in targets}
    strikes: list[Strike] = []
    for (profile, stats, in_reach), models in alike.items():
        weapons = melee_weapons(profile)
        choices = [
            (weapon, target) for target, reached in zip(targets, in_reach, strict=True) if reached for weapon in weapons
        ]
        options = [Option("strike", (arm, foe), f"{arm.name} at {foe.name}", True) for arm, foe in choices]

        def foresight(odds: Odds, model: Model = models[0], choices: list[Any] = choices) -> list[Prospect]:
            return [Prospect(advice.blows_worth(game, odds, model, *choice)) for choice in choices]

        asked = unit.id if unit.models else -1
        chosen, target = yield from Choose(
            Melee.id, unit.side, "strike", options, unit=asked, routine=True, foresight=foresight
        )
        each = game.ask.attacks(Shot(unit, chosen, target, False, 0.0, models[0]), stats.attacks)
        attacks = {chosen: game.roll_amount(rolls.STAT, each, unit, unit.id, len(models))}
        for weapon in [mode for arm in profile.arms for mode in arm.modes if mode.extra_attacks]:
            attacks[weapon] = attacks.get(weapon, 0) + weapon.extra_attacks * len(models)
        for weapon, count in attacks.items():
            strike = Strike(unit, models, weapon, target, count, stats.weapon_skill, weapon.strength_of(stats))
            strike.auras, strike.cover, strike.target_size = auras, covers[target], len(target.models)
            if count:
                strikes.append(wield(game, strike))
    return strikes


@rule("pile-in")
class PileIn(Rule):
    """A unit moves 3" before it strikes and again after, each model ending nearer to its nearest enemy."""

    inches: Inches = 3


@rule("melee", essential=True)
class Melee(Rule):
    """Engaged models, and those just behind them, make their Attacks. Chargers strike only whom they declared."""

    support: Inches = 0.5


@rule("fight-twice")
class FightTwice(Rule):
    """The unit fights again at the end of the phase, if it is still engaged or has charged."""

    def fights_again(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual or q.FIGHT_TWICE in unit.qualities


@rule("counter-offensive", needs="command-points")
class CounterOffensive(Stratagem):
    """After an enemy unit has fought, one of the player's own goes next, unless it fights last."""

    cost: Count = 2

    def interrupts(self, game: Battle, bouts: list[Bout]) -> Step[Bout | None]:
        side = bouts[0].unit.side
        if not can_use(game, side, self):
            return None

        def foresight(odds: Odds) -> list[Prospect]:
            spends = price(game, side, self.cost)
            worths = [advice.first_blow_worth(game, odds, bout.unit) for bout in bouts]
            return [Prospect(), *(Prospect(worth, spends=spends, distance=1) for worth in worths)]

        options: list[Option[Bout | None]] = [Option("decline", None, "No")]
        options += [Option(self.id, bout, bout.unit.name) for bout in bouts]
        if bout := (yield from Choose(self.id, side, self.id, options, foresight=foresight)):
            use(game, side, self)
        return bout
