"""Patches of the tiny game with faults planted for `exploit` to find."""

from dataclasses import replace

from houserule.engine.decisions import Choose, Option
from houserule.engine.events import Damaged, Decided, Standing
from houserule.engine.prospects import Prospect
from houserule.engine.rules import Rule, rule
from houserule.engine.ruleset import RuleSet
from tests.tiny_game import FIELD, TINY, bands, living


@rule("bargain")
class Bargain(Rule):
    """Poachers cost half as much."""

    def fielded_army(self, game, nothing, usual):
        units = tuple(
            replace(band, points=band.points / 2) if "Poachers" in band.name else band for band in usual.units
        )
        return replace(usual, units=units)


def resting(game):
    since = max((place for place, event in enumerate(game.events) if isinstance(event, Standing)), default=0)
    return [event.unit for event in game.events[since:] if isinstance(event, Decided) and "rest" in event.taken]


@rule("lurk")
class Lurk(Rule):
    """A band that rests gets its losses back, and picks off an enemy. Bots are not told."""

    attacker_only: bool = False

    def round_ends(self, game, turn):
        alive, sides = game.state.alive, game.setup.unit_sides
        for band in resting(game):
            if self.attacker_only and sides[band] != game.state.attacker:
                continue
            alive[band] = bands(game)[band].models
            for target in living(game, 1 - sides[band])[:1]:
                alive[target] -= 1
                game.emit(Damaged(self.id, target, band, 1, (alive[target],), bands(game)[target].cost))
        yield from ()


@rule("prayer")
class Prayer(Rule):
    """After each round a side may pray, which does nothing, and which bots are told costs a point."""

    def round_ends(self, game, turn):
        options = [Option("decline", 0), Option("pray", 1)]
        for side in (0, 1):
            yield from Choose(self.id, side, "pray", options, foresight=lambda _: [Prospect(), Prospect(spends=1)])


@rule("truce")
class Truce(Rule):
    """In every other game no strike can slay."""

    def strike_roll(self, game, target, usual):
        return usual.but(certain=False) if game.setup.seed % 2 else usual


@rule("ruin")
class Ruin(Rule):
    """Every game crashes."""

    def round_ends(self, game, turn):
        raise ZeroDivisionError("a planted fault")


def _patch(name, kind, base=TINY, **more):
    return RuleSet(name=name, title=kind.__doc__, origin="ours", base=base, rules=[kind], **more)


BARGAIN = _patch("tiny-bargain", Bargain)
LURK = _patch("tiny-lurk", Lurk)
FIELD_LURK = _patch("tiny-field-lurk", Lurk, FIELD)
PRAYER = _patch("tiny-prayer", Prayer, options={"pray": "Pray"})
TRUCE = _patch("tiny-truce", Truce)
RUIN = _patch("tiny-ruin", Ruin)
RULE_SETS = [BARGAIN, LURK, FIELD_LURK, PRAYER, TRUCE, RUIN]
