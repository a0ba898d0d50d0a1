"""What a rule does when it is set off: its effects, with the tests and tables that lead to further ones."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from houserule.engine.adding import sum
from houserule.engine.decisions import Step
from houserule.engine.errors import HouseruleError
from houserule.engine.glossary import NOBODY, Occasion
from houserule.engine.prospects import Odds
from houserule.engine.rolls import Roll
from houserule.patches.written import tokens
from houserule.patches.written.conditions import all_of, read_condition
from houserule.patches.written.deeds import DEEDS
from houserule.patches.written.doing import SPAN, Call, Deed, Outlook, bestow, read_span
from houserule.patches.written.idioms import advise_on_effect, as_effects
from houserule.patches.written.parties import RECIPIENTS, crowd, party
from houserule.patches.written.phrases import AMOUNT, look_up, not_understood, plain, read_amount
from houserule.patches.written.quantities import QUANTITIES
from houserule.patches.written.sections import Section, within
from houserule.patches.written.shaping import MOST_DICE, SHAPERS, Shaper
from houserule.patches.written.wording import Battle, Check, Frame, by_all_names

KEYS = ("if", "for-each", "do", "test", "pass", "fail", "roll", "table")
OTHER_NAMES = {
    "then": "do",
    "effect": "do",
    "condition": "if",
    "each": "for-each",
    "on-pass": "pass",
    "on-fail": "fail",
}
DEEPEST = 4
MOST_LOOPS = 2
_WHOSE = re.compile(r"(attacker|target) ")

Spread = Callable[[Battle, Occasion], list[Occasion]]


def read_checks(frame: Frame, section: Section) -> list[Check]:
    checks = []
    for text in section.texts("if"):
        with within(f"if `{text}`"):
            checks.append(read_condition(frame, plain(text)))
    return checks


def read_shaper(frame: Frame, text: str) -> Shaper | None:
    """Of a standing rule."""
    effect, is_against = re.subn(r" against (?:unit|target)$", "", text)
    shaper = SHAPERS.match(frame, effect)
    if shaper and is_against and not shaper.in_attack:
        raise HouseruleError("that is no part of an attack, so it is not made against anyone.")
    if shaper and (whose := _WHOSE.match(effect)):
        raise HouseruleError(
            f"leave out `{whose[1]}`. An attack uses the attacker's stats and rolls to hit and wound, and the target's "
            "to withstand it. Say in `if` which attacks are meant."
        )
    return shaper and shaper._replace(is_against=bool(is_against))


def _read_timed(frame: Frame, text: str) -> Deed | None:
    """An effect of a standing rule's sort, which a unit then bears for a time."""
    found = re.fullmatch(rf"(.+?)(?: (against|for) ({RECIPIENTS}))?(?: ({SPAN}))?", text)
    shaper = found and SHAPERS.match(frame, found[1])
    if not found or not shaper:
        return None
    whose = _WHOSE.match(found[1])
    whom, span = found[3] or (whose and whose[1]), read_span(found[4]) or frame.lasts
    if not span:
        raise HouseruleError("this would end as it began. Say how long it lasts, as in `until the end of the round`.")
    if frame.is_attacked and not whom and not found[4] and re.search(r"\b(?:hit|wound)s?(?: rolls?)?$", found[1]):
        raise HouseruleError(
            "`unit` is the one that is attacked. End with `against it` for the attacker's rolls, "
            "or with `for the unit` for its own."
        )
    status = f"{frame.rule} {len(frame.timed)}"
    frame.timed.append((shaper._replace(is_against=found[2] == "against"), status))
    return bestow(frame, whom or "unit", status, span, told=False)


def _read_effect(frame: Frame, text: str) -> Deed:
    try:
        if deed := DEEDS.match(frame, text):
            return deed
    except HouseruleError as error:
        try:
            timed = _read_timed(frame, text)
        except HouseruleError as other:
            is_about_counter = "there is no" in error.cause or error.cause.startswith("unknown counter")
            is_clearer = "there is no" in error.cause or (is_about_counter and not other.cause.startswith("unknown"))
            raise (other if is_clearer else error) from None
        if not timed:
            raise
        return timed
    if timed := _read_timed(frame, text):
        return timed
    raise not_understood("an effect", text, [*DEEDS.examples, *SHAPERS.examples])


def read_effects(frame: Frame, items: Sequence[Any], key: str, depth: int) -> Deed:
    """Each is a phrase, or a table with the keys of a rule's own script."""
    deeds = []
    for item in items:
        if isinstance(item, Mapping):
            with within(key):
                deeds.append(_read_block(frame, Section(item, KEYS, OTHER_NAMES), depth + 1))
        else:
            text = Section({key: item}, [key]).text(key)
            with within(f"{key} `{text}`"):
                for effect in as_effects(plain(text)):
                    try:
                        deeds.append(_read_effect(frame, effect))
                    except HouseruleError:
                        advise_on_effect(effect)
                        raise
    return in_turn(deeds)


def in_turn(deeds: Sequence[Deed]) -> Deed:
    def perform(call: Call) -> Step[None]:
        for deed in deeds:
            if not call.game.state.is_over:
                yield from deed.do(call)

    def foresee(call: Call, odds: Odds) -> Outlook:
        outlooks = [deed.foresee(call, odds) for deed in deeds]
        return Outlook(sum(each.gain for each in outlooks), max([each.calls_off for each in outlooks], default=0.0))

    return deeds[0] if len(deeds) == 1 else Deed(perform, foresee)


def _weighed(call: Call, odds: Odds, branches: Sequence[tuple[float, Deed]]) -> Outlook:
    gain = calls_off = 0.0
    for chance, deed in branches:
        if chance:
            outlook = deed.foresee(call, odds)
            gain += chance * outlook.gain
            calls_off += chance * outlook.calls_off
    return Outlook(gain, calls_off)


def read_spread(frame: Frame, text: str) -> tuple[Frame, Spread]:
    """What `for-each` goes through, and the frame of what is then done."""
    glossary = frame.glossary
    if frame.loops >= MOST_LOOPS:
        raise HouseruleError(f"at most {MOST_LOOPS} may lie within one another, or a game could take hours.")
    if re.fullmatch(r"(?:fallen|slain|dead) models?", text):
        whom = party(frame, "unit")
        return frame.inner(per_model=True), lambda game, occasion: [
            Occasion(unit, model=model)
            for unit in [whom(occasion)[0]]
            for model in (glossary.fallen(game, unit) if unit != NOBODY else ())
        ]
    gather = crowd(frame, text)
    return frame.inner(per_model=False), lambda game, occasion: [
        occasion.about(unit, None, None) for unit in gather(game, occasion)
    ]


def _read_block(frame: Frame, section: Section, depth: int) -> Deed:
    if depth > DEEPEST:
        raise HouseruleError(f"effects may lie at most {DEEPEST} deep within one another.")
    spread: Spread = lambda game, occasion: [occasion]  # noqa: E731
    if "for-each" in section:
        with within("for-each"):
            frame, spread = read_spread(frame, plain(section.text("for-each")))
    check, script = all_of(read_checks(frame, section)), read_script(frame, section, depth)

    def perform(call: Call) -> Step[None]:
        for occasion in spread(call.game, call.occasion):
            if check(call.game, occasion):
                yield from script.do(call._replace(occasion=occasion))

    def foresee(call: Call, odds: Odds) -> Outlook:
        occasions = [each for each in spread(call.game, call.occasion) if check(call.game, each)]
        outlooks = [script.foresee(call._replace(occasion=each), odds) for each in occasions]
        return Outlook(sum(each.gain for each in outlooks), max([each.calls_off for each in outlooks], default=0.0))

    return Deed(perform, foresee)


def read_script(frame: Frame, section: Section, depth: int = 0) -> Deed:
    """`do` comes first, then the test, then the table."""
    parts = [read_effects(frame, section.items("do"), "do", depth)] if section.items("do") else []
    if "test" in section or "pass" in section or "fail" in section:
        parts.append(_read_test(frame, section, depth))
    if "roll" in section or "table" in section:
        parts.append(_read_table(frame, section, depth))
    if not parts:
        raise HouseruleError("this does nothing. It needs a `do`, a `test` or a `table`.")
    return in_turn(parts)


def _dice(frame: Frame, purpose: str, text: str) -> Roll:
    plus, count, sides = read_amount(text)
    if not count or sides**count > 6**MOST_DICE:
        raise HouseruleError(f"this should be dice, such as 2D6, and at most {MOST_DICE}D6 or as many faces.")
    return frame.own_roll(purpose).but(dice=count, sides=sides, modifier=plus)


def _read_trial(frame: Frame, text: str) -> Callable[[Battle, Occasion], Roll | None]:
    """Gives the test before it is shaped, or None where the occasion lacks what it is taken against."""
    own, text = frame.own_roll("test"), re.sub(r"^roll (?:of )?|(?<=\d) or (?:more|better|higher)$", "", text)
    text += "+" * bool(re.fullmatch(rf"(?:(?:{AMOUNT}) )?\d{{1,2}}", text))
    if found := re.fullmatch(
        rf"(?:(?P<dice>{AMOUNT}) (?:on )?)?(?P<needs>\d{{1,2}})\+(?: on (?P<after>{AMOUNT}))?", text
    ):
        dice = found["dice"] or found["after"]
        roll = (_dice(frame, "test", dice) if dice else own).needing(int(found["needs"]))
        return lambda game, occasion: roll
    if found := re.fullmatch(rf"({AMOUNT}) (<=|<|>=|>) (.+)", text):
        against, sign = QUANTITIES.read(frame, found[3]).read, found[2]
        pool = _dice(frame, "test", found[1]).but(under=sign[0] == "<")
        beyond = {"<": -1, ">": 1}.get(sign, 0)
        return lambda game, occasion: None if (n := against(game, occasion)) is None else pool.needing(int(n) + beyond)
    try:
        test = look_up("test", text.removesuffix(" test"), by_all_names(frame.glossary.tests))
    except HouseruleError as error:
        raise HouseruleError(f'{error.cause} A test may also read "4+", "2D6 7+" or "D6 <= unit models".') from None
    whom = party(frame, "unit")

    def named(game: Battle, occasion: Occasion) -> Roll | None:
        unit, model = whom(occasion)
        if unit == NOBODY:
            return None
        roll = test.of_model(game, model) if test.of_model and model is not None else test.roll(game, unit)
        return roll.but(name=own.name, rule=own.rule)

    return named


def _read_test(frame: Frame, section: Section, depth: int) -> Deed:
    if "test" not in section or not (section.items("pass") or section.items("fail")):
        raise HouseruleError("a `test` goes with a `pass` or a `fail`, which says what follows from it.")
    with within(f"test `{section.text('test')}`"):
        trial = _read_trial(frame, plain(section.text("test")))
    passed, failed = (read_effects(frame, section.items(key), key, depth) for key in ("pass", "fail"))

    def perform(call: Call) -> Step[None]:
        game, occasion, _ = call
        if roll := trial(game, occasion):
            yield from (passed if game.roll(roll, occasion, occasion.unit).passed else failed).do(call)

    def foresee(call: Call, odds: Odds) -> Outlook:
        if not (roll := trial(call.game, call.occasion)):
            return Outlook()
        chance = odds.chance(call.game.shape(roll, call.occasion))
        return _weighed(call, odds, [(chance, passed), (1 - chance, failed)])

    return Deed(perform, foresee)


def _read_rows(key: str, least: int, most: int) -> range:
    found = re.fullmatch(r"(\d{1,3}) ?(?:(?:-|to) ?(\d{1,3})|(\+|or more)|(-|or less))?", plain(key))
    if not found:
        raise HouseruleError('a row is for a total or a span of them, such as 7, "3-5" or "16+".')
    first, last = int(found[1]), int(found[2] or found[1])
    if first > last or first > most or last < least:
        raise HouseruleError(f"the roll gives {least} to {most}, and never this.")
    return range(least if found[4] else max(least, first), (most if found[3] else min(most, last)) + 1)


def _read_table(frame: Frame, section: Section, depth: int) -> Deed:
    """A modified total beyond either end takes that end's row."""
    if "roll" not in section or not section.table("table"):
        raise HouseruleError(
            'a `table` goes with a `roll`, such as roll = "3D6", and has a row for each span of totals.'
        )
    with within("roll"):
        roll = _dice(frame, "table", plain(section.text("roll")))
    least, most = roll.dice + roll.modifier, roll.dice * roll.sides + roll.modifier
    rows: dict[int, Deed] = {}
    for key, effects in section.table("table").items():
        with within(f"table > {key}"):
            totals = _read_rows(key, least, most)
            if twice := rows.keys() & totals:
                raise HouseruleError(f"a total of {min(twice)} already has a row.")
            items = Section({"do": effects}, ["do"]).items("do")
            rows |= dict.fromkeys(totals, read_effects(frame, items, "do", depth))

    def row(total: int) -> Deed | None:
        return rows.get(max(least, min(most, total)))

    def perform(call: Call) -> Step[None]:
        if deed := row(call.game.roll(roll, call.occasion, call.occasion.unit).total):
            yield from deed.do(call)

    def foresee(call: Call, odds: Odds) -> Outlook:
        chances: dict[Deed, float] = {}
        for total, chance in odds.totals(call.game.shape(roll, call.occasion)).items():
            if deed := row(total):
                chances[deed] = chances.get(deed, 0.0) + chance
        return _weighed(call, odds, [(chance, deed) for deed, chance in chances.items()])

    return Deed(perform, foresee)


def is_bearing(frame: Frame, status: str) -> Check:
    """Whether the occasion's unit bears a timed effect."""
    words, glossary = frame.words, frame.glossary
    return lambda game, occasion: (
        occasion.unit != NOBODY and tokens.holds(words, game, glossary.acts_as(game, occasion.unit), status)
    )
