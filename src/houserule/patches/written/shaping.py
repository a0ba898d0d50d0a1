"""The effects that change a roll, a stat or a permission for as long as they hold."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

from houserule.engine.errors import HouseruleError
from houserule.engine.glossary import Alter, Change, Lever, directly
from houserule.engine.hooks import roll_hook
from houserule.engine.rolls import Reroll, Roll, throw
from houserule.patches.written.adjustments import ADJUSTMENT, read_adjustment
from houserule.patches.written.phrases import NUMBER, Phrasebook, look_up, one_of, read_amount
from houserule.patches.written.wording import Frame, by_all_names

MOST_DICE = 6
_LOW_IS_GOOD = re.compile(r"lower is better|7 (?:for|is) (?:none|never)|-1 improves", re.IGNORECASE)
"""As a glossary explains such a stat. Players say "+1 save" for one that is a point lower."""
_SETTLED = r"(?:(?P<name>.+?) (?:are|is|rolls?|uses?) )"


class Shaper(NamedTuple):
    """What an effect does to the value of each hook that it uses."""

    hooks: Mapping[str, Callable[[Any], Any]]
    in_attack: bool
    is_against: bool = False
    """Whether `unit` is the attack's target, whoever's roll or stat it is."""


SHAPERS = Phrasebook[Shaper]("an effect")


def _of_rolls(frame: Frame, name: str | None, reshape: Callable[[Roll], Roll]) -> Shaper:
    rolls = frame.rolls if name in (None, "roll", "rolls", "dice") else frame.words.rolls_called(name or "")
    if not rolls:
        raise HouseruleError(
            'this does not say which roll. Name it, or give the rule a line such as when = "hit roll".'
        )
    hooks = dict.fromkeys(map(roll_hook, rolls), reshape)
    return Shaper(hooks, not frame.glossary.attack_rolls.isdisjoint(rolls))


def _of_lever(lever: Lever, change: Change) -> Shaper:
    return Shaper({hook: _pulling(alter, change) for hook, alter in lever.hooks.items()}, lever.in_attack)


def _pulling(alter: Alter, change: Change) -> Callable[[Any], Any]:
    return change if alter is directly else lambda usual: alter(usual, change)


@SHAPERS.phrase(r"(?P<bonus>[+-] ?\d{1,2})(?: (?:to|on) (?P<name>.+))?", "+1 to hit rolls", "-1")
def _modify(frame: Frame, bonus: str, name: str | None) -> Shaper:
    """Is added to the dice, within any limit that the game sets on modifiers. Where low is good, +1 makes it harder."""
    number = int(bonus.replace(" ", ""))
    return _of_rolls(frame, name, lambda roll: roll.plus(number))


_REROLLS: dict[str, Reroll] = {
    **dict.fromkeys(("ones", "1s", "1"), "ones"),
    **dict.fromkeys(("failed", "failures", "misses", "missed"), "failures"),
    **dict.fromkeys(("successful", "successes", "passed", "passes"), "passes"),
}


@SHAPERS.phrase(
    rf"re-roll (?:(?P<which>{'|'.join(_REROLLS)})(?: (?:to |for |on )?(?P<name>.+))?|(?P<named>.+) of 1)",
    "re-roll failed wound rolls",
    "re-roll 1s to hit",
    "re-roll successful saves",
)
def _reroll(frame: Frame, which: str | None, name: str | None, named: str | None) -> Shaper:
    """No die is re-rolled twice, and re-rolling failures covers re-rolling 1s."""
    kind = _REROLLS[which or "ones"]
    return _of_rolls(
        frame,
        name or named,
        lambda roll: roll if (kind, roll.reroll) == ("ones", "failures") else roll.but(reroll=kind),
    )


@SHAPERS.phrase(
    rf"(?:{_SETTLED}|roll |use )(?P<dice>\d?d\d{{1,2}}(?:[+-]\d{{1,2}})?)"
    r"(?: (?:and )?(?:keep|keeping|take|pick) (?P<which>best|highest|worst|lowest)(?: (?P<kept>\d))?)?",
    "charge rolls are 3D6 keep best 2",
    "roll D3+3",
)
def _replace_dice(frame: Frame, name: str | None, dice: str, which: str | None, kept: str | None) -> Shaper:
    """Other dice take the place of the usual ones. Modifiers stay."""
    plus, count, sides = read_amount(dice)
    keep = int(kept or 1) if which else 0
    if count > MOST_DICE or sides**count > 6**MOST_DICE or keep > count:
        raise HouseruleError(f"a roll has at most {MOST_DICE}D6 or as many faces, and keeps no more than it has.")

    @lru_cache(maxsize=256)
    def reshape(roll: Roll) -> Roll:
        is_high = which == "highest" or (which in ("best", "worst") and (which == "best") != roll.under)
        modifier = plus + (roll.modifier if roll.dice else 0)
        return roll.but(dice=count, sides=sides, keep=keep if is_high else -keep, modifier=modifier)

    return _of_rolls(frame, name, reshape)


@SHAPERS.phrase(
    rf"(?:{_SETTLED}(?:always |fixed at |a )?|(?:roll is |fix(?:ed)? (?:at|to) |fixed ))(?P<total>\d{{1,2}})",
    "run rolls are 6",
    "fixed at 4",
)
def _fix(frame: Frame, name: str | None, total: str) -> Shaper:
    """No dice are thrown, and they count as showing this. Modifiers stay."""
    natural = int(total)

    def reshape(roll: Roll) -> Roll:
        plain = roll.but(dice=1, keep=0, reroll="nothing", bonus=None)
        if roll.needs is not None:
            return roll.but(certain=throw(plain, lambda sides, count: [natural]).passed)
        return plain.but(dice=0, modifier=natural + (roll.modifier if roll.dice else 0))

    return _of_rolls(frame, name, reshape)


@SHAPERS.phrase(
    r"(?:(?P<name>.+) )?(?:needs?|pass(?:es)? on|succeeds? on) (?P<needs>\d{1,2})\+?", "wound rolls need 4+"
)
def _needs(frame: Frame, name: str | None, needs: str) -> Shaper:
    """What the test needs, in place of the usual number. One that could not be passed now can."""
    number = int(needs)
    return _of_rolls(frame, name, lambda roll: roll.but(needs=number, certain=roll.certain or None))


@SHAPERS.phrase(
    r"(?:natural )?(?P<face>\d{1,2})s? always (?P<verdict>pass|succeed|fail)e?s?(?: (?:on |for |to )?(?P<name>.+))?",
    "a natural 6 always passes on wound rolls",
    "1 always fails",
)
def _always(frame: Frame, face: str, verdict: str, name: str | None) -> Shaper:
    """Whatever the modifiers."""
    natural = int(face)

    def reshape(roll: Roll) -> Roll:
        passes, fails = ({*faces} - {natural} for faces in (roll.always_passes, roll.always_fails))
        (fails if verdict == "fail" else passes).add(natural)
        certain = roll.certain if roll.certain is not (verdict == "fail") else None
        return roll.but(always_passes=tuple(sorted(passes)), always_fails=tuple(sorted(fails)), certain=certain)

    return _of_rolls(frame, name, reshape)


@SHAPERS.phrase(
    r"(?:(?P<name>.+?) )??(?:always |automatically )?(?P<verdict>pass|succeed|fail)e?s?(?: automatically)?",
    "morale tests pass automatically",
    "saves fail automatically",
)
def _certain(frame: Frame, name: str | None, verdict: str) -> Shaper:
    """No dice are thrown."""
    return _of_rolls(frame, name, lambda roll: roll.but(certain=verdict != "fail"))


@SHAPERS.phrase(r"(?P<verb>permit|allow|forbid|no) (?P<action>.+)", "forbid shooting", "permit charging")
def _permit(frame: Frame, verb: str, action: str) -> Shaper:
    """One of the game's actions."""
    lever = look_up("action", action, by_all_names(frame.glossary.actions))
    return _of_lever(lever, lambda _: verb in ("permit", "allow"))


@SHAPERS.phrase(r"weapons? (?P<verb>gain|get|lose)s? (?P<quality>.+)", "weapon gains pinning", "weapon loses rending")
def _qualify(frame: Frame, verb: str, quality: str) -> Shaper:
    """For this attack. A unit's own qualities are given with a `[[change]]`."""
    lever = frame.glossary.weapon_qualities
    if not lever:
        raise HouseruleError(f"in {frame.words.game!r} a weapon's qualities can be changed only with a [[change]].")
    words = frozenset([one_of("quality", quality, frame.words.qualities)])
    return _of_lever(lever, lambda usual: usual - words if verb == "lose" else usual | words)


@SHAPERS.phrase(r"(?:(?:unit|weapon|attack)s? )?ignores? cover", "ignores cover")
def _ignore_cover(frame: Frame) -> Shaper:
    """The attacker's ability, where the game has one."""
    if "ignoring-cover" in frame.glossary.actions:
        return _permit(frame, "permit", "ignoring-cover")
    if "ignores-cover" in frame.words.qualities and frame.glossary.weapon_qualities:
        return _qualify(frame, "gain", "ignores-cover")
    raise HouseruleError(f"{frame.words.game!r} has no such ability. `houserule words` lists what can be forbidden.")


@SHAPERS.phrase(
    r"(?:(?:unit|model) )?(?:gets? |has |gains? )?(?P<needs>[2-6])\+ (?P<kind>\w+ save)", "5+ invulnerable save"
)
def _grant_save(frame: Frame, needs: str, kind: str) -> Shaper:
    """A better one that the model already has is kept."""
    return _of_lever(look_up("stat", kind, by_all_names(frame.glossary.stats)), partial(min, int(needs)))


@SHAPERS.phrase(
    rf"(?:(?:unit|attacker|target|weapon) )?(?P<stat>.+?) ?(?P<change>{ADJUSTMENT})"
    rf"|(?P<bonus>[+-] ?{NUMBER})(?: to)? (?P<named>.+)",
    "shots +1",
    "+1 attack",
    "move x2",
    "strength = 5",
)
def _adjust(frame: Frame, stat: str | None, change: str | None, bonus: str | None, named: str | None) -> Shaper:
    """One of the game's stats, as it is used. A half is rounded up."""
    lever = look_up("stat", stat or named or "", by_all_names(frame.glossary.stats))
    if bonus and named and _LOW_IS_GOOD.search(lever.meaning) and (bonus[0] == "+" or named != "ap"):
        size = bonus[1:].strip()
        raise HouseruleError(
            f"lower is better here, so this could be read either way. Write `{named} -{size}` to improve it or "
            f"`{named} +{size}` to worsen it, or change the roll, as in `+1 to saves` or `+1 to hit`."
        )
    return _of_lever(lever, read_adjustment(change or bonus or ""))
