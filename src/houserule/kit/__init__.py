"""What the writer of a rule needs, whatever the game. The built-in patches are made of the same.

Each game's own subjects and deeds are in the module of its name, and `small` is a base for a new game.
"""

from houserule.engine.amounts import Amount
from houserule.engine.army import Army
from houserule.engine.claims import Claim, Variant
from houserule.engine.cues import PHASE_BEGINS, PHASE_ENDS, TURN_ENDS, Cue, Forecast, Happening
from houserule.engine.decisions import Assign, Choose, Decision, Limit, Option, Path, Place, Step, Subset
from houserule.engine.errors import HouseruleError
from houserule.engine.events import (
    Damaged,
    Destroyed,
    Event,
    Moved,
    Names,
    Rolled,
    Standing,
    StatusGained,
    TurnBegan,
    event,
)
from houserule.engine.game import Game
from houserule.engine.guide import Card, Guide, Topic
from houserule.engine.hooks import Hooks, moment, procedure, value
from houserule.engine.prospects import Odds, Prospect
from houserule.engine.rolls import Result, Roll, Tally
from houserule.engine.rules import Between, Count, DiceCount, Inches, Modifier, Rule, Share, Sides, Target, rule
from houserule.engine.ruleset import Metric, RuleSet, Setup, System
from houserule.engine.state import GameState, State, Status
from houserule.rules.common.actions import Action, choose_action, whether
from houserule.rules.common.events import Announced, Attacked, Charged, Did
from houserule.rules.common.phases import Phase

__all__ = [
    "PHASE_BEGINS",
    "PHASE_ENDS",
    "TURN_ENDS",
    "Action",
    "Amount",
    "Announced",
    "Army",
    "Assign",
    "Attacked",
    "Between",
    "Card",
    "Charged",
    "Choose",
    "Claim",
    "Count",
    "Cue",
    "Damaged",
    "Decision",
    "Destroyed",
    "DiceCount",
    "Did",
    "Event",
    "Forecast",
    "Game",
    "GameState",
    "Guide",
    "Happening",
    "Hooks",
    "HouseruleError",
    "Inches",
    "Limit",
    "Metric",
    "Modifier",
    "Moved",
    "Names",
    "Odds",
    "Option",
    "Path",
    "Phase",
    "Place",
    "Prospect",
    "Result",
    "Roll",
    "Rolled",
    "Rule",
    "RuleSet",
    "Setup",
    "Share",
    "Sides",
    "Standing",
    "State",
    "Status",
    "StatusGained",
    "Step",
    "Subset",
    "System",
    "Tally",
    "Target",
    "Topic",
    "TurnBegan",
    "Variant",
    "choose_action",
    "event",
    "moment",
    "procedure",
    "rule",
    "value",
    "whether",
]
