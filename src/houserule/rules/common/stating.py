"""What several games read alike from the SPECs of `odds`."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from houserule.armies import spellings
from houserule.engine.amounts import Amount
from houserule.engine.army import Army
from houserule.engine.decisions import Decision
from houserule.engine.errors import unknown
from houserule.engine.game import Game
from houserule.engine.prospects import Odds
from houserule.engine.rolls import Roll
from houserule.engine.rulebook import Rulebook
from houserule.engine.specs import Part, Side, circumstance
from houserule.engine.state import Status

MOST_MODELS = 200
MOST_ATTACKS = 999
USUAL_TURN = 2
"""Many rules make an exception of the first."""


def number(least: int, most: int) -> Callable[[str], int]:
    return partial(spellings.whole, least=least, most=most)


def amount(least: int, most: int) -> Callable[[str], Amount]:
    return partial(spellings.amount, least=least, most=most)


def roll_or_never(written: str) -> int:
    """A roll such as 3+, or 7 for a dash."""
    return spellings.target(written) or 7


def inches(written: str) -> float:
    return 0.0 if written.rstrip('"') == "0" else spellings.reach(written).most


def one_of(what: str, words: Collection[str]) -> Callable[[str], str]:
    def read(written: str) -> str:
        if (word := spellings.match(written, words)) is None:
            raise ValueError(unknown(what, written, words).cause)
        return word

    return read


def title(written: str) -> str:
    """A name that was typed with hyphens for its spaces."""
    return spellings.title(written.replace("-", " ").replace("_", " "))


def patch_qualities(rules: Rulebook) -> list[str]:
    return [quality for each in rules.rule_sets[1:] for quality in each.qualities]


def statuses_of(rules: Rulebook, side: Side) -> list[Status]:
    """The registered statuses that a side is said to have."""
    return [Status(word) for word in sorted(side.qualities(s for each in rules.rule_sets for s in each.statuses))]


def patch_outcomes(rules: Rulebook, unit: Any) -> dict[str, Callable[[Any], object]]:
    """Each status of a patch's that a unit has not got yet."""
    statuses = [status for each in rules.rule_sets[1:] for status in each.statuses if status not in unit.statuses]
    return {status: partial(_has, unit, status) for status in statuses}


def _has(unit: Any, status: str, game: object) -> bool:
    return status in unit.statuses


def army_of(side: Side, game: str, units: Iterable[Any]) -> Army[Any]:
    if side.army:
        return replace(side.army, units=tuple(units))
    return Army(side.role.title(), game, tuple(units), {})


def either_says(sides: Iterable[Side], word: str) -> bool:
    return True in [side.has(word) for side in sides]


def turn_of(sides: Iterable[Side], assumed: list[str], rules: Rulebook) -> int:
    turn = circumstance(sides, "turn", number(1, 20))
    if turn is None and rules.patch_rules:
        assumed.append(f"It is turn {USUAL_TURN}.")
    return turn or USUAL_TURN


def is_melee(attacker: Side, target: Side, charges: bool) -> bool:
    """It is if that is said, or if the attacker has the stats for nothing else."""
    typed = {name for part in attacker.parts for name in part.stats}
    is_said = either_says((attacker, target), "melee") or charges or "attacks" in typed
    return is_said or (typed.isdisjoint(("shots", "bs")) and not typed.isdisjoint(("a", "ws")))


def pass_over(part: Part, *names: str) -> None:
    """Players may copy out a whole stat line, with stats that have no part in this attack."""
    for name in names:
        part.given(name, str)


def type_of(side: Side, part: Part, types: Iterable[str]) -> str:
    kinds = sorted(part.qualities(types))
    if len(kinds) > 1:
        raise side.refuse(f"a weapon has one type, not {' and '.join(kinds)}.")
    return kinds[0] if kinds else "assault"


class Handful(NamedTuple):
    """So many models with so many attacks each. `sure` is how many of hitting and wounding have been done already."""

    models: int
    each: Amount
    sure: int
    is_total: bool


def handful(side: Side, part: Part, melee: bool, one_each: bool) -> Handful:
    """A total belongs to one model unless `models` is given, or the weapon is of a kind that models have `one_each`."""
    names = ("attacks" if melee else "shots", "hits", "wounds")
    totals = [(at, total) for at, name in enumerate(names) if (total := part.given(name, amount(1, MOST_ATTACKS)))]
    models = part.given("models", number(1, MOST_MODELS))
    each = part.given("A", amount(1, 30)) if melee else None
    if len(totals) + bool(each) > 1:
        raise side.refuse(f"give only one of {', '.join(names)}{' and A' if melee else ''}.")
    if not totals:
        if not each:
            side.assume("A=1" if melee else "a weapon of one shot for each model" if models else "shots=1")
        return Handful(models or 1, each or Amount(1), 0, False)
    sure, total = totals[0]
    models = models or (total.plus if one_each and not total.dice and total.plus <= MOST_MODELS else 1)
    if total.plus % models or total.dice % models:
        raise side.refuse(f"{names[sure]} is the total, and {models} models cannot share {total} equally.")
    return Handful(models, Amount(total.plus // models, total.dice // models, total.sides), sure, True)


def on_totals(rules: Rulebook, handfuls: Mapping[str, Handful], guns: Iterable[Any]) -> list[str]:
    """Sentences on any totals of shots that the rules may add to."""
    totals = [(gun, handfuls[gun.name]) for gun in guns if gun.name in handfuls and handfuls[gun.name].is_total]
    told = []
    if any(gun.type == "rapid-fire" for gun, _ in totals):
        told.append("Rapid fire shots are counted at long range, and the rules add those for close range.")
    shared = [gun for gun, each in totals if each.models == 1 and each.each.mean > 1]
    if rules.patch_rules and any(rules.refits or gun.type != "assault" for gun in shared):
        told.append("One model fires all of a weapon's shots. If a rule adds to each model's, give models too.")
    return told


class StatedGame(Game[Any, Any]):
    """A game in which some rolls for seat 0's weapons are said to have been passed already."""

    passed: Mapping[str, Collection[str]] = {}
    """Rolls, by the name of the weapon."""

    def shape(self, roll: Roll, subject: Any) -> Roll:
        shaped = super().shape(roll, subject)
        if self.passed and hasattr(subject, "attacker") and subject.attacker.side == 0:
            return shaped.but(certain=True) if roll.name in self.passed.get(subject.weapon.name, ()) else shaped
        return shaped


def most_harmful(decision: Decision, odds: Odds, first: int = 0) -> int:
    """The option that promises the most damage, of those from `first` on."""
    count = len(decision.options)  # type: ignore[attr-defined]
    if count == first + 1 or not decision.foresight:
        return first
    prospects = decision.foresight(odds)
    return max(range(first, count), key=lambda at: prospects[at].deals)
