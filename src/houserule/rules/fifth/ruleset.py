"""The rule set `fifth`. Where rules share a hook, they act in the order of this list."""

from typing import TYPE_CHECKING

from houserule.engine.ruleset import Chapters, RuleSet, Setup
from houserule.rules.fifth import (
    blows,
    charges,
    combat,
    morale,
    psykers,
    reserves,
    saves,
    shooting,
    special_rules,
    transports,
    turns,
    unit_types,
    vehicle_damage,
    vehicles,
    victory,
    weapons,
)
from houserule.rules.fifth.metrics import METRICS
from houserule.rules.fifth.qualities import QUALITIES
from houserule.rules.fifth.rolls import ROLLS
from houserule.rules.fifth.statuses import STATUSES
from houserule.rules.fifth.system import Fifth
from houserule.rules.fifth.tabletop import (
    arrivals,
    deep_strike,
    deployment,
    movement,
    objectives,
    space,
    tank_shock,
    walking,
    zones,
)

if TYPE_CHECKING:
    from houserule.engine.guide import Guide
    from houserule.engine.referee import Referee
    from houserule.engine.rulebook import Rulebook
    from houserule.rules.fifth.hooks import Battle

CHAPTERS: Chapters = {
    "Units": (
        turns.Profiles,
        unit_types.Infantry,
        unit_types.JumpInfantry,
        unit_types.Bikes,
        unit_types.Jetbikes,
        unit_types.Beasts,
        unit_types.MonstrousCreatures,
        unit_types.Artillery,
        unit_types.Swarms,
        unit_types.IndependentCharacters,
    ),
    "Movement": (
        space.Tabletop,
        movement.Movement,
        walking.Coherency,
        movement.DifficultTerrain,
        movement.DangerousTerrain,
        movement.Run,
    ),
    "Shooting": (
        shooting.Shooting,
        shooting.LineOfSight,
        weapons.ToHit,
        weapons.ToWound,
        saves.WoundAllocation,
        saves.Saves,
        saves.Cover,
        saves.GoToGround,
        saves.InstantDeath,
        weapons.RapidFire,
        weapons.WeaponTypes,
        weapons.Ordnance,
        weapons.Blast,
        weapons.Template,
        weapons.Barrage,
        weapons.MeltaLance,
        weapons.Sniper,
        weapons.Poisoned,
        weapons.Rending,
        morale.Pinning,
        weapons.GetsHot,
        weapons.TwinLinked,
        psykers.PsychicTests,
        weapons.NightFighting,
    ),
    "Assault": (
        charges.Charging,
        charges.DefendersReact,
        blows.Melee,
        blows.MeleeToHit,
        blows.PowerWeapons,
        charges.AssaultThroughCover,
        blows.Grenades,
        combat.CombatResolution,
        combat.NoRetreat,
        combat.SweepingAdvance,
        combat.PileIn,
        combat.Consolidation,
    ),
    "Vehicles": (
        vehicles.VehicleSpeed,
        vehicles.VehicleFire,
        vehicles.Fast,
        vehicles.Skimmers,
        vehicles.Walkers,
        vehicles.Squadrons,
        vehicle_damage.Penetration,
        vehicle_damage.VehicleDamage,
        vehicles.VehicleCover,
        vehicles.Smoke,
        transports.Transports,
        transports.TransportDestroyed,
        transports.OpenTopped,
        tank_shock.TankShock,
        tank_shock.DeathOrGlory,
        tank_shock.Ramming,
        vehicles.AssaultingVehicles,
    ),
    "Special rules": (
        special_rules.CounterAttack,
        special_rules.EternalWarrior,
        special_rules.Fearless,
        saves.FeelNoPain,
        special_rules.Fleet,
        special_rules.FuriousCharge,
        special_rules.HitAndRun,
        special_rules.MoveThroughCover,
        special_rules.NightVision,
        special_rules.PreferredEnemy,
        special_rules.Relentless,
        special_rules.SkilledRider,
        special_rules.SlowAndPurposeful,
        special_rules.Stealth,
        special_rules.Stubborn,
        special_rules.TankHunters,
        special_rules.TurboBoost,
    ),
    "Morale": (
        morale.Morale,
        morale.FallBack,
        morale.Regroup,
    ),
    "The game": (
        deployment.Setup,
        deployment.Infiltrate,
        deployment.Scouts,
        deployment.SeizeTheInitiative,
        reserves.Reserves,
        arrivals.Outflank,
        deep_strike.DeepStrike,
        deep_strike.Mishap,
        zones.PitchedBattle,
        zones.Spearhead,
        zones.DawnOfWar,
        turns.GameLength,
        objectives.Scoring,
        objectives.SeizeGround,
        objectives.CaptureAndControl,
        victory.KillPoints,
        victory.VictoryPoints,
    ),
}
RULES = tuple(rule for chapter in CHAPTERS.values() for rule in chapter)


def _guide(game: "Battle") -> "Guide":
    from houserule.rules.fifth.guide import FifthGuide

    return FifthGuide(game)


def _referee(rules: "Rulebook", setup: Setup) -> "Referee":
    from houserule.rules.fifth.refereeing.referee import TableReferee

    return TableReferee(rules, setup)


RULE_SET = RuleSet(
    name="fifth",
    title="Warhammer 40,000 5th edition mechanics",
    blurb="Squads and tanks take turns to move, shoot and assault, model by model.",
    origin="base",
    system=Fifth(),
    rules=RULES,
    chapters=CHAPTERS,
    rolls=ROLLS,
    stats=("WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv", "AV", "AP"),
    statuses=STATUSES,
    qualities=QUALITIES,
    metrics=METRICS,
    guide=_guide,
    referee=_referee,
    options={
        "run": "Run",
        "charge": "Charge",
        "go-to-ground": "Go to ground",
        "embark": "Embark",
        "disembark": "Disembark",
        "smoke": "Use smoke",
        "flat-out": "Go flat out",
        "turbo-boost": "Turbo-boost",
        "jet-pack": "Jet pack assault move",
        "tank-shock": "Tank shock",
        "death-or-glory": "Death or glory",
        "ram": "Ram",
        "hit-and-run": "Hit and run",
        "force-weapon": "Use a force weapon",
        "reserve": "Wait in reserve",
        "infiltrate": "Infiltrate",
        "outflank": "Outflank",
        "deep-strike": "Deploy by deep strike",
    },
)
