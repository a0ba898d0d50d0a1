"""Declaring one squad's shooting at one target: the Situations that its salvos come to."""

from collections.abc import Hashable
from dataclasses import replace

from houserule.engine.adding import sum
from houserule.rules.common.house_rules import step_of
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth import rolls
from houserule.rules.fifth import statuses as st
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.house_rules import range_steps
from houserule.rules.fifth.muster import note_use, requalified
from houserule.rules.fifth.profiles import Profile, Weapon
from houserule.rules.fifth.salvos import Salvo, cover_of
from houserule.rules.fifth.shots import is_marker, shots_of
from houserule.rules.fifth.space import Aim, Sighting, Splash
from houserule.rules.fifth.state import Model, Unit
from houserule.rules.fifth.subjects import SIDE, Gunner, Shot, Situation, Strike


class Volley:
    """Turns the salvos that a squad fires into strikes on each squad that they hit."""

    def __init__(self, game: Battle, unit: Unit, target: Unit, sighting: Sighting, blind: bool = False) -> None:
        self.game, self.unit, self.target, self.blind = game, unit, target, blind
        self.strikes: dict[Unit, list[Strike]] = {target: []}
        self.overheated: list[Model] = []
        self.imperilled: list[Model] = []
        self._saves = {target: sighting.saves}
        self._covers: dict[Unit, int] = {}

    def declare(self, salvos: list[Salvo]) -> list[Situation]:
        marked: dict[tuple[str, Profile | None], Salvo] = {}
        for salvo in map(self._ready, salvos):
            weapon = salvo.weapon
            if not salvo.lines:
                continue
            if is_marker(weapon):
                # A battery lands its shells together, though each of its guns is chosen by itself.
                key = weapon.name, None if q.BARRAGE in weapon.qualities else salvo.shot.model.profile
                earlier = marked[key].lines if key in marked else []
                marked[key] = salvo._replace(lines=earlier + salvo.lines)
            else:
                self._shoot(salvo)
        for salvo in marked.values():
            self._mark(salvo)
        return [Situation("shooting", hit, strikes, hit.groups) for hit, strikes in self.strikes.items() if strikes]

    def _ready(self, salvo: Salvo) -> Salvo:
        """Does what firing a weapon costs, and asks in earnest what was asked in supposing, so that the rules count."""
        game, unit, shot = self.game, self.unit, salvo.shot
        game.state.mark(unit, st.SHOT)
        note_use(game, unit.side, salvo.weapon)
        gunner = Gunner(unit, shot.model)
        game.ask.counts_as_moved(gunner, st.MOVED in unit.statuses)
        game.ask.guns_allowed(gunner, 1)
        game.ask.bursts(shot, 1)
        if game.ask.bars_assault(shot, False):
            game.state.mark(unit, st.CANNOT_CHARGE)
        if q.ONE_SHOT in salvo.weapon.qualities:
            for model, _, _ in salvo.lines:
                model.spent_guns.append(salvo.gun)
        if q.PSYCHIC in salvo.weapon.qualities:
            return salvo._replace(lines=[line for line in salvo.lines if self._manifests(line[0])])
        return salvo

    def _manifests(self, psyker: Model) -> bool:
        works, perils = self.game.ask.manifests(psyker)
        if perils:
            self.imperilled.append(psyker)
        return works

    def _strike(self, weapon: Weapon, models: list[Model], aim: Aim) -> Strike:
        """Its Strength is the weapon's own, since what the rules make of that may depend on whom it hits."""
        game, unit = self.game, self.unit
        strike = Strike(unit, models, weapon, self.target)
        strike.range, _, strike.facing, strike.glimpsed = aim
        strike.ap = game.roll_amount(rolls.WEAPON_STAT, weapon.ap, strike, unit.id)
        strike.strength = min(10, game.roll_amount(rolls.WEAPON_STAT, weapon.strength, strike, unit.id))
        return strike

    def _shots(self, strike: Strike, bursts: int) -> int:
        return self.game.roll_amount(rolls.WEAPON_STAT, strike.weapon.shots, strike, self.unit.id, bursts)

    def _shoot(self, salvo: Salvo) -> None:
        game, half = self.game, salvo.weapon.range / 2
        steps = range_steps(game) if salvo.listed else None
        alike: dict[Hashable, list[tuple[Model, Aim, int]]] = {}
        for line in salvo.lines:
            aim = line[1]
            by_house_rules = steps is not None and (line[2], step_of(steps, aim.range))
            alike.setdefault((aim.range <= half, aim.facing, aim.glimpsed, by_house_rules), []).append(line)
        for lines in alike.values():
            aim, weapon = lines[-1][1], salvo.weapon
            if salvo.listed and aim.range != salvo.shot.range:
                weapon = _as_at(game, salvo.shot._replace(weapon=salvo.listed, range=aim.range), weapon)
            strike = self._strike(weapon, [model for model, _, _ in lines], aim)
            strike.cover = self._cover(self.target)
            strike.strength = game.ask.strength(strike, strike.strength)
            if salvo.listed:
                each = shots_of(game, salvo.shot._replace(weapon=weapon, range=aim.range), lines[0][2])
                strike.count = game.roll_amount(rolls.WEAPON_STAT, each, strike, self.unit.id, len(lines))
            else:
                strike.count = self._shots(strike, sum([bursts for _, _, bursts in lines]))
            if strike.count or not salvo.listed:
                self.strikes[self.target].append(strike)

    def _markers(self, salvo: Salvo, strike: Strike, aim: Aim, bursts: int) -> int:
        if not salvo.listed:
            return self._shots(strike, bursts)
        each = shots_of(self.game, salvo.shot._replace(range=aim.range), bursts)
        return self.game.roll_amount(rolls.WEAPON_STAT, each, strike, self.unit.id)

    def _mark(self, salvo: Salvo) -> None:
        game, weapon = self.game, salvo.weapon
        models = [model for model, _, _ in salvo.lines]
        strike = self._strike(weapon, models, max([aim for _, aim, _ in salvo.lines]))
        strike.cover = salvo.shot.cover
        firers = [
            (model, aim) for model, aim, bursts in salvo.lines for _ in range(self._markers(salvo, strike, aim, bursts))
        ]
        if q.TEMPLATE in weapon.qualities:
            game.note("template")
        else:
            overheat = game.shape(rolls.OVERHEAT, strike)
            if overheat.certain is None:
                fired = [game.throw(overheat, self.unit.id).passed for _ in firers]
                self.overheated += [model for (model, _), fires in zip(firers, fired, strict=True) if not fires]
                firers = [firer for firer, fires in zip(firers, fired, strict=True) if fires]
        for splash in game.ask.land_markers(strike, firers, self.blind):
            if splash.hits:
                self._splash(strike, splash)

    def _splash(self, aimed: Strike, splash: Splash) -> None:
        game, unit, weapon = self.game, splash.unit, aimed.weapon
        strike = Strike(
            self.unit, aimed.models, weapon, unit, splash.hits, ap=aimed.ap, range=aimed.range, automatic=True
        )
        barrage = not splash.off_centre and not game.ask.needs_sight(weapon, True)
        strike.facing = SIDE if barrage else splash.facing
        if aimed.glimpsed and unit is self.target and not barrage and not splash.off_centre:
            strike.facing, strike.glimpsed = aimed.facing, True
        strike.cover = self._cover(unit) if splash.saves is None else cover_of(game, unit, splash.saves)
        strike.strength = game.ask.strength(strike, aimed.strength) // (2 if splash.off_centre else 1)
        for earlier in self.strikes.setdefault(unit, []):
            if earlier.weapon is weapon and _numbers(earlier) == _numbers(strike):
                earlier.count += strike.count
                return
        self.strikes[unit].append(strike)

    def _cover(self, unit: Unit) -> int:
        if unit not in self._covers:
            if unit not in self._saves:
                own = unit is self.unit or unit is self.unit.transport
                self._saves[unit] = (
                    [] if own else self.game.state.space.sighting(self.unit, self.unit.squad, unit).saves
                )
            self._covers[unit] = cover_of(self.game, unit, self._saves[unit])
        return self._covers[unit]


def _numbers(strike: Strike) -> tuple[int, int, int]:
    return strike.strength, strike.facing, strike.cover


def _as_at(game: Battle, listed: Shot, furthest: Weapon) -> Weapon:
    """A weapon as a nearer firer has it. The furthest settles whether it is a blast, and what its range is."""
    qualities = requalified(game, listed, listed.weapon).qualities
    is_same = qualities == furthest.qualities or q.BLAST in qualities or q.TEMPLATE in qualities
    return furthest if is_same else replace(furthest, qualities=qualities)
