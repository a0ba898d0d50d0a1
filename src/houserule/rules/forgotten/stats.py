"""The stat line, and the two tests that many rules call for."""

from typing import Annotated

from houserule.engine.rolls import Roll
from houserule.engine.rules import Between, Inches, Rule, Share, rule
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.state import Model, Team
from houserule.rules.forgotten.subjects import Attack, Wielding

D10Target = Annotated[int, Between(1, 11)]
"""What a d10 needs. 11 means never."""
Factor = Annotated[float, Between(0, 5)]


@rule("stats", origin="ours", essential=True)
class Stats(Rule):
    """Shoot, CQC and Will are d10 targets; Physique passes on 11 less its rating; range is close, long or neither."""

    close_range: Inches = 6.0
    long_range: Share = 0.5
    """The share of a weapon's range beyond which it is long."""
    physique_from: Annotated[int, Between(2, 20)] = 11

    def range_band(self, game: Battle, attack: Attack, usual: int) -> int:
        inches = attack.situation.range
        wielding = Wielding(attack.attacker, attack.weapon, attack.situation.pace, attack.situation.held)
        is_long = inches > self.long_range * game.ask.reach(wielding, attack.weapon.range)
        return usual | (CLOSE if inches <= self.close_range else 0) | (LONG if is_long else 0)


CLOSE, LONG = 1, 2
"""Flags, since a short weapon can be at both ranges at once."""


def physique_test(game: Battle, roll: Roll, model: Model) -> Roll:
    needs = game.rules[Stats].physique_from - game.ask.physique(model, model.profile.physique)
    return game.shape(roll.needing(needs), model)


def quality_test(game: Battle, roll: Roll, team: Team) -> Roll:
    return game.shape(roll.needing(game.ask.quality(team, 0)), team)


def has_quality(game: Battle, model: Model, quality: str) -> bool:
    return quality in game.ask.qualities(model, model.profile.qualities)


def reach_of(game: Battle, wielding: Wielding) -> float:
    weapon = wielding.weapon
    return game.ask.melee_reach(wielding, 0.0) if weapon.kind == "melee" else game.ask.reach(wielding, weapon.range)
