"""Firefight and The Forgotten stay sound whatever a patch does, through their glossaries, at whatever moment."""

from random import Random
from types import GeneratorType

import pytest

from houserule.bots import new_bot
from houserule.engine.amounts import Amount
from houserule.engine.game import Game
from houserule.engine.glossary import NOBODY, Harm
from houserule.engine.rulebook import Rulebook
from houserule.engine.rules import Rule, rule
from houserule.engine.ruleset import RuleSet, Setup
from houserule.odds.calculator import Calculator
from houserule.patches import find_rule_set

ARMIES = {"firefight": ("colonists", "brutes"), "forgotten": ("marines", "possessed")}
ODDS = Calculator()


def read_everything(game, words, unit, random):
    other = random.randrange(len(game.setup.unit_sides))
    with game.supposing:
        for model in (None, *words.fallen(game, unit)[:1]):
            for fact in (*words.numbers.values(), *words.truths.values()):
                assert fact.read(game, unit, model) >= 0
            assert words.profiles(game, unit, model)
        for test in words.tests.values():
            assert 0 <= ODDS.chance(test.roll(game, unit)) <= 1
        assert words.gap(game, unit, other) >= 0
        assert unit not in words.foes(game, unit)
        assert words.harm_worth(game, ODDS, unit, Harm("hits", 1)) >= 0
        cue = random.choice(["", *(moment.cue for moment in words.moments.values())])
        assert words.stake(game, ODDS, unit, random.choice([other, NOBODY]), cue) >= 0


def meddle(game, words, occasion, random):
    """One deed, most often to one of the units that the moment is about."""
    sides, deeds = game.setup.unit_sides, words.deeds
    about = [each for each in (occasion.unit, occasion.target) if each != NOBODY]
    unit, other = (random.choice([*about, random.randrange(len(sides))]) for _ in range(2))
    read_everything(game, words, unit, random)
    fallen, affliction = words.fallen(game, unit), random.choice(list(words.afflictions.values()))
    stats = {stat: Amount(random.randint(1, 6)) for stat in words.lists.weapon_stats}
    harm = Harm(
        random.choice(["hits", "wounds"]), random.choice([1, 2, 3, 30]), stats, by=random.choice([other, NOBODY])
    )
    deed, *arguments = random.choice(
        [
            (deeds.inflict, unit, harm),
            (deeds.move, unit, 3.0),
            (deeds.shoot, unit, random.choice([other, NOBODY])),
            (deeds.strike, unit, NOBODY, random.choice([None, *fallen])),
            (deeds.heal, unit, 2),
            (deeds.revive, unit, fallen),
            (deeds.score, sides[unit], 1),
            (affliction.give, unit, random.choice([None, "phase", "round", "next-turn"])),
            (affliction.lift, unit),
        ]
    )
    if type(step := deed(game, "meddler", *arguments)) is GeneratorType:
        yield from step


def meddled(name, seed):
    base, random = find_rule_set(name), Random(seed)
    words, eagerness = base.system.glossary(), random.choice([0.03, 0.1, 0.3])

    @rule("meddler")
    class Meddler(Rule):
        def cued(self, game, cue):
            cue.is_called_off = random.random() < 0.05
            if random.random() < 2 * eagerness:
                yield from meddle(game, words, words.occasion(game, cue.subject, cue.name), random)

        def happened(self, game, happening):
            if random.random() < eagerness / 4:
                yield from meddle(game, words, words.occasion(game, happening.subject, ""), random)

    rules = Rulebook([RuleSet(name="meddled", title="Meddled", origin="ours", rules=(Meddler,), base=base)])
    armies = tuple(rules.system.read_army(army, base.qualities) for army in ARMIES[name])
    return Game(rules, Setup(armies, seed, mission=rules.system.missions(rules)[seed % 2])).begin()


@pytest.mark.slow(but="firefight-5")
@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("name", ARMIES)
def test_any_deed_at_any_moment_leaves_the_game_sound(name, seed):
    game = meddled(name, seed)
    players = [new_bot("random" if seed % 4 else "standard", seed, side) for side in (0, 1)]
    while decision := game.decision:
        assert game.rules.system.faults(game) == []
        game.answer(players[decision.owner].decide(decision))
    assert game.state.is_over
    assert game.rules.system.faults(game) == []
    for metric in game.rules.metrics:
        figure, (least, most) = metric.measure(game), metric.bounds
        assert figure is None or least <= figure <= most, metric.name
