"""The game's questions, phases and paces, in a player's words."""

from houserule.engine.guide import Guide, Topic

TOPICS = {
    **Guide.topics,
    "first-turn": Topic("Who goes first", "You won the roll-off. Will you deploy first and go first?"),
    "edge": Topic("Table side", "Choose your side of the table. The corner matters only in a Spearhead deployment."),
    "objective": Topic("Placing objectives", "Place an objective."),
    "join": Topic("Characters joining units", "Which unit will {unit} join?"),
    "load": Topic("Who starts in a transport", "Who starts the battle inside {unit}?"),
    "deploy": Topic("Deploying or holding back", "How will {unit} enter the battle?"),
    "place": Topic("Setting units down", "Set {unit} down on the table."),
    "seize": Topic("Seizing the initiative", "Will you try to seize the initiative?"),
    "arrive": Topic("How reserves arrive", "How will {unit} arrive from reserve?"),
    "speed": Topic("Speed on arrival", "How fast will {unit} come on?"),
    "flank": Topic("Outflanking", "From which flank will {unit} come on?"),
    "landing": Topic("Deep strikes", "Where will {unit} aim to land?"),
    "move": Topic("Where units move", "Move {unit}."),
    "pace": Topic("How terrain is crossed", "How will {unit} cross this terrain?"),
    "facing": Topic("Which way vehicles face", "Which way will {unit} face?"),
    "disembark": Topic("Disembarking", "Will {unit} get out? To do so, set the models down by a door."),
    "bail-out": Topic("Leaving a wreck", "Set {unit} down by the wreck."),
    "death-or-glory": Topic("Death or glory", "A tank bears down on {unit}. Will anyone stand in its way?"),
    "shoot": Topic("Shooting and running", "What will {unit} do in the Shooting phase?"),
    "weapons": Topic("Which weapons fire", "Which weapons will {unit} fire?"),
    "go-to-ground": Topic("Going to ground", "Will {unit} go to ground for better cover, and miss a turn?"),
    "allocate": Topic("Allocating wounds", "Share the wounds out among {unit}."),
    "casualties": Topic("Which models die", "Which models of {unit} are removed?"),
    "weapon-lost": Topic("Which weapon is destroyed", "Which of the vehicle's weapons is destroyed?"),
    "charge": Topic("Charging", "Will {unit} charge?"),
    "strike": Topic("Weapons and targets in close combat", "How do these models of {unit} attack?"),
    "force-weapon": Topic("Force weapons", "Will {unit} take a psychic test to slay with a force weapon?"),
    "hit-and-run": Topic("Hit and run", "Will {unit} try to break off from the combat?"),
}

QUESTIONS = {
    ("move", "run"): "Run with {unit}.",
    ("move", "scouts"): "Make a scout move with {unit}.",
    ("move", "charge"): "Move {unit} into contact.",
    ("move", "pile-in"): "Pile in with {unit}.",
    ("move", "defenders-react"): "Move {unit} to meet the charge.",
    ("move", "consolidation"): "The combat is won. Consolidate with {unit}.",
    ("move", "hit-and-run"): "Break off with {unit}, in a straight line.",
    ("move", "jump-infantry"): "Make a jet pack move with {unit}.",
    ("place", "setup"): "Set {unit} down in the marked zone.",
    ("place", "infiltrate"): "Infiltrate {unit}, anywhere that is far enough from the enemy.",
    ("place", "reserves"): "Bring {unit} on from your table edge.",
    ("place", "outflank"): "Bring {unit} on from the flank.",
    ("landing", "mishap"): "The enemy's deep strike has gone astray. Where will {unit} land?",
}
"""By topic and rule, where the rule's question is not the topic's usual one."""

PHASES = {
    **dict.fromkeys(("", "muster", "mission", "sides", "joining", "loading"), "Before the battle"),
    **dict.fromkeys(("seize-ground", "capture-and-control"), "Objectives"),
    **dict.fromkeys(("first-deploys", "second-deploys", "infiltrators", "seize", "ready"), "Deployment"),
    **dict.fromkeys(("start", "walking-on", "reserves", "movement", "joining-up"), "Movement"),
    "scouts": "Scout moves",
    "charges": "Assault",
    "combats": "Close combat",
}

GAITS = {"rolled": "Terrain roll", "scouts": "Scout move", "consolidation": "Consolidate", "defenders-react": "React"}
VERBS = {
    "combat-speed": "Drive",
    "cruising-speed": "Cruise",
    "flat-out": "Go flat out",
    "jet-pack": "Jet",
    "run": "Run",
    "scouts": "Scout",
    "consolidation": "Consolidate",
    "hit-and-run": "Break off",
}
"""By pace or, for an ordinary one, by rule."""

LABELS = {
    "go-first": "Deploy first and go first",
    "go-second": "Deploy second and go second",
    "deploy": "Deploy on the table",
    "deep-strike": "Keep in reserve, to deep strike",
    "outflank": "Keep in reserve, to outflank",
    "infiltrate": "Infiltrate, after all others deploy",
    "jet-pack": "Make a jet pack move",
    "smoke": "Use smoke launchers",
    "force-weapon": "Use the force weapon",
}
"""By kind, for options that are not moves."""

REFUSALS = {"go-to-ground": "Stay standing", "hit-and-run": "Stay and fight"}
"""By topic, what it means to decline."""

EMERGENCY = "an emergency, with no room at the doors, and nothing more this turn"

FACINGS = ("front", "side", "rear")
