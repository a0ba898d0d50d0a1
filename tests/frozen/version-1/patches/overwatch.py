"""Overwatch.

A squad that is charged may first shoot at the chargers, once a turn, hitting only on a 6.

    houserule playtest examples/overwatch.py
    houserule playtest examples/overwatch.py --set overwatch.hits-on=5 --against examples/overwatch.py
"""

from contextlib import contextmanager

from houserule.kit import Did, Metric, Rule, Status, Target, rule
from houserule.kit.fifth import cues, qualities, shoot, statuses, targets_of

BASE = "fifth"

SNAP_FIRING = Status("snap-firing")
OVERWATCHED = Status("overwatched")
STATUSES = [SNAP_FIRING, OVERWATCHED]

VOLLEYS = Metric(
    "overwatch_volleys",
    "Volleys of overwatch",
    lambda game: sum(isinstance(event, Did) and event.rule == "overwatch" for event in game.events),
)


@contextmanager
def snap_firing(game, unit):
    game.state.mark(unit, SNAP_FIRING)
    try:
        yield
    finally:
        del unit.statuses[SNAP_FIRING]


@rule("overwatch")
class Overwatch(Rule):
    """Once a turn, a charged squad that could shoot fires at the chargers, and hits only on a 6.

    Blasts and templates cannot, and nor can vehicles other than walkers. The losses cause no morale test, but
    chargers who are pinned, or left out of reach, do not charge.
    """

    hits_on: Target = 6

    def cued(self, game, cue):
        if cue.name != cues.CHARGES:
            return
        chargers, unit = cue.subject.unit, cue.subject.target
        if self._may_fire(game, unit, chargers):
            game.emit(Did(self.id, unit.id, "fires overwatch at", chargers.id))
            # A bot would otherwise spare the weapons that forbid a charge of its own.
            game.state.mark(unit, OVERWATCHED, statuses.CANNOT_CHARGE)
            losses = {member: member.losses for member in chargers.members}
            with snap_firing(game, unit):
                yield from shoot(game, unit, chargers)
            for member, before in losses.items():
                member.losses = before

    def hit_roll(self, game, strike, usual):
        if SNAP_FIRING not in strike.attacker.statuses:
            return usual
        return usual.but(needs=self.hits_on, modifier=0, reroll_needs=None)

    def ballistic_skill(self, game, strike, usual):
        """Above BS5 a miss would be rolled again."""
        return 1 if SNAP_FIRING in strike.attacker.statuses else usual

    def may_fire(self, game, shot, usual):
        is_marker = qualities.BLAST in shot.weapon.qualities or qualities.TEMPLATE in shot.weapon.qualities
        return usual and not (is_marker and SNAP_FIRING in shot.unit.statuses)

    def foreseen(self, game, forecast, usual):
        """Tells a bot what a charge would cost it."""
        if forecast.cue != cues.CHARGES:
            return usual
        chargers, unit = forecast.subject.unit, forecast.subject.target
        if not self._may_fire(game, unit, chargers):
            return usual
        with snap_firing(game, unit):
            cost = game.rules.system.glossary().stake(game, forecast.odds, unit.id, chargers.id, cues.SHOOTS)
        return usual._replace(risks=usual.risks + cost)

    def _may_fire(self, game, unit, chargers):
        if unit.is_hull or OVERWATCHED in unit.statuses:
            return False
        with game.supposing, snap_firing(game, unit):
            return game.ask.may_shoot(unit, True) and chargers in targets_of(game, unit)
