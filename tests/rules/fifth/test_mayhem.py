"""Whatever a house rule does, and whenever it does it, the game goes on with no fault."""

from random import Random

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
from houserule.rules.fifth.glossary import FifthGlossary

GLOSSARY = FifthGlossary()
ARMIES = ("elite", "horde", "gunline", "raiders")


@rule("mayhem")
class Mayhem(Rule):
    """Does random deeds at random cues and events, and mostly to the units concerned."""

    def cued(self, game, cue):
        chance = Random(f"{game.setup.seed} {len(game.events)} {cue.name}")
        occasion = GLOSSARY.occasion(game, cue.subject, cue.name)
        if chance.random() < 0.2:
            yield from _meddle(game, chance, [occasion.unit, occasion.target])
        cue.is_called_off = chance.random() < 0.05

    def happened(self, game, happening):
        event = happening.event
        chance = Random(f"{game.setup.seed} {len(game.events)} {event}")
        if chance.random() < (0.15 if event.kind == "damaged" else 0.02):
            yield from _meddle(game, chance, [getattr(event, name, NOBODY) for name in ("unit", "by", "target")])


def _meddle(game, chance, concerned):
    everyone = range(len(game.state.units))
    unit, other = (chance.choice([*concerned, *concerned, NOBODY]) for _ in range(2))
    unit = chance.choice(everyone) if unit == NOBODY else unit
    deeds, about = GLOSSARY.deeds, (game, "mayhem", unit)
    harm = Harm(
        chance.choice(("hits", "wounds", "mortal-wounds")),
        chance.choice((1, 3, 30)),
        {"strength": Amount(4, 1), "ap": Amount(2)},
        chance.choice([None, *GLOSSARY.weapons(game, unit)[:1]]),
        other,
    )
    affliction, fallen = chance.choice(list(GLOSSARY.afflictions.values())), GLOSSARY.fallen(game, unit)
    with game.supposing:
        odds = Calculator()
        assert GLOSSARY.harm_worth(game, odds, unit, harm) >= 0
        assert GLOSSARY.stake(game, odds, unit, other, chance.choice(("", "shoots", "charges", "fights"))) >= 0
        for fact in (*GLOSSARY.numbers.values(), *GLOSSARY.truths.values()):
            assert fact.read(game, unit, None) >= 0
    deed = chance.choice(
        [
            lambda: deeds.inflict(*about, harm),
            lambda: deeds.move(*about, 9.0),
            lambda: deeds.shoot(*about, other),
            lambda: deeds.strike(*about, other, chance.choice([None, *fallen[:1]])),
            lambda: deeds.heal(*about, 2),
            lambda: deeds.revive(*about, fallen),
            lambda: deeds.score(game, "mayhem", 0, 1),
            lambda: affliction.give(*about, chance.choice((None, "turn", "round"))),
            lambda: affliction.lift(*about),
            lambda: game.throw(chance.choice(list(GLOSSARY.tests.values())).roll(game, unit)) and None,
        ]
    )
    yield from deed() or ()


def play_with_mayhem(base, seed, bot):
    rules = Rulebook([RuleSet(name="mayhem", title="Mayhem", origin="ours", base=find_rule_set(base), rules=(Mayhem,))])
    system, qualities = rules.system, [word for each in rules.rule_sets for word in each.qualities]
    armies = tuple(system.read_army(ARMIES[(seed + step) % 4], qualities) for step in (0, 1 + seed // 4 % 3))
    tables = system.tables(rules)
    table = system.read_table(tables[seed % len(tables)]) if tables else None
    game = Game(rules, Setup(armies, seed, table)).begin()
    bots = [new_bot(bot, seed, seat) for seat in (0, 1)]
    while game.decision:
        assert system.faults(game) == []
        game.answer(bots[game.decision.owner].decide(game.decision))
    return game


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "bot"), [(0, "random"), (1, "naive"), (2, "standard")])
@pytest.mark.parametrize("base", ["fifth", "biomorph", "hive"])
def test_random_deeds_at_random_moments_break_nothing(base, seed, bot):
    game = play_with_mayhem(base, seed, bot)
    assert game.state.is_over
    assert game.fired["mayhem"] > 3
