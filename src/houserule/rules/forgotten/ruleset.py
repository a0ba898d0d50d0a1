"""The rule set `forgotten`. Where rules share a hook, they act in the order of this list."""

from typing import TYPE_CHECKING

from houserule.engine.ruleset import Chapters, RuleSet
from houserule.rules.forgotten import (
    activation,
    coherence,
    damage,
    heights,
    holds,
    missions,
    paces,
    shooting,
    sight,
    stats,
    turns,
)
from houserule.rules.forgotten.claims import CLAIMS
from houserule.rules.forgotten.hooks import Battle
from houserule.rules.forgotten.metrics import METRICS
from houserule.rules.forgotten.profiles import MODEL_QUALITIES, STATS, WEAPON_QUALITIES
from houserule.rules.forgotten.rolls import ROLLS
from houserule.rules.forgotten.state import STATUSES
from houserule.rules.forgotten.system import Forgotten

if TYPE_CHECKING:
    from houserule.engine.guide import Guide
    from houserule.engine.referee import Referee
    from houserule.engine.rulebook import Rulebook
    from houserule.engine.ruleset import Setup

CHAPTERS: Chapters = {
    "Activation": (
        turns.Initiative,
        activation.Activation,
        activation.LastSide,
        holds.HeldAction,
        coherence.Coherence,
    ),
    "Detection": (
        sight.VisionArc,
        sight.Visibility,
        sight.Stealth,
        sight.LightSources,
        sight.LightSwitches,
        sight.SpiritVision,
    ),
    "Movement": (
        paces.Paces,
        heights.Climbing,
        heights.Dropping,
        heights.Jumping,
    ),
    "Fighting": (
        stats.Stats,
        shooting.Shooting,
        shooting.Cover,
        shooting.AimedFire,
        shooting.BlindFire,
        shooting.Grenades,
        shooting.GrenadeScatter,
        shooting.CloseQuarters,
        damage.Damage,
        damage.Will,
        damage.Shock,
        missions.Missions,
    ),
}
RULES = tuple(rule for chapter in CHAPTERS.values() for rule in chapter)


def _guide(game: Battle) -> "Guide":
    from houserule.rules.forgotten.guide import ForgottenGuide

    return ForgottenGuide(game)


def _referee(rules: "Rulebook", setup: "Setup") -> "Referee":
    from houserule.rules.forgotten.referee import ForgottenReferee

    return ForgottenReferee(rules, setup)


RULE_SET = RuleSet(
    name="forgotten",
    title="The Forgotten, a d10 skirmish in the dark",
    blurb="Small teams on a space station, where facing, light and height decide.",
    origin="author",
    system=Forgotten(),
    rules=RULES,
    chapters=CHAPTERS,
    rolls=ROLLS,
    stats=STATS,
    statuses=STATUSES,
    qualities=(*MODEL_QUALITIES, *WEAPON_QUALITIES),
    metrics=METRICS,
    claims=CLAIMS,
    referee=_referee,
    guide=_guide,
    options={
        "hold": "Hold",
        "force": "Make an enemy team act",
        "interrupt": "Use a held action",
        "stationary": "Stay still",
        "cautious": "Move cautiously",
        "normal": "Move at a normal pace",
        "sprint": "Sprint",
        "fire": "Fire at full rate",
        "aim-to-hit": "Aim for +1 to hit",
        "aim-to-harm": "Aim for +1 to damage",
        "blind-fire": "Blind fire",
        "grenade": "Throw a grenade",
        "close-quarters": "Fight at close quarters",
        "light-on": "Switch a light on",
    },
)
