"""Whatever a house rule does, and whenever, the game goes on soundly."""

from functools import cache
from random import Random

import pytest

from houserule.bots import new_bot
from houserule.engine.amounts import Amount
from houserule.engine.game import Game
from houserule.engine.glossary import NOBODY, Harm
from houserule.engine.hooks import roll_hook
from houserule.engine.rulebook import Rulebook
from houserule.engine.rules import Rule, rule
from houserule.engine.ruleset import RuleSet, Setup
from houserule.patches import find_rule_set
from houserule.rules.ninth.glossary.words import NinthGlossary
from houserule.rules.ninth.rolls import ROLLS

WORDS = NinthGlossary()
LEVERS = [*WORDS.stats.values(), *WORDS.actions.values(), WORDS.weapon_qualities]
HOOKS = {hook for lever in LEVERS for hook in lever.hooks} | {roll_hook(r.name) for r in ROLLS if r.name != "roll-off"}


def do_something(game, occasion, luck):
    anyone = range(len(game.state.units))
    unit, other = (
        luck.choice([each for each in (occasion.unit, occasion.target) if each != NOBODY] or anyone) for _ in range(2)
    )
    deeds, fallen = WORDS.deeds, WORDS.fallen(game, unit)
    kind, by = luck.choice(["hits", "wounds", "mortal-wounds"]), luck.choice([NOBODY, other])
    harm = Harm(kind, luck.choice([1, 3, 12]), {"strength": Amount(8), "damage": Amount(0, 1, 3)}, by=by)
    span = luck.choice([None, "phase", "round", "next-turn"])
    step = luck.choice(
        [
            lambda: deeds.inflict(game, "chaos", unit, harm),
            lambda: deeds.move(game, "chaos", unit, 6),
            lambda: deeds.shoot(game, "chaos", unit, luck.choice([NOBODY, other])),
            lambda: deeds.strike(game, "chaos", unit, NOBODY, luck.choice([None, *fallen[-1:]])),
            lambda: deeds.heal(game, "chaos", unit, 2),
            lambda: deeds.revive(game, "chaos", unit, fallen),
            lambda: deeds.score(game, "chaos", unit % 2, 1),
            lambda: luck.choice(list(WORDS.afflictions.values())).give(game, "chaos", unit, span),
        ]
    )()
    for fact in (*WORDS.numbers.values(), *WORDS.truths.values()):
        fact.read(game, unit, None)
    assert WORDS.gap(game, unit, other) >= 0
    assert WORDS.profiles(game, unit, None)
    yield from step or ()


@rule("chaos")
class Chaos(Rule):
    """Random deeds at random cues and events."""

    def cued(self, game, cue):
        luck = Random(len(game.events) + game.setup.seed)
        cue.is_called_off = luck.random() < 0.05
        if luck.random() < 0.25:
            yield from do_something(game, WORDS.occasion(game, cue.subject, cue.name), luck)

    def happened(self, game, happening):
        luck = Random(str(happening.event) + str(len(game.events)))
        if luck.random() < 0.02:
            yield from do_something(game, WORDS.occasion(game, happening.subject, ""), luck)


def onlooker(hook):
    def look(self, game, subject, usual):
        occasion = WORDS.occasion(game, subject, hook)
        assert occasion.unit != NOBODY or occasion.target != NOBODY, hook
        return usual

    return look


Onlooker = rule("onlooker")(type("Onlooker", (Rule,), {hook: onlooker(hook) for hook in HOOKS}))


@cache
def rules_of(base):
    return Rulebook([RuleSet(name="chaos", title="", origin="ours", rules=(Chaos, Onlooker), base=find_rule_set(base))])


def play_soundly(base, bot, seed):
    rules, luck = rules_of(base), Random(seed)
    names = luck.sample(list(rules.system.armies()), 2)
    armies = tuple(rules.system.read_army(name, rules.rule_sets[0].qualities) for name in names)
    game, bots = Game(rules, Setup(armies, seed)).begin(), [new_bot(bot, seed, seat) for seat in (0, 1)]
    twin, fork = None, luck.randrange(60, 200)
    while game.decision:
        assert rules.system.faults(game) == [], game.events[-8:]
        if len(game.inputs) == fork:
            twin = game.copy()
        game.answer(bots[game.decision.owner].decide(game.decision))
    for answer in game.inputs[fork:] if twin else ():
        twin.answer(answer)
    assert not twin or twin.events == game.events
    return game


@pytest.mark.slow(but="sametime-random-0")
@pytest.mark.parametrize(("bot", "seed"), [("random", 0), ("naive", 1), ("standard", 2)])
@pytest.mark.parametrize("base", ["ninth", "sametime"])
def test_random_deeds_at_random_times_break_nothing(base, bot, seed):
    game = play_soundly(base, bot, seed)
    assert game.state.is_over
    assert game.fired["chaos"] > 10


def test_every_lever_pulls_a_hook_that_the_game_has():
    assert all(hasattr(rules_of("ninth").hooks, hook) for hook in HOOKS)
