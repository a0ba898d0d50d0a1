"""The words that an army list may use of a model or a weapon."""

# A model with none of these is infantry.
JUMP_INFANTRY = "jump-infantry"
JET_PACK = "jet-pack"
BIKE = "bike"
JETBIKE = "jetbike"
BEAST = "beast"
MONSTROUS = "monstrous-creature"
ARTILLERY = "artillery"
SWARM = "swarm"
VEHICLE = "vehicle"
WALKER = "walker"
UNIT_TYPES = (JUMP_INFANTRY, JET_PACK, BIKE, JETBIKE, BEAST, MONSTROUS, ARTILLERY, SWARM, VEHICLE, WALKER)

TANK = "tank"
FAST = "fast"
SKIMMER = "skimmer"
OPEN_TOPPED = "open-topped"
ASSAULT_VEHICLE = "assault-vehicle"
DOZER_BLADE = "dozer-blade"
SMOKE = "smoke-launchers"
VEHICLE_QUALITIES = (TANK, FAST, SKIMMER, OPEN_TOPPED, ASSAULT_VEHICLE, DOZER_BLADE, SMOKE)

ASSAULT_GRENADES = "assault-grenades"
DEFENSIVE_GRENADES = "defensive-grenades"
KRAK_GRENADES = "krak-grenades"
MELTA_BOMBS = "melta-bombs"
GRENADES = (ASSAULT_GRENADES, DEFENSIVE_GRENADES, KRAK_GRENADES, MELTA_BOMBS)

CHARACTER = "independent-character"
COUNTER_ATTACK = "counter-attack"
DEEP_STRIKE = "deep-strike"
ETERNAL_WARRIOR = "eternal-warrior"
FEARLESS = "fearless"
FEEL_NO_PAIN = "feel-no-pain"
FLEET = "fleet"
FURIOUS_CHARGE = "furious-charge"
HIT_AND_RUN = "hit-and-run"
INFILTRATE = "infiltrate"
MOVE_THROUGH_COVER = "move-through-cover"
NIGHT_VISION = "night-vision"
PREFERRED_ENEMY = "preferred-enemy"
RELENTLESS = "relentless"
SCOUTS = "scouts"
SKILLED_RIDER = "skilled-rider"
SLOW_AND_PURPOSEFUL = "slow-and-purposeful"
STEALTH = "stealth"
STUBBORN = "stubborn"
TANK_HUNTERS = "tank-hunters"
TURBO_BOOST = "turbo-boost"
SPECIAL_RULES = (
    *(CHARACTER, COUNTER_ATTACK, DEEP_STRIKE, ETERNAL_WARRIOR, FEARLESS, FEEL_NO_PAIN, FLEET, FURIOUS_CHARGE),
    *(HIT_AND_RUN, INFILTRATE, MOVE_THROUGH_COVER, NIGHT_VISION, PREFERRED_ENEMY, RELENTLESS, SCOUTS),
    *(SKILLED_RIDER, SLOW_AND_PURPOSEFUL, STEALTH, STUBBORN, TANK_HUNTERS, TURBO_BOOST),
)

BLAST = "blast"
LARGE_BLAST = "large-blast"
TEMPLATE = "template"
BARRAGE = "barrage"
MELTA = "melta"
LANCE = "lance"
RENDING = "rending"
SNIPER = "sniper"
PINNING = "pinning"
GETS_HOT = "gets-hot"
TWIN_LINKED = "twin-linked"
POISONED = "poisoned"
PSYCHIC = "psychic"
ONE_SHOT = "one-shot"
IGNORES_COVER = "ignores-cover"
GUN_QUALITIES = (
    *(BLAST, LARGE_BLAST, TEMPLATE, BARRAGE, MELTA, LANCE, RENDING, SNIPER, PINNING, GETS_HOT, TWIN_LINKED),
    *(POISONED, PSYCHIC, ONE_SHOT, IGNORES_COVER),
)

POWER = "power-weapon"
FIST = "power-fist"
HAMMER = "thunder-hammer"
CLAW = "lightning-claw"
FORCE = "force-weapon"
WITCHBLADE = "witchblade"
WALKER_ARM = "close-combat-arm"
TWO_HANDED = "two-handed"
MELEE_QUALITIES = (POWER, FIST, HAMMER, CLAW, FORCE, WITCHBLADE, WALKER_ARM, TWO_HANDED, RENDING, POISONED)

MODEL_QUALITIES = (*UNIT_TYPES, *VEHICLE_QUALITIES, *GRENADES, *SPECIAL_RULES)
QUALITIES = tuple(dict.fromkeys((*MODEL_QUALITIES, *GUN_QUALITIES, *MELEE_QUALITIES)))
