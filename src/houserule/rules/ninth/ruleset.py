"""The rule set `ninth`. Where rules share a hook, they act in the order of this list."""

from typing import Any

from houserule.engine.game import Game
from houserule.engine.guide import Guide
from houserule.engine.ruleset import Chapters, RuleSet
from houserule.rules.ninth import (
    attack_rules,
    casualties,
    charges,
    command,
    fights,
    morale,
    psychic,
    reinforcements,
    scoring,
    shooting,
    turns,
    weapons,
)
from houserule.rules.ninth.metrics import METRICS
from houserule.rules.ninth.qualities import QUALITIES
from houserule.rules.ninth.rolls import ROLLS
from houserule.rules.ninth.statuses import STATUSES
from houserule.rules.ninth.system import Ninth
from houserule.rules.ninth.tabletop import (
    aircraft,
    arrivals,
    boarding,
    breaking_off,
    control,
    deployment,
    ground,
    movement,
    objectives,
    primary,
    space,
    terrain,
    walking,
)

CHAPTERS: Chapters = {
    "Basics": (
        attack_rules.Profiles,
        attack_rules.Keywords,
        attack_rules.Brackets,
        turns.Turns,
        space.Measure,
        ground.Coherency,
        ground.Engagement,
        attack_rules.ReRolls,
        turns.RollOff,
    ),
    "Command": (
        command.CommandPoints,
        command.CommandReRoll,
    ),
    "Movement": (
        movement.Moving,
        walking.Advance,
        walking.FallBack,
        breaking_off.CutThemDown,
        breaking_off.DesperateBreakout,
        movement.Fly,
        boarding.Embark,
        boarding.Disembark,
        casualties.BailOut,
        boarding.EmergencyDisembark,
        reinforcements.Reinforcements,
        arrivals.StrategicReserves,
        arrivals.DeepStrike,
        aircraft.Aircraft,
    ),
    "Psychic": (
        psychic.Cast,
        psychic.Deny,
        psychic.Perils,
        psychic.Smite,
    ),
    "Attacks": (
        attack_rules.Hit,
        attack_rules.Wound,
        attack_rules.Allocate,
        attack_rules.Save,
        attack_rules.Invulnerable,
        attack_rules.Damage,
        attack_rules.MortalWounds,
        attack_rules.IgnoreWounds,
    ),
    "Shooting": (
        shooting.Targets,
        weapons.Assault,
        weapons.Heavy,
        weapons.RapidFire,
        weapons.Pistol,
        weapons.Grenade,
        weapons.BigGuns,
        weapons.Blast,
        weapons.LookOutSir,
        weapons.Indirect,
    ),
    "Common abilities": (
        attack_rules.Auras,
        attack_rules.ExplodingSixes,
        attack_rules.AutoHit,
        attack_rules.Overheat,
        attack_rules.Melta,
        attack_rules.ReduceDamage,
        attack_rules.Explodes,
        fights.FightTwice,
        scoring.ObjectiveSecured,
    ),
    "Charges and fights": (
        charges.Charging,
        charges.Overwatch,
        charges.HeroicIntervention,
        fights.FightOrder,
        fights.PileIn,
        fights.Melee,
        fights.CounterOffensive,
    ),
    "Morale": (
        morale.Morale,
        morale.Attrition,
        morale.Stragglers,
        morale.InsaneBravery,
    ),
    "Terrain": (
        terrain.Terrain,
        terrain.Pieces,
        terrain.LightCover,
        terrain.HeavyCover,
        terrain.DenseCover,
        terrain.Obscuring,
        terrain.Difficult,
        terrain.Breachable,
        terrain.Scaleable,
        terrain.Defensible,
        terrain.DefenceLine,
    ),
    "The mission": (
        deployment.Layout,
        deployment.FirstTurn,
        control.Control,
        primary.Primary,
        scoring.Secondaries,
        scoring.Purge,
        scoring.NoMercy,
        objectives.Supremacy,
    ),
}
RULES = tuple(rule for chapter in CHAPTERS.values() for rule in chapter)


def _guide(game: Game[Any, Any]) -> Guide:
    from houserule.rules.ninth.guide import NinthGuide

    return NinthGuide(game)


RULE_SET = RuleSet(
    name="ninth",
    title="Warhammer 40,000 9th edition mechanics",
    blurb="Command points, psychic powers and a tournament mission.",
    origin="base",
    system=Ninth(),
    rules=RULES,
    chapters=CHAPTERS,
    rolls=ROLLS,
    stats=("M", "WS", "BS", "S", "T", "W", "A", "Ld", "Sv", "AP", "D"),
    statuses=STATUSES,
    qualities=QUALITIES,
    metrics=METRICS,
    guide=_guide,
    options={
        "advance": "Advance",
        "fall-back": "Fall back",
        "charge": "Charge",
        "embark": "Embark",
        "disembark": "Disembark",
        "deep-strike": "Deploy by deep strike",
        "strategic-reserves": "Strategic reserves",
        "heroic-intervention": "Heroic intervention",
        "set-to-defend": "Set to defend",
        "overwatch": "Overwatch",
        "command-re-roll": "Command re-roll",
        "cut-them-down": "Cut them down",
        "desperate-breakout": "Desperate breakout",
        "emergency-disembark": "Emergency disembarkation",
        "counter-offensive": "Counter-offensive",
        "insane-bravery": "Insane bravery",
    },
)
