"""A commented patch to start from, in the words of its base."""

import json
from collections.abc import Iterator

from houserule.engine.rulebook import Rulebook
from houserule.patches.written.wording import Words


def starter(name: str, base: str, file: str, rules: Rulebook) -> str:
    """It runs as it is, and so does each example in it once its `#` marks are gone."""
    words = Words(rules.rule_sets)
    roll = next((each for each in ("hit", *sorted(words.glossary.attack_rolls)) if each in words.rolls), "")
    roll = roll or next(iter(words.rolls), "")
    quoted = json.dumps(file, ensure_ascii=False) if " " in file else file
    lines = [
        "# A patch for houserule. Change it in any text editor. Then:",
        f"#     houserule rules {quoted}       checks it, and lists its rules",
        f"#     houserule playtest {quoted}    plays it against its base, and reports what changed",
        f"#     houserule words {quoted}       lists everything that a rule can say",
        "# A line that starts with # is a comment. To try an example, take the # off its lines.",
        "",
        f"name = {json.dumps(name, ensure_ascii=False)}",
        'version = "0.1"',
        f"base = {json.dumps(base, ensure_ascii=False)}",
        *_switches(rules),
        *_first_rule(roll.replace("-", " ")),
        *_examples(words),
        *_claims(),
    ]
    return "\n".join([*lines, ""])


def _switches(rules: Rulebook) -> Iterator[str]:
    entries = [entry for entry in reversed(rules.entries.values()) if entry.in_force]
    needed = {need for entry in entries for need in entry.rule.needs}
    spare = [entry.rule.id for entry in entries if not entry.rule.essential and entry.rule.id not in needed]
    if spare := [each for each in ("go-to-ground", "overwatch", "lay-down", "stealth") if each in spare] or spare:
        yield from ("", "# Rules of the base to switch off. This line must stay above the first [section].")
        yield f'# without = ["{spare[0]}"]'
    numbers = [
        (entry.rule.id, name, value)
        for entry in entries
        for name, value in entry.rule.settings.items()
        if type(value) is int
    ]
    for rule, name, value in ([each for each in numbers if each[1].endswith(("turns", "rounds"))] or numbers)[:1]:
        yield from ("", "# Numbers and rulings of the base to change.", "# [settings]", f"# {rule}.{name} = {value}")


def _first_rule(roll: str) -> Iterator[str]:
    yield from ("", "# A rule has conditions (`if`) and effects (`do`). With no `when`, it always holds.", "[[rule]]")
    yield 'id = "found-the-range"'
    if roll:
        yield f'text = "From the second turn on, {roll} rolls are at +1."'
        yield from ('if = "turn >= 2"', f'do = "+1 to {roll} rolls"')
    else:
        yield from ('when = "start of each turn"', 'do = "nothing"')


def _claims() -> Iterator[str]:
    yield from ("", "# A claim is what you hope for. A playtest says whether it is supported, refuted or undecided.")
    yield from ("[[claim]]", 'id = "bloodier-games"', 'text = "Armies lose more of their points."')
    yield from (
        'metric = "points_lost"',
        'direction = "up"',
        'matters = "2%"  # the smallest change that you care about',
    )
    yield from ("", "# A metric of your own counts something, with your patch and without. A claim may name it.")
    yield from ("# [[metric]]", '# id = "early-losses"', '# text = "Units destroyed in the first two turns"')
    yield from ('# when = "unit is destroyed"', '# if = "turn <= 2"')


def _examples(words: Words) -> Iterator[str]:
    glossary = words.glossary
    if "range" in glossary.lists.weapon_stats:
        yield from ("", '# A change to weapons or units, by name, by a word such as their type, or "all".')
        yield from ("# [[change]]", '# weapon = "all"', '# range = "+6"')
    if "shooting" in glossary.actions and glossary.actions["shooting"].in_attack:
        yield from (
            "",
            "# A rule can permit or forbid. All its conditions must hold.",
            "# [[rule]]",
            '# id = "dawn-mist"',
        )
        yield from ('# if = ["turn = 1", "range > 18"]', '# do = "forbid shooting"')
    if glossary.afflictions:
        yield from ("", "# With a `when`, a rule waits for something, and may call for a test.", "# [[rule]]")
        yield from ('# id = "shaken-by-losses"', '# when = "unit is wounded"')
        test = next(iter(glossary.tests), f"{glossary.die // 2}+")
        yield from (f'# test = "{test}"', f'# fail = "unit becomes {next(iter(glossary.afflictions))}"')
