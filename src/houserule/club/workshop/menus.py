"""The forms for each part of a rule, from its game's glossary. They leave out whatever the rule could not say."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from houserule.club.workshop.blanks import (
    AMOUNT,
    COMPARISON,
    INCHES,
    IS,
    NAME,
    deeds_done,
    rolls,
    states,
    statuses,
    unit_words,
    weapon_qualities,
    who,
    whom,
)
from houserule.club.workshop.desk import spoken
from houserule.club.workshop.forms import Choice, Form, as_written, explained, number, one_of
from houserule.engine.errors import HouseruleError
from houserule.engine.events import Destroyed
from houserule.patches.written.idioms import as_effects
from houserule.patches.written.phrases import plain
from houserule.patches.written.rule_sections import read_when
from houserule.patches.written.scripts import read_shaper
from houserule.patches.written.sections import Section
from houserule.patches.written.wording import Frame, Words

ALWAYS = Form("At all times", "")
_EVENTS = (
    Choice("model slain", "a model is slain"),
    Choice("unit is wounded", "a unit is wounded"),
    Choice("unit is destroyed", "a unit is destroyed"),
    Choice("unit has moved", "a unit has moved"),
)
_SPANS = {
    "phase": "the phase",
    "turn": "the turn",
    "round": "the round",
    "next-turn": "its next turn",
    "game": "the game",
}
_DICE = ("D3", "D6", "D3+3", "2D6", "3D6", "2D6 keep best 1", "2D6 keep worst 1", "3D6 keep best 2", "3D6 keep worst 2")
_BONUS = as_written("Modifier", ("+3", "+2", "+1", "-1", "-2", "-3"), "+1")
_STATS_OF_A_HIT = ("strength", "attack", "ap", "damage")


def menus_for(words: Words, when: str, effects: Sequence[str]) -> dict[str, list[Form]]:
    """By the rule's keys. Those that only a rule which waits can have are left out for one that always holds."""
    frame, waits = _frame(words, when, effects)
    menus = {"when": _times(words), "if": _conditions(frame), "do": _lasting(frame)}
    if waits:
        menus["do"] = iter([*_for_a_time(frame), *_deeds(frame)])
        menus |= {"test": _tests(words), "cost": _costs(words), "limit": _limits()}
    return {key: [form for form in forms if form.can_be_filled] for key, forms in menus.items()}


def _frame(words: Words, when: str, effects: Sequence[str]) -> tuple[Frame, bool]:
    """What is at hand in the rule, and whether it waits. While a part is not understood, everything is."""
    frame = Frame(words, "rule")
    try:
        trigger, _ = read_when(frame, Section({"when": when}, ["when"]))
    except HouseruleError:
        return frame, True
    if trigger.at_cue or trigger.at_event:
        frame.in_attack, frame.per_model, frame.lasts = trigger.in_attack, trigger.per_model, trigger.lasts
        frame.in_cue, frame.is_destroyed = bool(trigger.at_cue) and not trigger.is_time, trigger.kind is Destroyed
        frame.is_attacked = trigger.is_attacked
        return frame, True
    frame.rolls = trigger.rolls
    with suppress(HouseruleError):
        shapers = [read_shaper(frame, each) for text in effects for each in as_effects(plain(text))]
        frame.in_attack = not shapers or any(not each or each.in_attack for each in shapers)
    return frame, False


def _times(words: Words) -> Iterator[Form]:
    moments = [Choice(word, f"a {word}", moment.meaning) for word, moment in words.glossary.moments.items()]
    times = ["turn", *(f"{phase} phase" for phase in words.glossary.phases)]
    owners = {"each": "each", "own": "a unit's own", "enemy": "the enemy's"}
    spans = [Choice(f"{owner} {time}", f"{label} {spoken(time)}") for time in times for owner, label in owners.items()]
    yield ALWAYS
    event = one_of("What happens", [*moments, *_EVENTS], "unit shoots")
    yield Form("When something happens", "{event}", {"event": event}, "when {event}")
    blanks = {"edge": one_of("Start or end", ("start", "end")), "time": one_of("Time", ["each round", *spans])}
    yield Form("At a set time", "{edge} of {time}", blanks, "at the {edge} of {time}")
    yield Form("As the game begins", "start of the game", says="at the start of the game")
    blanks = {"verdict": one_of("Result", ("fails", "passes")), "roll": rolls(words)}
    yield Form(
        "After a roll", "unit {verdict} a {roll} roll", blanks, "whenever a unit {verdict} one of its {roll} rolls"
    )
    yield Form(
        "On gaining a status", "unit becomes {status}", {"status": statuses(words)}, "when a unit becomes {status}"
    )


def _conditions(frame: Frame) -> Iterator[Form]:
    words, glossary = frame.words, frame.glossary
    unit, size = {"who": who(frame)}, {"compare": COMPARISON, "number": number("Number", 5, 0, 999)}
    has = one_of("Has or has not", ("has", "has not"))
    counts = one_of("Is or is not", [Choice("is", "counts as"), Choice("is not", "does not count as")])
    yield Form("A unit's state", "{who} {is} {state}", unit | {"is": IS, "state": states(words)})
    yield Form("What a unit has done", "{who} {has} {done}", unit | {"has": has, "done": deeds_done(words)})
    yield Form("A unit's type or special rule", "{who} {is} {word}", unit | {"is": counts, "word": unit_words(words)})
    yield Form("A unit's name", "{who} {is} named {name}", unit | {"is": IS, "name": NAME})
    stat = one_of("Stat", [*explained(glossary.numbers), *explained(glossary.lists.model_stats)])
    yield Form(
        "A unit's stats",
        "{who} {stat} {compare} {number}",
        unit | {"stat": stat} | size,
        "{who}'s {stat} {compare} {number}",
    )
    blanks = unit | {"is": IS, "inches": INCHES, "other": one_of("Whom", ("an enemy", "a friend"))}
    yield Form("Who is near", '{who} {is} within {inches}" of {other}', blanks)
    if frame.in_attack:
        word = one_of("Type or quality", [*glossary.lists.more_weapon_words, *weapon_qualities(words)])
        yield Form("The weapon's type", "weapon {is} {word}", {"is": IS, "word": word}, "the weapon {is} {word}")
        name = replace(NAME, usual="rifle")
        yield Form(
            "The weapon's name", "weapon {is} named {name}", {"is": IS, "name": name}, "the weapon {is} named {name}"
        )
        blanks = {"compare": COMPARISON, "inches": replace(INCHES, usual="12")}
        yield Form("The range", 'range {compare} {inches}"', blanks, 'the range {compare} {inches}"')
        if "range" in words.weapon_stats:
            half = "range {compare} half the weapon's range"
            yield Form("Half range", half, {"compare": COMPARISON}, f"the {half}")
        kind = one_of("Kind of attack", ("shooting", "in melee"))
        yield Form("Shooting or melee", "{kind}", {"kind": kind}, "the attack is {kind}")
    blanks = {"compare": replace(COMPARISON, usual="="), "turn": number("Turn", 1, 1, 99)}
    yield Form("The turn", "turn {compare} {turn}", blanks, "the turn {compare} {turn}")
    yield Form("The phase", "phase is {phase}", {"phase": one_of("Phase", glossary.phases)}, "it is the {phase} phase")
    yield Form(
        "The mission", "mission is {name}", {"name": one_of("Mission", words.missions())}, "the mission is {name}"
    )
    yield Form("A counter", "{counter} {compare} {number}", {"counter": one_of("Counter", _counters(words))} | size)


def _counters(words: Words) -> list[str]:
    purse = words.glossary.purse
    own = [name for name, counter in words.counters.items() if counter.per != "weapon"]
    return [purse.names[0], *own] if purse else own


def _lasting(frame: Frame) -> Iterator[Form]:
    words, glossary = frame.words, frame.glossary
    roll = {"roll": rolls(words)}
    yield Form("Modify a roll", "{bonus} to {roll} rolls", {"bonus": _BONUS} | roll)
    which = one_of("Which dice", ("failed", "1s on", "successful"))
    yield Form("Re-roll", "re-roll {which} {roll} rolls", {"which": which} | roll)
    needs = as_written("Score", [f"{each}+" for each in range(2, glossary.die + 1)], "4+")
    yield Form("Set what a roll needs", "{roll} rolls need {needs}", roll | {"needs": needs})
    yield Form(
        "Use other dice", "{roll} rolls are {dice}", roll | {"dice": as_written("Dice", _DICE, "2D6 keep best 1")}
    )
    verdict = one_of("Result", ("pass", "fail"))
    yield Form("Skip a roll", "{roll} rolls {verdict} automatically", roll | {"verdict": verdict})
    stat = {"stat": one_of("Stat", explained(glossary.stats))}
    changes = ("+6", "+3", "+2", "+1", "-1", "-2", "-3", "-6", "x2", "x0.5")
    yield Form("Change a stat", "{stat} {change}", stat | {"change": as_written("Change", changes, "+1")})
    yield Form("Set a stat", "{stat} = {value}", stat | {"value": number("Value", 4, 1, 72)}, "{stat} becomes {value}")
    actions = explained(glossary.actions)
    yield Form("Forbid something", "forbid {action}", {"action": one_of("Action", actions)})
    allowed = [each for each in actions if "only be forbidden" not in each.meaning]
    yield Form("Permit something", "permit {action}", {"action": one_of("Action", allowed)})
    if glossary.weapon_qualities:
        blanks = {
            "verb": one_of("Gains or loses", ("gains", "loses")),
            "word": one_of("Quality", weapon_qualities(words)),
        }
        yield Form("Give a weapon a quality", "weapon {verb} {word}", blanks, "the weapon {verb} {word}")


def _for_a_time(frame: Frame) -> Iterator[Form]:
    """At the end of some time, an effect that lasted only to the end of that would do nothing."""
    spans = [label for span, label in _SPANS.items() if frame.lasts or span in ("next-turn", "game")]
    ending = {"whom": whom(frame), "span": as_written("Until", spans, _SPANS[frame.lasts or "next-turn"])}
    until = "{whom} until the end of {span}"
    for form in _lasting(frame):
        yield Form(
            form.title,
            f"{form.writes} for {until}",
            {**form.blanks, **ending},
            f"{form.says or form.writes} for {until}",
        )
    blanks = {"bonus": replace(_BONUS, usual="-1"), "roll": rolls(frame.words, of_attacks=True), **ending}
    yield Form("Modify attacks on a unit", "{bonus} to {roll} rolls against " + until, blanks)


def _deeds(frame: Frame) -> Iterator[Form]:
    words, deeds, unit = frame.words, frame.glossary.deeds, {"whom": whom(frame)}
    some = unit | {"amount": AMOUNT}
    yield Form("Give a status", "{whom} becomes {status}", unit | {"status": statuses(words)})
    yield Form("End a status", "{whom} is no longer {status}", unit | {"status": statuses(words)})
    if deeds.inflict:
        stats = {name: each for name in _STATS_OF_A_HIT if (each := frame.glossary.lists.weapon_stats.get(name))}
        blanks = {}
        for name, stat in stats.items():
            values = range(0, -6, -1) if stat.is_signed else range(1, 8 if name == "ap" else 11)
            usual = "4" if name in ("strength", "attack") or (name == "ap" and "strength" in stats) else "1"
            blanks[name] = as_written(spoken(name), map(str, values), usual)
        profile = " ".join(f"{spoken(name)} {{{name}}}" for name in stats)
        yield Form("Inflict hits", "{whom} takes {amount} hits" + (profile and f" at {profile}"), some | blanks)
        kind = one_of("Kind", [Choice("mortal wounds", "mortal wounds", "No save is allowed."), "wounds"])
        yield Form("Inflict wounds", "{whom} takes {amount} {kind}", some | {"kind": kind})
    if deeds.move:
        yield Form("Make a free move", '{whom} moves up to {amount}"', some)
    attacks = ["shoots again"] * bool(deeds.shoot) + ["fights again"] * bool(deeds.strike)
    if frame.in_attack:
        attacks += ["shoots at the attacker"] * bool(deeds.shoot) + ["strikes back"] * bool(deeds.strike)
    yield Form("Make a free attack", "{whom} {attack}", unit | {"attack": one_of("Attack", attacks)})
    what = one_of("What", ["wounds"] * bool(deeds.heal) + ["models"] * bool(deeds.revive))
    yield Form("Heal", "{whom} regains {amount} {what}", some | {"what": what})
    if deeds.revive and frame.per_model:
        yield Form("Bring the model back", "model returns", says="the model returns")
    if deeds.score:
        side = one_of("Who", [Choice(each.value, f"{each.label}'s side") for each in who(frame).choices])
        yield Form("Score points", "{who} scores {amount} points", {"who": side, "amount": AMOUNT})
    blanks = {
        "verb": one_of("Gain or lose", ("gain", "lose")),
        "amount": AMOUNT,
        "counter": one_of("Counter", _counters(words)),
    }
    yield Form("Change a counter", "{verb} {amount} {counter}", blanks)
    if frame.in_cue:
        yield Form("Call it off", "call it off", says="it is called off")


def _tests(words: Words) -> Iterator[Form]:
    die = words.glossary.die
    needs = as_written("Score", [f"{each}+" for each in range(2, die + 1)], "4+")
    yield Form("A die roll", "{needs}", {"needs": needs}, f"roll a D{die}, needing {{needs}}")
    yield Form(
        "A unit's test",
        "{test}",
        {"test": one_of("Test", explained(words.glossary.tests))},
        "the unit takes a {test} test",
    )


def _costs(words: Words) -> Iterator[Form]:
    yield Form(
        "A cost",
        "{number} {counter}",
        {"number": number("Cost", 1, 1, 99), "counter": one_of("Paid in", _counters(words))},
    )


def _limits() -> Iterator[Form]:
    bearer = one_of("For whom", [Choice("", "for each unit"), Choice("per side", "for each side")])
    blanks = {
        "times": one_of("How often", ("once", "twice", "3 times")),
        "span": one_of("Time", ("phase", "turn", "round", "game"), "turn"),
    }
    yield Form("A limit", "{times} per {span} {bearer}", blanks | {"bearer": bearer})
