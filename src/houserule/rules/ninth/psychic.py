"""The Psychic phase."""

from typing import Any, NamedTuple

from houserule.engine.amounts import Amount
from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import Roll
from houserule.engine.rules import Count, Inches, Rule, Sides, Target, rule
from houserule.rules.common.events import Did
from houserule.rules.common.phases import Phase
from houserule.rules.ninth import rolls
from houserule.rules.ninth.attack_rules import blast_around
from houserule.rules.ninth.casualties import inflict_mortal_wounds, settle_fallen
from houserule.rules.ninth.command import chance_of, roll_with_second_chance
from houserule.rules.ninth.hooks import Battle, Phases
from houserule.rules.ninth.profiles import Power, Psyker
from houserule.rules.ninth.state import Unit
from houserule.rules.ninth.turns import acting_units, begin_phase

SMITE = "Smite"


class Casting(NamedTuple):
    power: Power
    target: Unit


def psyker_of(unit: Unit) -> Psyker | None:
    """A unit of several psykers casts as one."""
    return next((profile.psyker for profile in unit.groups if profile.psyker), None)


def castings(game: Battle, unit: Unit) -> list[Casting]:
    """The powers that a unit could try now, with their targets."""
    psyker, state = psyker_of(unit), game.state
    if not psyker or unit.where != "field" or len(unit.casts) >= psyker.casts or not game.ask.may_cast(unit, True):
        return []
    player, smite = state.players[unit.side], game.rules[Smite]
    powers = [power for power in psyker.powers if power.name not in player.powers]
    if SMITE not in unit.casts and Smite in game.rules:
        charge = smite.charge + player.smites * smite.harder_by
        powers.insert(0, Power(SMITE, charge, smite.range, Amount(0, 1, smite.die)))
    reach = max([power.range for power in powers], default=-1.0)
    near = state.space.by_distance(unit, state.fielded(1 - unit.side))
    seen = [(gap, enemy) for gap, enemy in near if gap <= reach and state.space.sees(unit, enemy)]
    return [
        Casting(power, enemy)
        for power in powers
        for gap, enemy in seen
        if gap <= power.range and (power.name != SMITE or gap == seen[0][0])
    ]


def cast_roll_of(unit: Unit) -> Roll:
    psyker = psyker_of(unit)
    return rolls.CAST.plus(psyker.bonus if psyker else 0)


def _worth(casting: Casting) -> float:
    return min(casting.power.mortal_wounds.mean, casting.target.weight) * casting.target.wound_points


def _perils_cost(unit: Unit) -> float:
    return min(2, unit.weight) * unit.wound_points


def cast_once(game: Battle, unit: Unit) -> Step[bool]:
    """Lets a psyker try one power, and says whether it did."""
    with game.supposing:
        possible = castings(game, unit)

    def foresight(odds: Odds) -> list[Prospect]:
        roll, perils = game.shape(cast_roll_of(unit), unit), _perils_cost(unit) / 18
        return [
            Prospect(distance=1e5),
            *(Prospect(_worth(c), perils, chance=chance_of(odds, roll, c.power.charge)) for c in possible),
        ]

    options: list[Option[Any]] = [Option("no-power", None, "Cast nothing")]
    options += [Option("cast", each, f"{each.power.name} on {each.target.name}", True) for each in possible]
    casting = yield from Choose(Cast.id, unit.side, "cast", options, unit=unit.id, foresight=foresight)
    if casting:
        yield from cast(game, unit, casting)
    return bool(casting)


def cast(game: Battle, unit: Unit, casting: Casting) -> Step[None]:
    (power, target), player = casting, game.state.players[unit.side]
    unit.casts.append(power.name)
    if power.name == SMITE:
        player.smites += 1
    else:
        player.powers.append(power.name)
    game.emit(
        Did(
            Smite.id if power.name == SMITE else Cast.id, unit.id, f"tries {power.name} ({power.charge}+) on", target.id
        )
    )
    with game.supposing:
        shaped = game.shape(cast_roll_of(unit), unit)
    perilous = [natural + shaped.modifier for natural, name in shaped.triggers if name == rolls.PERILS]

    def gain(odds: Odds, roll: Roll, total: int) -> float:
        more_often = chance_of(odds, roll, power.charge) - (total >= power.charge)
        return more_often * _worth(casting) + (total in perilous) * _perils_cost(unit)

    result = yield from roll_with_second_chance(
        game, cast_roll_of(unit), unit, lambda total: total < power.charge or total in perilous, gain
    )
    if rolls.PERILS in result.triggers:
        yield from game.ask.suffer_perils(unit)
    if unit.models and result.total >= power.charge and not (yield from game.ask.denies(unit, result.total)):
        smite = game.rules[Smite]
        is_great = power.name == SMITE and result.total >= smite.great_on
        amount = Amount(0, 1, smite.great_die) if is_great else power.mortal_wounds
        wounds = game.roll_amount(rolls.MORTAL_WOUNDS, amount, unit, unit.id)
        yield from inflict_mortal_wounds(game, Cast.id, target, wounds, unit)
    yield from settle_fallen(game)


def psykers(game: Battle) -> list[int]:
    begin_phase(game)
    for player in game.state.players:
        player.smites = 0
    return [unit.id for unit in acting_units(game) if psyker_of(unit)]


def cast_all(game: Battle, queue: list[int]) -> Step[None]:
    """One psyker tries all the powers that it wants to."""
    if unit := (yield from game.ask.next_unit(Cast.id, queue)):
        while (yield from cast_once(game, unit)):
            pass


@rule("cast")
class Cast(Rule):
    """A psyker rolls 2D6 against the warp charge. An army tries each power once a round, and Smite once a psyker."""

    def turn_phases(self, game: Battle, nothing: None, usual: Phases) -> Phases:
        return (*usual, Phase(30, "psychic", psykers, cast_all))


@rule("deny", needs="cast")
class Deny(Rule):
    """One enemy psyker within 24" may stop a power by beating its total on 2D6."""

    within: Inches = 24

    def denies(self, game: Battle, caster: Unit, total: int) -> Step[bool]:
        state = game.state
        able = [
            unit
            for unit in state.fielded(1 - caster.side)
            if (psyker := psyker_of(unit)) and unit.denials < psyker.denials
        ]
        options: list[Option[Any]] = [
            Option("deny", unit, unit.name) for gap, unit in state.space.by_distance(caster, able) if gap <= self.within
        ]
        unit = yield from Choose(self.id, 1 - caster.side, "deny", [*options, Option("allow", None, "Do not deny")])
        if not unit:
            return False
        unit.denials += 1
        result = yield from roll_with_second_chance(
            game,
            rolls.DENY,
            unit,
            lambda rolled: rolled <= total,
            lambda odds, roll, _: chance_of(odds, roll, total + 1) * unit.wound_points,
        )
        if result.total > total:
            game.emit(Did(self.id, unit.id, "denies", caster.id))
        return result.total > total


@rule("perils", needs="cast")
class Perils(Rule):
    """A double 1 or 6 costs the psyker D3 mortal wounds. If it dies, the power fails and units within 6" take D3."""

    within: Inches = 6
    die: Sides = 3

    def cast_roll(self, game: Battle, unit: Unit, usual: Roll) -> Roll:
        return usual.triggering(2, rolls.PERILS).triggering(12, rolls.PERILS)

    def suffer_perils(self, game: Battle, caster: Unit) -> Step[None]:
        last, amount = caster.models[-1], Amount(0, 1, self.die)
        wounds = game.roll_amount(rolls.MORTAL_WOUNDS, amount, caster, caster.id)
        yield from inflict_mortal_wounds(game, self.id, caster, wounds, caster)
        if not caster.models:
            yield from blast_around(game, self.id, last, self.within, amount)


@rule("smite", needs="cast")
class Smite(Rule):
    """Warp charge 5, and 1 more for each try this phase. The nearest enemy seen takes D3 mortal wounds, D6 on 11+."""

    charge: Target = 5
    harder_by: Count = 1
    range: Inches = 18
    die: Sides = 3
    great_on: Target = 11
    great_die: Sides = 6
