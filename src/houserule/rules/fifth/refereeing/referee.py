"""The referee of 5th edition, and its words for the dice."""

from collections.abc import Mapping, Sequence
from typing import Any

from houserule.engine.dice import DiceNeeded
from houserule.engine.rolls import Roll
from houserule.engine.rulebook import Rulebook
from houserule.engine.ruleset import Setup
from houserule.engine.screens import Part
from houserule.rules.common.refereeing.asking import kind_of
from houserule.rules.common.refereeing.menus import at_real_table
from houserule.rules.common.refereeing.umpire import Umpire
from houserule.rules.fifth import rolls
from houserule.rules.fifth.refereeing.cards import TRACKER
from houserule.rules.fifth.refereeing.turn import FifthAtTable
from houserule.rules.fifth.subjects import Blow, Strike
from houserule.rules.fifth.vehicle_damage import RESULTS


class FifthUmpire(Umpire):
    """Whatever the space."""

    roll_titles: Mapping[str, str] = {
        "hit": "to hit",
        "melee-hit": "to hit",
        "wound": "to wound",
        "penetration": "armour penetration",
        "hits-gun": "hits on the guns",
        "overheat": "gets hot",
        "weapon-stat": "a random stat",
        "save": "saves",
        "damage": "vehicle damage",
        "explosion": "how far the explosion reaches",
        "night": "how far it sees at night",
        "sweep": "sweeping advance",
        "game-length": "does the game go on?",
        "roll-off": "roll-off",
        "reserves": "does it arrive?",
        "counter-attack": "counter-attack test",
        **{name: f"{name} test" for name in ("morale", "pinning", "regroup", "psychic", "leadership", "suppression")},
    }
    routines: Sequence[str] = ("weapons", "allocate", "strike", "weapon-lost")

    def cards(self) -> Sequence[Part]:
        return TRACKER.cards(self.game)

    def about(self, roll: Roll, subject: Any) -> str:
        if roll.name == rolls.DAMAGE.name:
            return ", ".join([f"{number} {result}" for number, result in enumerate(RESULTS) if result])
        if roll.name == rolls.SCATTER.name:
            return "With a scatter die, enter 6 for a hit and 1 for an arrow"
        if isinstance(subject, Blow):
            victim = next((model for model in subject.strike.target.squad if model.profile is subject.victim), None)
            return f"{kind_of(victim) if victim else subject.victim.name}, against {subject.strike.weapon.name}"
        if isinstance(subject, Strike):
            return f"{subject.weapon.name} at {self.setup.names.units[subject.target.id]}"
        return ""

    def roller(self, needed: DiceNeeded, subject: Any) -> int | None:
        if needed.roll == rolls.DAMAGE.name and isinstance(subject, Blow):
            return subject.strike.attacker.side
        return super().roller(needed, subject)


class TableReferee(FifthUmpire):
    usually_asked = ("weapons", "strike", "weapon-lost")

    def __init__(self, rules: Rulebook, setup: Setup) -> None:
        super().__init__(*at_real_table(rules, setup, FifthAtTable()))
