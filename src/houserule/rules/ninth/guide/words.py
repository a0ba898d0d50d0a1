"""The game's questions, phases and secondary objectives, in a player's words."""

from houserule.engine.guide import Guide, Topic
from houserule.engine.rulebook import Rulebook
from houserule.rules.ninth.scoring import NoMercy, Purge
from houserule.rules.ninth.tabletop.objectives import Supremacy

TOPICS = {
    **Guide.topics,
    "secondary": Topic("Secondary objectives", "Choose a secondary objective."),
    "role": Topic("Attacking or defending", "You won the roll-off. The defender picks a side and deploys first."),
    "edge": Topic("Table side", "Choose your deployment zone."),
    "load": Topic("Who starts in a transport", "Will {unit} start the battle in a transport?"),
    "deploy": Topic("Declaring reserves", "Will {unit} start on the table, or in reserve?"),
    "place": Topic("Setting units down", "Set {unit} down in the marked zone."),
    "first-turn": Topic("Who goes first", "You won the roll-off. Will you take the first turn?"),
    "move": Topic("Where units move", "Move {unit}."),
    "embark": Topic("Embarking after a move", "Will {unit} get into a transport?"),
    "disembark": Topic("Disembarking", "Will {unit} get out? To do so, set the models down beside the transport."),
    "arrive": Topic("Reinforcements", "Will {unit} arrive now?"),
    "cast": Topic("Psychic powers", "Which power will {unit} try to manifest?"),
    "deny": Topic("Denying the witch", "The enemy has manifested a power. Will you try to deny it?"),
    "shoot": Topic("Targets for each weapon", "What will {unit} shoot at?"),
    "allocate": Topic("Allocating wounds", "Which model of {unit} takes the next wound?"),
    "casualties": Topic("Which models die", "Which models of {unit} are removed?"),
    "charge": Topic("Charging", "Will {unit} declare a charge?"),
    "further-targets": Topic("Charging several units", "Will {unit} charge others too? It must then reach them all."),
    "meet-charge": Topic("Overwatch and other answers to a charge", "How will {unit} meet the charge?"),
    "heroic-intervention": Topic("Heroic interventions", "Will {unit} make a heroic intervention?"),
    "strike": Topic("Weapons and targets in a fight", "How do these models attack?"),
    "command-re-roll": Topic("Command re-rolls", "Will you re-roll for {unit}?"),
    "cut-them-down": Topic("Cut Them Down", "The enemy is falling back from {unit}. Will you cut them down?"),
    "emergency-disembark": Topic(
        "Emergency Disembarkation", "The transport is destroyed. Will {unit} scatter further from it, at more risk?"
    ),
    "counter-offensive": Topic("Counter-Offensive", "Will one of your units fight next, out of turn?"),
    "insane-bravery": Topic("Insane Bravery", "Will {unit} pass this morale test without rolling? It is once a game."),
}

QUESTIONS = {
    ("next-unit", "fight-order"): "Which of your units fights next?",
    ("move", "advance"): "The Advance roll is made. Move {unit}.",
    ("move", "aircraft"): "Fly {unit}: a pivot, and then straight ahead.",
    ("move", "charge"): "The charge roll is enough. Move {unit} into the fight.",
    ("move", "pile-in"): "Pile in or consolidate with {unit}.",
    ("move", "heroic-intervention"): "Move {unit} towards the nearest enemy.",
    ("move", "desperate-breakout"): "Break out with {unit}, through the enemy if need be.",
    ("place", "deep-strike"): "Set {unit} down, anywhere that is far enough from the enemy.",
    ("place", "aircraft"): "Set {unit} down, anywhere that is far enough from the enemy.",
    ("disembark", "bail-out"): "Set {unit} down by the wreck.",
}

PHASES = {
    **dict.fromkeys(("", "command-points", "zones", "loading", "declaring-reserves"), "Before the battle"),
    **dict.fromkeys(("purge", "no-mercy", "supremacy"), "Secondary objectives"),
    **dict.fromkeys(("deploying", "first-turn", "ready"), "Deployment"),
    "interventions": "Charge",
    "stragglers": "Morale",
}

LABELS = {
    "attack": "Be the attacker",
    "defend": "Be the defender",
    "deploy": "Start on the table",
    "deep-strike": "Keep in reserve, to deep strike",
    "leave-table": "Fly off the table",
    "wait": "Wait for a later round",
    "stand": "Stand and wait",
    "heroic-intervention": "Intervene",
}
"""By kind."""

SETBACKS = {
    "hit": "a miss",
    "wound": "a failed wound roll",
    "save": "a failed save",
    "damage": "the damage",
    "shots": "the number of shots",
    "advance": "the Advance",
    "charge": "the charge",
    "cast": "the psychic test",
    "deny": "the denial",
}
"""By roll, what a re-roll is of."""


def secondaries(rules: Rulebook) -> dict[str, str]:
    """What each is scored for."""
    purge, no_mercy, supremacy = rules[Purge], rules[NoMercy], rules[Supremacy]
    return {
        "assassinate": f"{purge.character} VP for each character killed",
        "bring-it-down": f"{purge.big} or {purge.huge} VP for each vehicle or monster killed",
        "thin-their-ranks": f"1 VP for every {no_mercy.models_a_point} models killed",
        "grind-them-down": f"{no_mercy.grind} VP a round for killing more units than the enemy",
        "domination": f"{supremacy.domination} VP a turn for holding over half of the objectives",
        "engage-on-all-fronts": (
            f"{supremacy.three_quarters} or {supremacy.four_quarters} VP a turn for units in three or four quarters"
        ),
        "linebreaker": f"{supremacy.linebreaker} VP a turn for {supremacy.linebreaker_units} units in the enemy's zone",
    }
