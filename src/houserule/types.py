"""For annotations: the kinds of argument that the functions take, and the parts that their results are made of.

Read a part by the names of its fields. A later release may add to them, so do not build one, or unpack it.
"""

from houserule.api.arguments import Bot, Bots, File, Settings, Several
from houserule.api.runs import RunOptions
from houserule.api.sweep import Vary
from houserule.bots.reasons import Part
from houserule.bots.weights import Weights
from houserule.engine.rules import Setting
from houserule.lab.ablate.verdicts import Measure, RuleEffect, RuleVerdict
from houserule.lab.accounts import Line, RuleAccount, RuleSetAccount, Side, UnitAccount
from houserule.lab.attacks import ArmOdds
from houserule.lab.balance.results import ArmyMatchup, Matrix, Price, PriceCheck, Pricing
from houserule.lab.claims.results import Evidence, Judgement
from houserule.lab.explanations import Considered, Explanation
from houserule.lab.exploit.results import IdleOption, ListedArmy, Replay, Stall, Suspect, Tried
from houserule.lab.holdings import Holding
from houserule.lab.matchups import Figure, Matchup, MatchupTable, Move
from houserule.lab.patch_notes import Revision, SettingChange, VersionChange
from houserule.lab.playtest.panel_results import BotGap, Panel, PanelVerdict
from houserule.lab.playtest.results import Arm, ArmyResult, OptionUse, RuleUse, TurnLosses, UnitResult
from houserule.lab.results import Caution, Comparison, Failure, Finding
from houserule.lab.sheets import Book, Edition, Ruling
from houserule.lab.sweep.dials import Dial
from houserule.lab.sweep.effects import DialEffect
from houserule.lab.sweep.goals import Answer, Goal, GoalCheck
from houserule.lab.sweep.results import Series
from houserule.lab.tuned import TuningCheck
from houserule.lab.venue import Progress
from houserule.odds.attacks import AttackOdds, Rolls
from houserule.patches.written.reference import Wording, WordTopic

__all__ = [
    "Answer",
    "Arm",
    "ArmOdds",
    "ArmyMatchup",
    "ArmyResult",
    "AttackOdds",
    "Book",
    "Bot",
    "BotGap",
    "Bots",
    "Caution",
    "Comparison",
    "Considered",
    "Dial",
    "DialEffect",
    "Edition",
    "Evidence",
    "Explanation",
    "Failure",
    "Figure",
    "File",
    "Finding",
    "Goal",
    "GoalCheck",
    "Holding",
    "IdleOption",
    "Judgement",
    "Line",
    "ListedArmy",
    "Matchup",
    "MatchupTable",
    "Matrix",
    "Measure",
    "Move",
    "OptionUse",
    "Panel",
    "PanelVerdict",
    "Part",
    "Price",
    "PriceCheck",
    "Pricing",
    "Progress",
    "Replay",
    "Revision",
    "Rolls",
    "RuleAccount",
    "RuleEffect",
    "RuleSetAccount",
    "RuleUse",
    "RuleVerdict",
    "Ruling",
    "RunOptions",
    "Series",
    "Setting",
    "SettingChange",
    "Settings",
    "Several",
    "Side",
    "Stall",
    "Suspect",
    "Tried",
    "TuningCheck",
    "TurnLosses",
    "UnitAccount",
    "UnitResult",
    "Vary",
    "VersionChange",
    "Weights",
    "WordTopic",
    "Wording",
]
