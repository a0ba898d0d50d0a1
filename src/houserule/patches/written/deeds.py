"""The effects that happen once, when a rule is set off."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from types import GeneratorType
from typing import Any, NamedTuple, TypeVar

from houserule.engine.amounts import Amount
from houserule.engine.cues import Cue
from houserule.engine.decisions import Step
from houserule.engine.errors import HouseruleError
from houserule.engine.events import StatusGained
from houserule.engine.glossary import NOBODY, Affliction, Harm, Occasion, Span
from houserule.engine.prospects import Odds
from houserule.patches.written import tokens
from houserule.patches.written.adjustments import ADJUSTMENT, read_adjustment
from houserule.patches.written.parties import RECIPIENTS, WHO, party, recipients
from houserule.patches.written.phrases import AMOUNT, NUMBER, Phrasebook, look_up, one_of, read_amount
from houserule.patches.written.quantities import bearer_of
from houserule.patches.written.wording import Battle, Frame
from houserule.rules.common.events import Announced, Did

T = TypeVar("T")

MOST_AT_ONCE = 200
"""Of hits, wounds or models, from one effect."""
INCH_WORTH = 0.004
"""To bots: the share of a unit's worth that each inch of a free move is worth."""
SPAN = (
    r"(?:until|till|for) (?:end of )?(?:this |current )?"
    r"(?:phase|turn|round|(?:unit )?next turn|(?:rest of )?(?:game|battle))"
)


class Call(NamedTuple):
    """A rule that has been set off."""

    game: Battle
    occasion: Occasion
    cue: Cue | None = None


class Outlook(NamedTuple):
    """What a deed is expected to gain seat 0 over seat 1, in army points, and its chance of calling off its cue."""

    gain: float = 0.0
    calls_off: float = 0.0


@dataclass(frozen=True)
class Deed:
    perform: Callable[[Call], Any]
    """A plain function or a step."""
    foresee: Callable[[Call, Odds], Outlook] = lambda call, odds: Outlook()

    def do(self, call: Call) -> Step[None]:
        if type(outcome := self.perform(call)) is GeneratorType:
            yield from outcome


DEEDS = Phrasebook[Deed]("an effect")


def for_side(side: int, gain: float) -> float:
    return -gain if side else gain


def read_span(text: str | None) -> Span | None:
    last = text and re.search(r"(?:next turn|\w+)$", text)
    spans: dict[str, Span] = {"phase": "phase", "turn": "turn", "round": "round", "next turn": "next-turn"}
    return spans.get(last[0], "game") if last else None


def _lacking(frame: Frame, deed: T | None, what: str) -> T:
    if deed is None:
        raise HouseruleError(f"in {frame.words.game!r} a rule cannot {what}.")
    return deed


def falling_on(
    frame: Frame, whom: str, act: Callable[[Call, int, Any], Any], worth: Callable[[Call, Odds, int, Any], float]
) -> Deed:
    """A deed for each recipient. `worth` is what it gains the recipient's own side."""
    among, how = recipients(frame, whom)
    pick = frame.own_roll("pick") if how == "random" else None

    def perform(call: Call) -> Step[None]:
        game, found = call.game, among(call.game, call.occasion)
        if pick and len(found) > 1:
            found = [found[game.throw(pick.but(sides=len(found)), call.occasion.unit).total - 1]]
        for unit, model in found:
            if not game.state.is_over and type(outcome := act(call, unit, model)) is GeneratorType:
                yield from outcome

    def foresee(call: Call, odds: Odds) -> Outlook:
        found = among(call.game, call.occasion)
        gains = [for_side(tokens.side_of(call.game, unit), worth(call, odds, unit, model)) for unit, model in found]
        return Outlook(sum(gains) / (len(gains) if pick and gains else 1))

    return Deed(perform, foresee)


def _singled_out(whom: str, model: Any) -> Any:
    """`unit` is all of it, even where the occasion is one model's."""
    return None if whom == "unit" else model


def _borne_by(own: Affliction, whom: str, model: Any) -> Affliction:
    return own.of_model(model) if own.of_model and _singled_out(whom, model) is not None else own


def _roller(frame: Frame, text: str) -> tuple[Amount, Callable[[Call], int]]:
    amount = read_amount(text)
    roll = frame.own_roll("amount") if amount.dice else None

    def rolled(call: Call) -> int:
        total = call.game.roll_amount(roll, amount, call.occasion, call.occasion.unit) if roll else amount.plus
        return min(MOST_AT_ONCE, total)

    return amount, rolled


def bestow(frame: Frame, whom: str, status: str, span: Span, told: bool) -> Deed:
    """Gives a status of the patch's own. Bots weigh it by what it does to the attack in hand, or else the nearest."""
    words, glossary, rule = frame.words, frame.glossary, frame.rule

    def give(game: Battle, unit: int) -> None:
        tokens.give(words, game, glossary.acts_as(game, unit), tokens.side_of(game, unit), status, span)

    def act(call: Call, unit: int, model: Any) -> None:
        give(call.game, unit)
        if told:
            call.game.emit(StatusGained(rule, unit, status))

    def worth(call: Call, odds: Odds, unit: int, model: Any) -> float:
        game, occasion, cue = call
        side, attacks = tokens.side_of(game, unit), [(occasion.attacker, occasion.target, cue.name if cue else "")]
        if not cue or NOBODY in attacks[0] or unit not in attacks[0]:
            enemies = [each for each in glossary.fielded(game) if tokens.side_of(game, each) != side]
            near = sorted(enemies, key=lambda enemy: glossary.gap(game, unit, enemy))[:1]
            attacks = [attack for enemy in near for attack in ((unit, enemy, ""), (enemy, unit, ""))]

        def balance() -> float:
            stakes = [(by, glossary.stake(game, odds, by, on, name)) for by, on, name in attacks]
            return sum(stake if tokens.side_of(game, by) == side else -stake for by, stake in stakes)

        before = balance()
        with tokens.Supposed(game):
            give(game, unit)
            return balance() - before

    return falling_on(frame, whom, act, worth)


@DEEDS.phrase(r"call it off|cancel(?: .+)?", "call it off")
def _call_off(frame: Frame) -> Deed:
    """What was about to happen does not, and the unit has lost its chance."""
    if not frame.in_cue:
        raise HouseruleError('only what is about to happen can be called off, as after when = "unit shoots".')

    def perform(call: Call) -> None:
        if call.cue:
            call.cue.is_called_off = True

    return Deed(perform, lambda call, odds: Outlook(calls_off=1.0))


@DEEDS.phrase(r"nothing(?: happens)?|no effect", "nothing")
def _nothing(frame: Frame) -> Deed:
    """For a row of a table."""
    return Deed(lambda call: None)


@DEEDS.phrase(rf"(?P<whom>{RECIPIENTS}) (?:is|are) no longer (?P<status>.+)", "unit is no longer pinned")
def _lift(frame: Frame, whom: str, status: str) -> Deed:
    """Ends a status."""
    glossary, rule = frame.glossary, frame.rule
    word = one_of("status", status, [*frame.words.own_statuses, *glossary.afflictions])
    own = glossary.afflictions.get(word)

    def act(call: Call, unit: int, model: Any) -> None:
        if own:
            _borne_by(own, whom, model).lift(call.game, rule, unit)
        else:
            tokens.lift(call.game, glossary.acts_as(call.game, unit), word)

    def worth(call: Call, odds: Odds, unit: int, model: Any) -> float:
        has_it = own and glossary.has_status(call.game, unit, model, word)
        return own.cost * glossary.worth(call.game, unit) if own and has_it else 0.0

    return falling_on(frame, whom, act, worth)


@DEEDS.phrase(
    rf"(?P<whom>{RECIPIENTS}) (?:becomes?|is|are) (?P<status>.+?)(?: (?P<span>{SPAN}))?",
    "unit becomes pinned",
    'each friend within 6" becomes inspired until the end of its next turn',
)
def _afflict(frame: Frame, whom: str, status: str, span: str | None) -> Deed:
    """A status of the game's, which lasts as usual, or of the patch's own, which lasts for the turn unless you say."""
    glossary, rule, lasts = frame.glossary, frame.rule, read_span(span)
    try:
        word = one_of("status", status, [*frame.words.own_statuses, *glossary.afflictions])
    except HouseruleError as error:
        advice = f'For a new one, put statuses = ["{status}"] at the top of the file.'
        raise HouseruleError(f"{error.cause} {advice}") from None
    if word not in glossary.afflictions:
        return bestow(frame, whom, word, lasts or "turn", told=True)
    own = glossary.afflictions[word]
    return falling_on(
        frame,
        whom,
        lambda call, unit, model: _borne_by(own, whom, model).give(call.game, rule, unit, lasts),
        lambda call, odds, unit, model: -_borne_by(own, whom, model).cost * glossary.worth(call.game, unit),
    )


def _read_stats(frame: Frame, text: str) -> dict[str, Amount]:
    """Such as `s4 ap-1 d2`, or `strength 4`."""
    stats = frame.glossary.lists.weapon_stats
    names = {
        word: name
        for name, stat in stats.items()
        for word in frame.words.weapon_stats
        if frame.words.weapon_stats[word] is stat
    }
    known = "|".join(sorted(map(re.escape, names), key=len, reverse=True))
    pattern = rf"({known}|[a-z][a-z-]*?) ?=? ?(-\d|{AMOUNT})(?: |$)"
    if re.sub(pattern, "", text):
        raise HouseruleError(f"{text!r} should be stats with their numbers, as in `S4 AP5`.")
    return {look_up("stat of a weapon", name, names): read_amount(number) for name, number in re.findall(pattern, text)}


@DEEDS.phrase(
    rf"(?P<whom>{RECIPIENTS}) (?:takes?|suffers?) (?P<number>{AMOUNT}) (?:(?P<stats>.+?) )??"
    r"(?P<kind>hit|mortal wound|wound)s?(?: (?:(?P<own>(?:from|with) weapon)|(?:at|with) (?P<more>.+)))?",
    'each enemy within 3" takes D6 S4 AP5 hits',
    "unit takes 1 mortal wound",
    "a random foe of the target takes 1 hit from the weapon",
)
def _inflict(
    frame: Frame, whom: str, number: str, stats: str | None, kind: str, own: str | None, more: str | None
) -> Deed:
    """Hits roll to wound, wounds allow saves, and mortal wounds allow none. A number is rolled for each unit."""
    glossary, rule = frame.glossary, frame.rule
    inflict = _lacking(frame, glossary.deeds.inflict, "inflict harm")
    profile = _read_stats(frame, " ".join(filter(None, (stats, more))))
    if own:
        frame.mention("weapon")
    elif kind == "hit" and not profile and "strength" in frame.words.weapon_stats:
        raise HouseruleError("a hit needs a Strength, as in `1 S4 hit`, or else `from the weapon`.")
    amount, rolled = _roller(frame, number)
    kinds: dict[str, Any] = {"hit": "hits", "wound": "wounds", "mortal wound": "mortal-wounds"}

    def harm(occasion: Occasion, unit: int, model: Any, count: int) -> Harm:
        by = occasion.attacker if own or occasion.unit == unit else occasion.unit
        weapon = occasion.weapon if own else None
        return Harm(kinds[kind], count, profile, weapon, NOBODY if by == unit else by, _singled_out(whom, model))

    def act(call: Call, unit: int, model: Any) -> Step[None]:
        if (not own or call.occasion.weapon) and (count := rolled(call)):
            yield from inflict(call.game, rule, unit, harm(call.occasion, unit, model, count))

    def worth(call: Call, odds: Odds, unit: int, model: Any) -> float:
        if own and not call.occasion.weapon:
            return -amount.mean * glossary.wound_worth(call.game, unit) / 4
        each = glossary.harm_worth(call.game, odds, unit, harm(call.occasion, unit, model, 1))
        return -min(glossary.worth(call.game, unit), amount.mean * each)

    return falling_on(frame, whom, act, worth)


@DEEDS.phrase(
    rf"(?P<whom>{RECIPIENTS}) (?:may |can )?moves? (?:up to )?(?P<number>{NUMBER}|{AMOUNT})", 'unit moves up to D6"'
)
def _move(frame: Frame, whom: str, number: str) -> Deed:
    """A free move, which its owner chooses."""
    glossary, rule = frame.glossary, frame.rule
    move = _lacking(frame, glossary.deeds.move, "give a free move")
    amount, rolled = _roller(frame, number) if "d" in number else (None, None)
    mean = amount.mean if amount else float(number)
    return falling_on(
        frame,
        whom,
        lambda call, unit, model: move(call.game, rule, unit, rolled(call) if rolled else mean),
        lambda call, odds, unit, model: INCH_WORTH * mean * glossary.worth(call.game, unit),
    )


@DEEDS.phrase(
    rf"(?P<whom>{RECIPIENTS}) (?:may |can )?(?P<verb>shoot|fire|strike|fight)s?"
    rf"(?: again| (?P<back>back))?(?: (?:at )?(?P<at>{WHO}))?",
    "unit shoots again",
    "unit shoots at the attacker",
    "model strikes back",
)
def _attack(frame: Frame, whom: str, verb: str, back: str | None, at: str | None) -> Deed:
    """A free attack: shooting, or blows in melee. With no target named, its owner chooses one."""
    glossary, rule, is_melee = frame.glossary, frame.rule, verb in ("strike", "fight")
    deeds = glossary.deeds
    _lacking(frame, deeds.strike if is_melee else deeds.shoot, f"make a unit {verb}")
    aimed = party(frame, at or "attacker") if at or back else None

    def act(call: Call, unit: int, model: Any) -> Step[None]:
        target = aimed(call.occasion)[0] if aimed else NOBODY
        if aimed and (target == NOBODY or tokens.side_of(call.game, target) == tokens.side_of(call.game, unit)):
            return
        if is_melee and deeds.strike:
            yield from deeds.strike(call.game, rule, unit, target, model if whom == "model" else None)
        elif deeds.shoot:
            yield from deeds.shoot(call.game, rule, unit, target)

    def worth(call: Call, odds: Odds, unit: int, model: Any) -> float:
        game, side = call.game, tokens.side_of(call.game, unit)
        enemies = [each for each in glossary.fielded(game) if tokens.side_of(game, each) != side]
        targets = [aimed(call.occasion)[0]] if aimed else glossary.foes(game, unit) if is_melee else enemies
        moment = glossary.moments.get("unit fights" if is_melee else "unit shoots")
        cue = moment.cue if moment else ""
        best = max([glossary.stake(game, odds, unit, each, cue) for each in targets if each != NOBODY], default=0.0)
        return best / tokens.listed(game, unit).model_count if whom == "model" else best

    return falling_on(frame, whom, act, worth)


@DEEDS.phrase(
    rf"(?P<whom>{RECIPIENTS}) (?:regains?|recovers?|heals?|restores?) (?P<number>{AMOUNT}) "
    r"(?:lost |slain |fallen )?(?P<what>wound|model)s?",
    "unit regains D3 wounds",
    "unit regains 1 model",
)
def _restore(frame: Frame, whom: str, number: str, what: str) -> Deed:
    """Wounds go to living models, and models come back beside the living. A destroyed unit stays destroyed."""
    glossary, rule, deeds = frame.glossary, frame.rule, frame.glossary.deeds
    _lacking(frame, deeds.heal if what == "wound" else deeds.revive, f"restore {what}s")
    amount, rolled = _roller(frame, number)

    def act(call: Call, unit: int, model: Any) -> None:
        if what == "wound" and deeds.heal:
            deeds.heal(call.game, rule, unit, rolled(call))
        elif deeds.revive and (fallen := glossary.fallen(call.game, unit)):
            deeds.revive(call.game, rule, unit, fallen[: rolled(call)])

    def worth(call: Call, odds: Odds, unit: int, model: Any) -> float:
        game, profile = call.game, tokens.listed(call.game, unit)
        dead = len(glossary.fallen(game, unit)) * float(profile.points / profile.model_count)
        if what == "model":
            return min(dead, amount.mean * float(profile.points / profile.model_count))
        hurt = float(profile.points) - glossary.worth(game, unit) - dead
        return max(0.0, min(hurt, amount.mean * glossary.wound_worth(game, unit)))

    return falling_on(frame, whom, act, worth)


@DEEDS.phrase(r"model (?:returns|comes back|gets back up)(?: to play)?", "model returns")
def _return(frame: Frame) -> Deed:
    """The slain model that the rule is about comes back, unless its whole unit is destroyed."""
    revive, rule = _lacking(frame, frame.glossary.deeds.revive, "restore models"), frame.rule
    if not frame.per_model:
        raise HouseruleError('this needs when = "model slain", or for-each = "fallen model".')
    return falling_on(
        frame,
        "model",
        lambda call, unit, model: revive(call.game, rule, unit, [model]),
        lambda call, odds, unit, model: float((each := tokens.listed(call.game, unit)).points / each.model_count),
    )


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


@DEEDS.phrase(
    rf"{_WHOSE}scores? (?P<number>{AMOUNT})(?: (?:victory |kill )?points?| vp)?",
    "score 1 point",
    "the attacker scores D3 points",
)
def _score(frame: Frame, whose: str | None, number: str) -> Deed:
    """Is added to the score that decides the mission."""
    glossary, rule, side_of = frame.glossary, frame.rule, _side_named(frame, whose)
    score = _lacking(frame, glossary.deeds.score, "score points")
    amount, rolled = _roller(frame, number)
    return Deed(
        lambda call: None if (side := side_of(call)) == NOBODY else score(call.game, rule, side, rolled(call)),
        lambda call, odds: Outlook(for_side(side_of(call), amount.mean * glossary.score_worth(call.game))),
    )


@DEEDS.phrase(rf"{_WHOSE}(?P<verb>gain|lose)s? (?P<number>{AMOUNT}) (?P<name>.+)", "gain 1 CP", "unit loses D3 heat")
def _gain(frame: Frame, whose: str | None, verb: str, number: str, name: str) -> Deed:
    """A counter, or what sides pay for rules with, goes up or down."""
    purse, rule, sign = frame.glossary.purse, frame.rule, 1 if verb == "gain" else -1
    word = one_of("counter", name, [*frame.words.counters, *(purse.names if purse else ())])
    amount, rolled = _roller(frame, number)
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


@DEEDS.phrase(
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
                game.emit(
                    Did(
                        rule,
                        unit,
                        f"now has {now}"
                        + (
                            f" for its {call.occasion.weapon.name}" * (counter.per == "weapon")
                            if call.occasion.weapon
                            else ""
                        ),
                    )
                )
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
