"""The effects that happen once to units, when a rule is set off."""

import re
from typing import Any

from houserule.engine.amounts import Amount
from houserule.engine.decisions import Step
from houserule.engine.errors import HouseruleError
from houserule.engine.glossary import NOBODY, Affliction, Harm, Occasion
from houserule.engine.prospects import Odds
from houserule.patches.written import tokens
from houserule.patches.written.doing import (
    SPAN,
    Call,
    Deed,
    Outlook,
    bestow,
    falling_on,
    must_be_there,
    or_lacking,
    read_span,
    roller,
)
from houserule.patches.written.parties import RECIPIENTS, WHO, party
from houserule.patches.written.phrases import AMOUNT, NUMBER, Phrasebook, look_up, one_of, read_amount
from houserule.patches.written.tallies import TALLIES
from houserule.patches.written.wording import Frame

INCH_WORTH = 0.004
"""To bots: the share of a unit's worth that each inch of a free move is worth."""

DEEDS = Phrasebook[Deed]("an effect")


def _singled_out(whom: str, model: Any) -> Any:
    """`unit` is all of it, even where the occasion is one model's."""
    return None if whom == "unit" else model


def _borne_by(own: Affliction, whom: str, model: Any) -> Affliction:
    return own.of_model(model) if own.of_model and _singled_out(whom, model) is not None else own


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
    must_be_there(frame, whom)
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
    inflict = or_lacking(frame, glossary.deeds.inflict, "inflict harm")
    profile = _read_stats(frame, " ".join(filter(None, (stats, more))))
    must_be_there(frame, whom)
    if own:
        frame.mention("weapon")
    elif kind == "hit" and not profile and "strength" in frame.words.weapon_stats:
        raise HouseruleError("a hit needs a Strength, as in `1 S4 hit`, or else `from the weapon`.")
    amount, rolled = roller(frame, number)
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
    must_be_there(frame, whom)
    move = or_lacking(frame, glossary.deeds.move, "give a free move")
    amount, rolled = roller(frame, number) if "d" in number else (None, None)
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
    or_lacking(frame, deeds.strike if is_melee else deeds.shoot, f"make a unit {verb}")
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
    must_be_there(frame, whom)
    or_lacking(frame, deeds.heal if what == "wound" else deeds.revive, f"restore {what}s")
    amount, rolled = roller(frame, number)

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
    revive, rule = or_lacking(frame, frame.glossary.deeds.revive, "restore models"), frame.rule
    if not frame.per_model:
        raise HouseruleError('this needs when = "model slain", or for-each = "fallen model".')
    return falling_on(
        frame,
        "model",
        lambda call, unit, model: revive(call.game, rule, unit, [model]),
        lambda call, odds, unit, model: float((each := tokens.listed(call.game, unit)).points / each.model_count),
    )


DEEDS.phrases += TALLIES.phrases
