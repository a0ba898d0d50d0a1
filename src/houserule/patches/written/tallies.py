"""The effects that change a score, a purse or a counter."""

from collections.abc import Callable

from houserule.engine.errors import HouseruleError
from houserule.engine.glossary import NOBODY
from houserule.engine.prospects import Odds
from houserule.patches.written import tokens
from houserule.patches.written.adjustments import ADJUSTMENT, read_adjustment
from houserule.patches.written.doing import Call, Deed, Outlook, for_side, or_lacking, roller
from houserule.patches.written.parties import WHO, party
from houserule.patches.written.phrases import AMOUNT, Phrasebook, one_of
from houserule.patches.written.quantities import bearer_of
from houserule.patches.written.wording import Frame
from houserule.rules.common.events import Announced, Did

TALLIES = Phrasebook[Deed]("an effect")


def _side_named(frame: Frame, whose: str | None) -> Callable[[Call], int]:
    if whose in (None, "side", "you", "enemy", "opponent"):
        frame.mentioned.add("side")
        return lambda call: (
            side
            if (side := tokens.acting_side(call.game, call.occasion)) == NOBODY
            else side ^ (whose in ("enemy", "opponent"))
        )
    whom = party(frame, whose or "unit")
    return lambda call: NOBODY if (unit := whom(call.occasion)[0]) == NOBODY else tokens.side_of(call.game, unit)


_WHOSE = rf"(?:(?P<whose>{WHO}|side|you|enemy|opponent)(?: side)? )?"


@TALLIES.phrase(
    rf"{_WHOSE}scores? (?P<number>{AMOUNT})(?: (?:victory |kill )?points?| vp)?",
    "score 1 point",
    "the attacker scores D3 points",
)
def _score(frame: Frame, whose: str | None, number: str) -> Deed:
    """Is added to the score that decides the mission."""
    glossary, rule, side_of = frame.glossary, frame.rule, _side_named(frame, whose)
    score = or_lacking(frame, glossary.deeds.score, "score points")
    amount, rolled = roller(frame, number)
    return Deed(
        lambda call: None if (side := side_of(call)) == NOBODY else score(call.game, rule, side, rolled(call)),
        lambda call, odds: Outlook(for_side(side_of(call), amount.mean * glossary.score_worth(call.game))),
    )


@TALLIES.phrase(rf"{_WHOSE}(?P<verb>gain|lose)s? (?P<number>{AMOUNT}) (?P<name>.+)", "gain 1 CP", "unit loses D3 heat")
def _gain(frame: Frame, whose: str | None, verb: str, number: str, name: str) -> Deed:
    """A counter, or what sides pay for rules with, goes up or down."""
    purse, rule, sign = frame.glossary.purse, frame.rule, 1 if verb == "gain" else -1
    word = one_of("counter", name, [*frame.words.counters, *(purse.names if purse else ())])
    amount, rolled = roller(frame, number)
    if not purse or word in frame.words.counters:
        return _recount(
            frame, whose, word, lambda call, held: held + sign * rolled(call), lambda held: held + sign * amount.mean
        )
    side_of = _side_named(frame, whose)

    def perform(call: Call) -> None:
        if (side := side_of(call)) != NOBODY:
            purse.add(call.game, side, change := max(-purse.holds(call.game, side), sign * rolled(call)))
            call.game.emit(Announced(rule, f"{{side}} {verb}s {abs(change)} {purse.names[0].upper()}", side))

    return Deed(
        perform,
        lambda call, odds: Outlook(
            for_side(side := side_of(call), sign * amount.mean * purse.price(call.game, side, 1))
        ),
    )


@TALLIES.phrase(
    rf"(?:(?P<whose>{WHO}|side|weapon) )?(?P<name>.+?) ?(?P<change>{ADJUSTMENT})", "weapon ammo -1", "doom = 0"
)
def _count(frame: Frame, whose: str | None, name: str, change: str) -> Deed:
    """A counter, or a stat of the patch's own, changes for good."""
    word, adjust = one_of("counter", name, frame.words.counters), read_adjustment(change)
    return _recount(frame, whose, word, lambda call, held: adjust(held), adjust)


def _recount(
    frame: Frame, whose: str | None, name: str, change: Callable[[Call, int], int], expected: Callable[[int], float]
) -> Deed:
    counter, rule = frame.words.counters[name], frame.rule
    if whose in ("enemy", "opponent"):
        raise HouseruleError("say whose counter it is: the unit's, the attacker's or the target's.")
    who = "attacker" if counter.per == "weapon" else whose if whose in WHO.split("|") else "unit"
    find = bearer_of(frame, counter, who or "unit")

    def perform(call: Call) -> None:
        game, (key, unit) = call.game, find(call.game, call.occasion)
        if key is not None:
            tokens.set_count(game, counter, key, change(call, tokens.count(game, counter, key, unit)))
            now = f"{name.replace('-', ' ')} {tokens.count(game, counter, key, unit)}"
            if counter.per in ("unit", "weapon"):
                weapon = call.occasion.weapon if counter.per == "weapon" else None
                game.emit(Did(rule, unit, f"now has {now}" + (f" for its {weapon.name}" if weapon else "")))
            else:
                side = max(0, call.occasion.side if unit == NOBODY else tokens.side_of(game, unit))
                game.emit(Announced(rule, f"{{side}} now has {now}" if counter.per == "side" else f"Now: {now}", side))

    def foresee(call: Call, odds: Odds) -> Outlook:
        game, (key, unit) = call.game, find(call.game, call.occasion)
        if key is None or not counter.worth or counter.per == "game":
            return Outlook()
        held = tokens.count(game, counter, key, unit)
        change = max(counter.least, min(counter.most, expected(held))) - held
        return Outlook(
            for_side(call.occasion.side if unit == NOBODY else tokens.side_of(game, unit), counter.worth * change)
        )

    return Deed(perform, foresee)
