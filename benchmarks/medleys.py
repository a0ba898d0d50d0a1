"""Rules, switches, settings, armies, tables, missions and bots, all drawn from one number."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from houserule.engine.army import Army
from houserule.engine.rulebook import Rulebook, Switches
from houserule.engine.rules import Rule, Setting
from houserule.engine.ruleset import Setup
from houserule.lab.lists import Catalogue, list_document
from houserule.lab.missions import choose_missions
from houserule.patches import find_rule_set, find_rules, read_army

RULE_SETS = ("fifth", "biomorph", "hive", "biomorph+hive", "ninth", "sametime", "firefight", "forgotten")
EXAMPLES = Path(__file__).parents[1] / "examples"
PYTHON_PATCHES = ("alternating.py", "overwatch.py")
IN_ORDER = {"game-length": ("least-turns", "most-turns"), "scenarios": ("objectives-from", "objectives-to")}
"""The wrong way round they are refused, and so would be most of the medleys that change many settings."""
BOTS = {"random": 95, "naive": 1, "standard": 4}
"""How often each takes a seat."""
PICKS = (22, 32, 24, 10, 4, 2, 1, 1, 1, 1, 1, 1)
"""How often a list has one pick, two, and so on. Small games are quick, and so more rules are tried."""


class Medley(NamedTuple):
    """Rules and armies for several games, which share what the rulebook has worked out."""

    rules: Rulebook
    armies: Sequence[Army[Any]]


def rule_set_of(medley: int) -> str:
    return RULE_SETS[medley % len(RULE_SETS)]


def draw_medley(number: int) -> Medley:
    """Raises HouseruleError if its rules do not go together."""
    random, name = Random(f"medley {number}"), rule_set_of(number)
    typed = f"{name}+{random.choice(_examples(name))}" if random.random() < 0.3 else name
    rules = find_rules(typed, _switches(_usual(typed), number, random))
    return Medley(rules, [_army(name, random) for _ in range(4)])


def draw_game(medley: Medley, seed: int) -> tuple[Setup, list[str]]:
    """A set-up and its bots. Raises HouseruleError if it cannot be played."""
    random, rules = Random(f"game {seed}"), medley.rules
    first, second = random.choices(medley.armies, k=2)
    bots = random.choices(list(BOTS), list(BOTS.values()), k=2)
    files = [str(random.choice(sorted(EXAMPLES.glob("missions/*.toml"))))] if random.random() < 0.1 else []
    [missions] = choose_missions([rules], files)
    mission, written = random.choice([*missions.items()] or [(None, None)])
    setup = Setup((first, second), seed, _table(rules, random), mission, written=written and written.mission)
    rules.system.check(rules, setup)
    return setup, bots


@cache
def _usual(typed: str) -> Rulebook:
    return find_rules(typed)


@cache
def _game_of(example: Path) -> str:
    return find_rule_set(str(example)).lineage[0].name


def _examples(name: str) -> list[Path]:
    files = sorted([*EXAMPLES.glob("*.toml"), *(EXAMPLES / each for each in PYTHON_PATCHES)])
    return [file for file in files if _game_of(file) == _usual(name).rule_sets[0].name]


def _switches(usual: Rulebook, number: int, random: Random) -> Switches:
    """Each rule has dice of its own, so a number still means the same once another rule has been written."""
    switched, changed = random.choice((0, 0.03, 0.1, 0.3)), random.choice((0, 0.02, 0.06, 0.2, 0.5))
    on, off, settings = [], [], {}
    for rule_id, entry in usual.entries.items():
        own = Random(f"{number} {rule_id}")
        chance = own.random()
        if not entry.enabled and chance < 2 * switched:
            on.append(rule_id)
        elif entry.enabled and not entry.rule.essential and chance < switched:
            off.append(rule_id)
        for name, value in entry.rule.settings.items():
            if own.random() < changed:
                settings[rule_id, name] = own.choice([*_values(type(entry.rule), name, value, own)])
        if names := IN_ORDER.get(rule_id):
            least, most = (settings.get((rule_id, name), entry.rule.settings[name]) for name in names)
            if least > most:
                settings |= {(rule_id, names[0]): most, (rule_id, names[1]): least}
    return Switches(tuple(on), tuple(off), tuple((*key, value) for key, value in settings.items()))


def _values(rule: type[Rule], name: str, usual: Setting, random: Random) -> Iterator[Setting]:
    """Of a number: its least, its most, any between them, and one near the usual."""
    kind = get_type_hints(rule, include_extras=True)[name.replace("-", "_")]
    if kind is bool:
        yield not usual
    elif get_origin(kind) is Literal:
        yield from get_args(kind)
    elif isinstance(usual, str):
        yield usual
    else:
        number, (least, most) = get_args(kind) or (kind, (-10_000, 10_000))
        for value in (least, most, random.uniform(least, most), usual * random.uniform(0.3, 2)):
            yield min(max(round(value, None if number is int else 2), least), most)


@cache
def _shipped(name: str) -> list[Army[Any]]:
    return [read_army(_usual(name), army) for army in _usual(name).system.armies()]


def _army(name: str, random: Random) -> Army[Any]:
    """A shipped army, or from one to twelve picks of its units. No force chart binds them, as none binds a user."""
    army, rules = random.choice(_shipped(name)), _usual(name)
    if random.random() < 0.04:
        return army
    choices = Catalogue.under(rules, army).choices
    picks = random.choices(choices, k=random.choices(range(1, len(PICKS) + 1), PICKS)[0])
    return rules.system.load_army(list_document(rules.system, army, [pick.units for pick in picks]))


def _table(rules: Rulebook, random: Random) -> Mapping[str, Any] | None:
    if not (names := rules.system.tables(rules)):
        return None
    plan = dict(rules.system.read_table(random.choice(names)))
    if "symmetric" in plan and random.random() < 0.25:
        width, depth = random.choice(((72, 48), (60, 44), (48, 48), (44, 30), (36, 36), (96, 48)))
        plan |= {"symmetric": random.random() < 0.5, "width": width, "depth": depth}
    return plan
