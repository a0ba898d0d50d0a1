"""What each type of unit is like."""

from functools import lru_cache

from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.rolls import Roll
from houserule.engine.rules import Count, DiceCount, Inches, Modifier, Rule, Target, rule
from houserule.rules.common.actions import NEVER_WORTH_IT, Action
from houserule.rules.common.events import Did
from houserule.rules.common.phases import Phase
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.casualties import remove
from houserule.rules.fifth.hooks import Actions, Battle
from houserule.rules.fifth.muster import granting
from houserule.rules.fifth.profiles import Profile, UnitProfile
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import Blow, Damage, Gunner, Outcome, Pace, Shot, Strike
from houserule.rules.fifth.vehicle_damage import WRECKED

Paces = tuple[Pace, ...]


_JUMPERS = frozenset((q.JUMP_INFANTRY, q.JET_PACK))
_SWIFT = _JUMPERS | {q.BIKE, q.BEAST}


def _all_among(unit: Unit, types: frozenset[str]) -> bool:
    """Whether each model of a squad is of one of these types, though a character's may differ from its unit's."""
    return not any(types.isdisjoint(profile.qualities) for profile in unit.groups)


def _fleeing_further(unit: Unit, quality: str, dice: int, usual: Roll) -> Roll:
    return usual.but(dice=dice) if quality in unit.anyone and _all_among(unit, _SWIFT) else usual


@lru_cache(maxsize=64, typed=True)
def _on_foot(kind: str, inches: float) -> Pace:
    return Pace(kind, inches)


@rule("infantry", essential=True)
class Infantry(Rule):
    """Moves 6" and assaults 6". Any model of no other type is infantry."""

    move: Inches = 6
    assault: Inches = 6

    def paces(self, game: Battle, unit: Unit, usual: Paces) -> Paces:
        return (_on_foot("move", self.move),)

    def charge_pace(self, game: Battle, unit: Unit, usual: Pace) -> Pace:
        return _on_foot("charge", self.assault)


@rule("jump-infantry")
class JumpInfantry(Rule):
    """Walks, or jumps 12" over anything at a risk in terrain, and can deep strike. Jet packs hop 6" twice a turn."""

    jump: Inches = 12
    jet_pack: Inches = 6
    jet_pack_assault_move: Inches = 6
    fall_back_dice: DiceCount = 3

    def model_profile(self, game: Battle, unit: UnitProfile, usual: Profile) -> Profile:
        return granting(granting(usual, q.JUMP_INFANTRY, q.DEEP_STRIKE), q.JET_PACK, q.DEEP_STRIKE, q.RELENTLESS)

    def paces(self, game: Battle, unit: Unit, usual: Paces) -> Paces:
        if _JUMPERS.isdisjoint(unit.anyone) or not _all_among(unit, _JUMPERS | {q.BIKE}):
            return usual
        pace = _jump(self.jet_pack if q.JET_PACK in unit.anyone else self.jump)
        if q.BIKE in unit.anyone:
            # Jump packs and bikes keep up with each other, by a way that the bikes can take.
            inches = min(pace.inches, game.rules[Bikes].move)
            pace = pace._replace(inches=inches, flies=_all_among(unit, _JUMPERS | {q.JETBIKE}))
        return (*usual, pace)

    def fall_back_roll(self, game: Battle, unit: Unit, usual: Roll) -> Roll:
        quality = q.JET_PACK if q.JET_PACK in unit.anyone else q.JUMP_INFANTRY
        return _fleeing_further(unit, quality, self.fall_back_dice, usual)

    def instead_of_charging(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        if q.JET_PACK not in unit.shared or unit.is_locked or not _KEEPS_JET_PACKS_DOWN.isdisjoint(unit.statuses):
            return usual
        pace = _jump(self.jet_pack_assault_move)._replace(kind="jet-pack")
        return (*usual, *game.state.space.extra_move(self.id, unit, pace))


_KEEPS_JET_PACKS_DOWN = frozenset((st.GONE_TO_GROUND, st.FALLING_BACK, st.DEEP_STRUCK))


@lru_cache(maxsize=64, typed=True)
def _jump(inches: float) -> Pace:
    return Pace("jump", inches, flies=True, is_slowed=False, finds_difficult_dangerous=True)


@rule("bikes")
class Bikes(Rule):
    """Moves 12", with difficult terrain dangerous and never slowing. Relentless, can turbo-boost,
    +1 Toughness, no run.
    """

    move: Inches = 12
    toughness_bonus: Modifier = 1
    fall_back_dice: DiceCount = 3

    def model_profile(self, game: Battle, unit: UnitProfile, usual: Profile) -> Profile:
        return granting(usual, q.BIKE, q.RELENTLESS, q.TURBO_BOOST)

    def paces(self, game: Battle, unit: Unit, usual: Paces) -> Paces:
        return (
            (Pace("move", self.move, is_slowed=False, finds_difficult_dangerous=True),)
            if q.BIKE in unit.shared
            else usual
        )

    def charge_pace(self, game: Battle, unit: Unit, usual: Pace) -> Pace:
        return usual._replace(is_slowed=False, finds_difficult_dangerous=True) if q.BIKE in unit.shared else usual

    def may_run(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual and q.BIKE not in unit.anyone

    def toughness(self, game: Battle, profile: Profile, usual: int) -> int:
        return usual + self.toughness_bonus if q.BIKE in profile.qualities else usual

    def guns_allowed(self, game: Battle, gunner: Gunner, usual: int) -> int:
        """A bike that has a second wound and is no character has a second rider."""
        profile = gunner.model.profile
        has_two_riders = q.BIKE in profile.qualities and profile.wounds > 1 and q.CHARACTER not in profile.qualities
        return max(usual, 2) if has_two_riders else usual

    def fall_back_roll(self, game: Battle, unit: Unit, usual: Roll) -> Roll:
        return _fleeing_further(unit, q.BIKE, self.fall_back_dice, usual)


@rule("jetbikes", needs="bikes")
class Jetbikes(Rule):
    """Bikes that fly, and test for terrain only where they start and end."""

    def model_profile(self, game: Battle, unit: UnitProfile, usual: Profile) -> Profile:
        return granting(usual, q.JETBIKE, q.BIKE, q.RELENTLESS, q.TURBO_BOOST)

    def paces(self, game: Battle, unit: Unit, usual: Paces) -> Paces:
        return tuple([pace._replace(flies=True) for pace in usual]) if q.JETBIKE in unit.shared else usual


@rule("beasts")
class Beasts(Rule):
    """Beasts and cavalry are fleet, and assault 12", with the terrain roll doubled."""

    assault: Inches = 12
    fall_back_dice: DiceCount = 3

    def model_profile(self, game: Battle, unit: UnitProfile, usual: Profile) -> Profile:
        return granting(usual, q.BEAST, q.FLEET)

    def charge_pace(self, game: Battle, unit: Unit, usual: Pace) -> Pace:
        return usual._replace(inches=self.assault) if q.BEAST in unit.shared else usual

    def fall_back_roll(self, game: Battle, unit: Unit, usual: Roll) -> Roll:
        return _fleeing_further(unit, q.BEAST, self.fall_back_dice, usual)


@rule("monstrous-creatures")
class MonstrousCreatures(Rule):
    """Moves through cover, is relentless and fires two weapons. In melee it allows no armour,
    and rolls 2D6 on vehicles.
    """

    guns: Count = 2
    dice_against_armour: DiceCount = 2

    def model_profile(self, game: Battle, unit: UnitProfile, usual: Profile) -> Profile:
        return granting(usual, q.MONSTROUS, q.MOVE_THROUGH_COVER, q.RELENTLESS)

    def guns_allowed(self, game: Battle, gunner: Gunner, usual: int) -> int:
        return self.guns if q.MONSTROUS in gunner.model.profile.qualities else usual

    def allows_armour(self, game: Battle, strike: Strike, usual: bool) -> bool:
        return usual and not self._strikes(strike)

    def penetration_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return usual.but(dice=self.dice_against_armour) if self._strikes(strike) else usual

    def _strikes(self, strike: Strike) -> bool:
        return strike.melee and q.MONSTROUS in strike.profile.qualities and not strike.is_hazard


def _guns_and_crew(unit: Unit) -> tuple[list[Model], list[Model]]:
    guns = [model for model in unit.models if q.ARTILLERY in model.profile.qualities]
    return guns, [model for model in unit.models if model not in guns]


@rule("artillery", essential=True)
class Artillery(Rule):
    """Shots hit a gun on 1-4, and any glance destroys it. Each gun needs a crewman. No fire after moving,
    no assault.
    """

    crew_within: Inches = 2
    hits_gun_up_to: Target = 4

    def hits_gun_roll(self, game: Battle, strike: Strike, usual: Roll) -> Roll:
        return usual.needing(self.hits_gun_up_to)

    def may_move(self, game: Battle, unit: Unit, usual: bool) -> bool:
        if q.ARTILLERY not in unit.anyone:
            return usual
        guns, crew = _guns_and_crew(unit)
        return usual and len(crew) >= len(guns)

    may_run = may_move

    def may_charge(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual and q.ARTILLERY not in unit.anyone

    def bursts(self, game: Battle, shot: Shot, usual: int) -> int:
        """The first of the crew each work a gun, and so do not fire their own weapons unless the unit has moved."""
        if q.ARTILLERY not in shot.unit.anyone:
            return usual
        guns, crew = _guns_and_crew(shot.unit)
        if st.MOVED in shot.unit.statuses:
            return 0 if shot.model in guns else usual
        if shot.model in guns:
            is_crewed = guns.index(shot.model) < len(crew)
            return usual if is_crewed and game.state.space.gap([shot.model], crew) <= self.crew_within else 0
        return 0 if shot.model in crew[: len(guns)] else usual

    def damage_result(self, game: Battle, damage: Damage, usual: int) -> int:
        return WRECKED if q.ARTILLERY in damage.model.profile.qualities else usual

    def is_always_caught(self, game: Battle, unit: Unit, usual: bool) -> bool:
        return usual or q.ARTILLERY in unit.anyone

    def after_casualties(self, game: Battle, outcome: Outcome) -> None:
        if q.ARTILLERY in outcome.situation.target.anyone:
            guns, crew = _guns_and_crew(outcome.situation.target)
            if not crew:
                remove(game, self.id, guns, outcome.situation.strikes[0].attacker)


@rule("swarms")
class Swarms(Rule):
    """Have stealth, and suffer double from each unsaved wound of a blast or template."""

    times: Count = 2

    def model_profile(self, game: Battle, unit: UnitProfile, usual: Profile) -> Profile:
        return granting(usual, q.SWARM, q.STEALTH)

    def wounds_suffered(self, game: Battle, blow: Blow, usual: int) -> int:
        if q.SWARM not in blow.victim.qualities:
            return usual
        qualities = blow.strike.weapon.qualities
        return usual * self.times if q.BLAST in qualities or q.TEMPLATE in qualities else usual


def may_join(character: Unit, host: Unit) -> bool:
    """Not vehicles, nor units that are always a single model, unless that is another character."""
    is_steady = not host.is_locked and st.FALLING_BACK not in host.statuses
    return host is not character and not host.is_vehicle and (len(host.roster) > 1 or host.is_character) and is_steady


@rule("independent-characters")
class IndependentCharacters(Rule):
    """Join and leave units, are shot as part of them and fight apart. They move through cover
    and are skilled riders.
    """

    joins_within: Inches = 2

    def model_profile(self, game: Battle, unit: UnitProfile, usual: Profile) -> Profile:
        return granting(usual, q.CHARACTER, q.MOVE_THROUGH_COVER, q.SKILLED_RIDER)

    def setup_phases(self, game: Battle, nothing: None, usual: tuple[Phase, ...]) -> tuple[Phase, ...]:
        return (*usual, Phase(24, "joining", self._start_joined))

    def _start_joined(self, game: Battle) -> Step[None]:
        for character in game.state.units:
            if character.is_character and not character.characters:
                hosts = [host for host in game.state.squads(character.side, "waiting") if may_join(character, host)]
                hosts.sort(key=lambda host: _suits(game, character, host), reverse=True)
                options: list[Option[Unit | None]] = [Option("join", host, host.name) for host in hosts]
                suited = sum([_suits(game, character, host)[0] > 0 for host in hosts])
                options.insert(suited, Option("alone", None, "Stay alone"))
                yield from self._join(game, character, options)

    def _join(self, game: Battle, character: Unit, options: list[Option[Unit | None]]) -> Step[None]:
        host = yield from Choose(self.id, character.side, "join", options, unit=character.id)
        if host:
            game.state.join(character, host)
            game.emit(Did(self.id, character.id, "joins", host.id))

    def turn_phases(self, game: Battle, nothing: None, usual: tuple[Phase, ...]) -> tuple[Phase, ...]:
        return (*usual, Phase(21, "joining-up", self._join_neighbours))

    def _join_neighbours(self, game: Battle) -> Step[None]:
        """However a lone character came to be beside a unit, it is part of it once all moves are made."""
        for unit in game.state.squads(game.state.active):
            is_alone = unit.is_character and not unit.characters and unit.lead is unit
            if is_alone and not unit.is_locked and _KEEPS_APART.isdisjoint(unit.statuses):
                yield from self._join_nearby(game, unit)

    def counts_as_moved(self, game: Battle, gunner: Gunner, usual: bool) -> bool:
        return usual or st.MOVED in gunner.model.statuses

    def instead_of_moving(self, game: Battle, unit: Unit, usual: Actions) -> Actions:
        if not unit.characters or game.state.agenda.queue is None:
            return usual
        return (*usual, *[self._leaving(game, character) for character in unit.characters])

    def _leaving(self, game: Battle, character: Unit) -> Action:
        def leave() -> None:
            """The two then move one after the other, the character first."""
            host = character.lead
            game.state.part(character)
            game.emit(Did(self.id, character.id, "leaves", host.id))
            game.state.agenda.queue[:0] = [character.id, host.id]  # type: ignore[index]

        return Action("leave", f"{character.name} leaves", leave, lambda _: NEVER_WORTH_IT)

    def after_moving(self, game: Battle, unit: Unit) -> Step[None]:
        """A character that ends its move near units that it could join must join one, and neither moves further."""
        if unit.is_character and not unit.characters and unit.where == "field" and st.MOVED in unit.statuses:
            yield from self._join_nearby(game, unit)

    def _join_nearby(self, game: Battle, unit: Unit) -> Step[None]:
        state = game.state
        near = [
            host
            for host in state.squads(unit.side)
            if may_join(unit, host) and state.space.gap(unit.squad, host.squad) <= self.joins_within
        ]
        if near:
            yield from self._join(game, unit, [Option("join", host, host.name) for host in near])
            state.mark(unit.lead, st.CANNOT_MOVE, *(each for each in _CARRIED_OVER if each in unit.statuses))
            if st.MOVED in unit.statuses:
                # The character fires as having moved, and a unit that stood still does not.
                unit.models[0].statuses.grant(st.MOVED, state.tick)
            unit.statuses.clear()


_CARRIED_OVER = (st.CANNOT_SHOOT, st.CANNOT_CHARGE, st.CANNOT_RUN)
_KEEPS_APART = frozenset((st.FALLING_BACK, st.GONE_TO_GROUND))


def _suits(game: Battle, character: Unit, host: Unit) -> tuple[int, float]:
    """By default a character starts where its list says, or with the dearest unit of its own type that has room."""
    if host.name == character.profile.joins:
        return 2, 0
    same_type = host.shared.intersection(q.UNIT_TYPES) == character.own.intersection(q.UNIT_TYPES)
    holds = [unit.profile.models[0].hold for unit in game.state.armies[host.side] if unit.name == host.profile.rides_in]
    has_room = all(hold and hold.capacity > len(host.squad) for hold in holds)
    return int(same_type and has_room and not host.is_character and not host.characters), host.profile.points
