"""Resolving a declared attack: shots, hit, wound, then save and damage one at a time. It changes nothing."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from houserule.engine.adding import sum
from houserule.engine.amounts import Amount
from houserule.engine.decisions import Choose, Option, Step
from houserule.engine.prospects import Odds
from houserule.engine.rolls import Roll, Tally, throw
from houserule.engine.stages import Repeat, Stage
from houserule.rules.common.groups import majority
from houserule.rules.ninth import qualities as q
from houserule.rules.ninth import rolls
from houserule.rules.ninth.command import can_reroll
from houserule.rules.ninth.hooks import Battle
from houserule.rules.ninth.profiles import NEVER
from houserule.rules.ninth.state import Model, Unit
from houserule.rules.ninth.subjects import Blow, Setback, Strike, Victim

EXCESS, OVERKILL = "excess-damage", "overkill"
"""What `odds` is told of: damage beyond what its model could lose, and wounds with no model left to take them."""


class Progress(NamedTuple):
    """How far an attack has come. Groups of the target's models are known by their place in the Harm."""

    attacks: int = 0
    hits: int = 0
    wounds: int = 0
    piercing: int = 0
    """Further wounds, from natural sixes that improve AP."""
    mortals: int = 0
    overheats: int = 0
    unsaved: int = 0
    slain: tuple[int, ...] = ()
    """For each group."""
    group: int = -1
    """Of the model that must take the next wound, or -1 if the defender may choose."""
    hurt: int = 0
    """The wounds that this model has lost in all."""


def _is_pending(progress: Progress) -> int:
    return progress.wounds or progress.piercing or progress.unsaved or progress.mortals


class Harm:
    """Wounds that fall on a unit's models, in groups that are alike in profile and cover, cheapest first."""

    cause: Strike | None = None

    def __init__(self, target: Unit, cover: Mapping[int, int]) -> None:
        self.target, self.cover = target, cover
        self.groups = list(target.groups.values())
        if cover and len(set(map(cover.get, target.ids))) > 1:
            alike: dict[tuple[object, int], list[Model]] = {}
            for model in target.models:
                alike.setdefault((model.profile, cover.get(model.id, 0)), []).append(model)
            self.groups = list(alike.values())
        if len(self.groups) > 1:
            self.groups.sort(key=self._dearness)
        self.first: Model | None = None
        """The model that is already hurt, or picked in this phase."""
        if target.picked >= 0 or target.most_wounds > 1:
            self.first = next((m for m in target.models if m.wounds < m.profile.wounds or m.id == target.picked), None)

    def _dearness(self, group: list[Model]) -> tuple[bool, int, int]:
        """Lists price units and not models, so the commonest model is taken to be the cheapest."""
        model = group[0]
        profile = model.profile
        return q.CHARACTER in profile.keywords, -self.target.profile.models.count(profile), -self.cover.get(model.id, 0)

    def start(self, attacks: int = 0, mortals: int = 0, hits: int = 0) -> Progress:
        first, slain = self.first, (0,) * len(self.groups)
        if not first:
            return Progress(attacks, hits, 0, 0, mortals, 0, 0, slain)
        group = next(at for at, models in enumerate(self.groups) if first in models)
        return Progress(attacks, hits, 0, 0, mortals, 0, 0, slain, group, first.profile.wounds - first.wounds)

    def stages(self) -> list[Stage[Progress]]:
        return [Repeat(self.next_wound, _is_pending)]

    def next_wound(self, game: Battle, progress: Progress) -> Progress | Step[Progress]:
        if progress.group < 0:
            return self._allocate(game, progress)
        return self._mortal_wound(game, progress)

    def _allocate(self, game: Battle, progress: Progress) -> Progress | Step[Progress]:
        left = [at for at, models in enumerate(self.groups) if progress.slain[at] < len(models)]
        if len(left) > 1:
            return self._choose_group(progress, left)
        if left:
            return Progress(*progress[:8], left[0])
        game.dice.count(OVERKILL, sum(progress[2:5]) + progress.unsaved)
        return Progress(overheats=progress.overheats, slain=progress.slain)

    def _choose_group(self, progress: Progress, left: list[int]) -> Step[Progress]:
        options = [Option("victim", at, self.groups[at][0].profile.name) for at in left]
        group = yield from Choose("allocate", self.target.side, "allocate", options, unit=self.target.id, routine=True)
        return Progress(*progress[:8], group)

    def _mortal_wound(self, game: Battle, progress: Progress) -> Progress:
        """Each is allocated by itself, so they spill from one model to the next."""
        return self.lose(game, progress._replace(mortals=progress.mortals - 1), 1, 1)

    def lose(self, game: Battle, progress: Progress, damage: int, times: int) -> Progress:
        """Takes damage from so many attacks off the group in hand. What a model cannot lose is lost."""
        slain, group, hurt = progress[7:]
        models = self.groups[group]
        profile, dead = models[0].profile, slain[group]
        ignore = game.shape(rolls.IGNORE, Victim(models[0], self.cause))
        for later in range(times - 1, -1, -1):
            hurt += damage - (0 if ignore.certain is False else game.tally(ignore, damage, self.target.id).passed)
            if has_died := hurt >= profile.wounds:
                if hurt > profile.wounds:
                    game.dice.count(EXCESS, hurt - profile.wounds)
                dead, hurt = dead + 1, 0
                if dead == len(models):
                    game.dice.count(OVERKILL, later + progress.unsaved)
                    break
        if dead > slain[group]:
            slain = (*slain[:group], dead, *slain[group + 1 :])
        # Saves were rolled together for this group, so their damage stays with it while it has models.
        stays = dead < len(models) and (not has_died or progress.unsaved)
        return Progress(*progress[:6], progress.unsaved if stays else 0, slain, group if stays else -1, hurt)


class Attack(Harm):
    """The stages of one Strike. Each adds to the progress so far, since `odds` plays them once for each attack."""

    def __init__(self, strike: Strike) -> None:
        super().__init__(strike.target, strike.cover)
        self.strike = self.cause = strike

    def stages(self) -> list[Stage[Progress]]:
        return [self.shots, self.hit, self.wound, *super().stages()]

    def shots(self, game: Battle, progress: Progress) -> Progress | Step[Progress]:
        strike = self.strike
        count, shots = shots_of(game, strike)
        if shots.dice:
            shots = game.ask.shots(strike, shots)
        if shots.dice:
            return self._roll_shots(
                game, progress, count, rolls.SHOTS.but(dice=shots.dice, sides=shots.sides, modifier=shots.plus)
            )
        return Progress(count * shots.plus * strike.weapon.hit_rolls, *progress[1:])

    def _roll_shots(self, game: Battle, progress: Progress, count: int, roll: Roll) -> Step[Progress]:
        strike = self.strike
        roll, least, attacker = game.shape(roll, strike), game.ask.least_shots(strike, 0), strike.attacker
        totals = sorted([max(least, game.throw(roll, attacker.id).total) for _ in range(count)])

        def gain(odds: Odds) -> float:
            more = sum([max(least, total) * chance for total, chance in odds.totals(roll).items()]) - totals[0]
            return (
                more * odds.chance(hit_roll(game, strike)) * odds.chance(self.wound_roll(game)) * self.wound_worth(game)
            )

        may = totals and totals[0] < roll.dice * roll.sides + roll.modifier and roll.reroll == "nothing"
        if may and can_reroll(game, attacker) and (yield from game.ask.rerolls(Setback(attacker, roll, gain))):
            totals[0] = max(least, game.throw(roll, attacker.id).total)
        return Progress(sum(totals) * strike.weapon.hit_rolls, *progress[1:])

    def _test(self, game: Battle, unit: Unit, roll: Roll, count: int, stage: int) -> Step[Tally]:
        """So many tests, of which one failure may be bought again unless all have been re-rolled already."""
        tally = game.tally(roll, count, unit.id)
        if tally.passed == count or roll.certain is not None or roll.reroll == "failures" or not can_reroll(game, unit):
            return tally
        if stage != _SAVING and unit.side == self.target.side:
            return tally
        again = roll.but(reroll="nothing")
        if roll.reroll == "ones" and count - tally.passed <= sum([_fails(again, face) for face in tally.faces[count:]]):
            return tally
        # Where 1s are re-rolled, a 1 that is still showing is a second roll, and stands.
        saves_firer = roll.reroll == "nothing" and rolls.OVERHEATS in tally.triggers

        def gain(odds: Odds) -> float:
            if stage == _SAVING:
                return odds.chance(roll) * self.damage_worth()
            onwards = odds.chance(self.wound_roll(game)) if stage == _HITTING else 1.0
            firer = saves_firer * self.strike.models[0].wounds * unit.wound_points * 5 / 6
            return odds.chance(again) * onwards * self.wound_worth(game) + firer

        if not (yield from game.ask.rerolls(Setback(unit, again, gain))):
            return tally
        result, triggers = game.throw(again, unit.id), list(tally.triggers)
        if saves_firer:
            triggers.remove(rolls.OVERHEATS)
        return Tally(tally.passed + result.passed, (*triggers, *result.triggers))

    def hit(self, game: Battle, progress: Progress) -> Step[Progress]:
        strike, weapon = self.strike, self.strike.weapon
        if not progress.attacks:
            return progress
        tally = yield from self._test(game, strike.attacker, hit_roll(game, strike), progress.attacks, _HITTING)
        if not tally.triggers:
            return Progress(0, tally.passed, *progress[2:])
        sixes = tally.triggers.count(rolls.SIX)
        wounds = sixes * (q.SIXES_WOUND in weapon.qualities)
        hits = tally.passed + sixes * weapon.extra_hits - wounds
        overheats = progress.overheats + tally.triggers.count(rolls.OVERHEATS)
        return progress._replace(attacks=0, hits=hits, wounds=wounds, overheats=overheats)

    def wound_roll(self, game: Battle) -> Roll:
        ask, strike, groups = game.ask, self.strike, self.target.groups
        toughness = majority(groups, lambda kind: ask.toughness(Victim(groups[kind][0], strike), kind.toughness))
        return game.shape(rolls.WOUND.needing(to_wound(ask.strength(strike, strike.strength), toughness)), strike)

    def wound(self, game: Battle, progress: Progress) -> Step[Progress]:
        strike, weapon = self.strike, self.strike.weapon
        if not progress.hits:
            return progress
        tally = yield from self._test(game, strike.attacker, self.wound_roll(game), progress.hits, _WOUNDING)
        piercing, mortals = 0, progress.mortals
        if sixes := tally.triggers.count(rolls.SIX):
            piercing = sixes if weapon.ap_on_six else 0
            mortals += game.roll_amount(
                rolls.MORTAL_WOUNDS, weapon.mortal_on_six, strike.attacker, strike.attacker.id, sixes
            )
        return Progress(0, 0, progress.wounds + tally.passed - piercing, piercing, mortals, *progress[5:])

    def next_wound(self, game: Battle, progress: Progress) -> Progress | Step[Progress]:
        if progress.group < 0:
            return self._allocate(game, progress)
        if progress.unsaved:
            return self._damage(game, progress)
        return (
            self._save(game, progress) if progress.wounds or progress.piercing else self._mortal_wound(game, progress)
        )

    def blow(self, group: int, piercing: bool = False) -> Blow:
        model = self.groups[group][0]
        return Blow(self.strike, model.profile, self.cover.get(model.id, 0), piercing, model)

    def _save(self, game: Battle, progress: Progress) -> Step[Progress]:
        """Saves are rolled together while they cannot outlast the cheapest group.

        A dearer model takes them one at a time, so that the defender chooses afresh when it dies.
        """
        _, _, wounds, piercing, mortals, overheats, _, slain, group, hurt = progress
        count = wounds or piercing
        if len(self.groups) > 1:
            is_cheapest = not group or all(slain[at] == len(self.groups[at]) for at in range(group))
            count = min(count, len(self.groups[group]) - slain[group]) if is_cheapest else 1
        roll = save_roll(game, self.blow(group, not wounds))
        saved = 0 if roll.certain is False else (yield from self._test(game, self.target, roll, count, _SAVING)).passed
        wounds, piercing = (wounds - count, piercing) if wounds else (0, piercing - count)
        return Progress(0, 0, wounds, piercing, mortals, overheats, count - saved, slain, group, hurt)

    def damage_roll(self, game: Battle) -> Roll:
        return game.shape(_amount_roll(self.strike.weapon.damage), self.strike)

    def damage_taken(self, game: Battle, group: int, rolled: int) -> int:
        ask, profile = game.ask, self.groups[group][0].profile
        if not game.state.has_odd_attacks:
            return ask.damage_taken(profile, max(0, rolled))
        blow = self.blow(group)
        return ask.damage_suffered(blow, ask.damage_taken(profile, ask.damage_dealt(blow, max(1, rolled))))

    def _damage(self, game: Battle, progress: Progress) -> Progress | Step[Progress]:
        roll, profile = self.damage_roll(game), self.groups[progress.group][0].profile
        if roll.dice:
            return self._roll_damage(game, progress, roll)
        game.note("damage")
        damage = self.damage_taken(game, progress.group, roll.modifier)
        times = progress.unsaved if profile.ignores_wounds == NEVER else 1
        return self.lose(game, Progress(*progress[:6], progress.unsaved - times, *progress[7:]), damage, times)

    def _roll_damage(self, game: Battle, progress: Progress, roll: Roll) -> Step[Progress]:
        attacker, profile = self.strike.attacker, self.groups[progress.group][0].profile

        def taken(total: int) -> int:
            return self.damage_taken(game, progress.group, total)

        left, damage = profile.wounds - progress.hurt, taken(game.throw(roll, attacker.id).total)

        def gain(odds: Odds) -> float:
            again = sum([min(left, taken(total)) * chance for total, chance in odds.totals(roll).items()])
            return (again - damage) * self.target.wound_points

        is_meant = attacker.side != self.target.side
        may = is_meant and damage < left and roll.reroll == "nothing" and can_reroll(game, attacker)
        if may and (yield from game.ask.rerolls(Setback(attacker, roll, gain))):
            damage = taken(game.throw(roll, attacker.id).total)
        return self.lose(game, Progress(*progress[:6], progress.unsaved - 1, *progress[7:]), damage, 1)

    def damage_worth(self) -> float:
        """Roughly, in points, of one unsaved wound."""
        return min(self.strike.weapon.damage.mean, self.target.most_wounds) * self.target.wound_points

    def wound_worth(self, game: Battle) -> float:
        """Roughly, in points, of one wound that has still to be saved."""
        roll = save_roll(game, self.blow(0))
        return self.damage_worth() * max(1, min(6, (roll.needs or NEVER) - 1)) / 6


_HITTING, _WOUNDING, _SAVING = range(3)
_NO_SAVE = rolls.SAVE.but(needs=NEVER, certain=False)


@cache
def _fails(roll: Roll, face: int) -> bool:
    return not throw(roll, lambda sides, count: [face]).passed


@cache
def _amount_roll(damage: Amount) -> Roll:
    return rolls.DAMAGE.but(dice=damage.dice, sides=damage.sides, modifier=damage.plus)


def to_wound(strength: int, toughness: int) -> int:
    if strength == toughness:
        return 4
    if strength > toughness:
        return 2 if strength >= 2 * toughness else 3
    return 6 if 2 * strength <= toughness else 5


def wield(game: Battle, strike: Strike) -> Strike:
    """Gives a strike its weapon as the rules now have it used."""
    if "weapon_used" in game.state.amended:
        shot = strike.shot
        strike.listed, strike.weapon = shot.weapon, game.ask.weapon_used(shot, shot.weapon)
    return strike


def shots_of(game: Battle, strike: Strike) -> tuple[int, Amount]:
    """How many times it fires, and how many shots each time."""
    shots = strike.weapon.shots
    if "shots_each" in game.state.amended and not strike.melee:
        bursts = strike.count // len(strike.models)
        usual = Amount(shots.plus * bursts, shots.dice * bursts, shots.sides)
        if (each := game.ask.shots_each(strike, usual)) != usual:
            return len(strike.models), each
    return strike.count, shots


def hit_roll(game: Battle, strike: Strike) -> Roll:
    skill = strike.skill
    if game.state.has_odd_attacks:
        skill = (game.ask.weapon_skill if strike.melee else game.ask.ballistic_skill)(strike, skill)
    roll = game.shape(rolls.HIT.needing(skill), strike)
    if strike.overwatch and roll.certain is None:
        return roll.but(needs=strike.overwatch, modifier=0)
    return roll


def save_roll(game: Battle, blow: Blow) -> Roll:
    """Armour, less AP and with cover, or the invulnerable save if that is better."""
    ask = game.ask
    armour = ask.armour_save(blow, blow.victim.save) - ask.ap(blow, blow.strike.weapon.ap) - ask.cover_bonus(blow, 0)
    needs = ask.invulnerable(blow, max(2, armour))
    roll = game.shape(rolls.SAVE.needing(needs), blow)
    is_hopeless = (roll.needs or 0) - roll.modifier > roll.dice * roll.sides and not roll.always_passes
    return _NO_SAVE if is_hopeless and roll.certain is None else roll
