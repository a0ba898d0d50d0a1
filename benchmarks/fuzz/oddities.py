"""Spoiling one text, or one tree of TOML or JSON values."""

import re
from collections import defaultdict
from collections.abc import Iterator
from copy import deepcopy
from datetime import date, time
from math import inf, nan
from random import Random
from typing import Any

NUMBERS = [0, 0, 1, 1, 2, 3, 7, 10, 11, 20, 50, 99, 200, 240, 1000, -1, -2, -1000, 2**31, 2**63, 10**30, 10**400]
NUMBERS += [0.5, 0.1, 0.01, 2.0, -0.0, -0.5, 1e-9, 1e-320, 1e308, inf, -inf, nan]
LETTERS = [
    *"\0\t\n\r\x1b\x7f\x85\u00a0\u00ad\u200b\u2028\u202e\ufeff\udce9\uffff",  # Unseen, or not characters at all.
    *"²½①٣\uff13ßİ\u0131\u017fﬁé\u0301剣💀\u2212\u201d\u00d7",  # Odd digits, and letters that change with case.
    *"\"'\\/.,:;=+-*%#&<>()[]{}|$@",
]
TEXTS = ["", " ", "-", "+", "*", "none", "all", "nan", "inf", "1e999", "0x10", "1_0", "1/0", "0%", "D0", "20D100"]
TEXTS += ["D6-9", "0x" + "f" * 5000]
TEXTS += ["9" * 5000, "{0}", "%s", "=1+1", "<b>", "[/b]", "__class__", "a", "2x", "x0", "(", "."]
OTHERS = [True, False, None, [], {}, [[]], [{}], [""], {"": ""}, date(2020, 1, 1), time(12)]
LENGTHS = [30, 130, 900, 5000, 60_000]

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)


class Stock:
    """What other files of the same kind hold. Parts of them spoil a file in ways that pass the first checks."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.values: dict[str, list[Any]] = defaultdict(list)
        self.keys: dict[str, list[str]] = defaultdict(list)
        """By the key of the section that they stand in."""

    def add(self, tree: Any) -> None:
        for holder, key, section in slots([tree]):
            if isinstance(key, str):
                self.values[key].append(holder[key])
                self.keys[section].append(key)
            if isinstance(holder[key], str):
                self.texts.append(holder[key][:200])

    def text(self, random: Random) -> str:
        return random.choice(self.texts or TEXTS)


def slots(holder: Any, section: str = "") -> Iterator[tuple[Any, Any, str]]:
    """Each list or dictionary with each of its indexes or keys, and the key that it stands under."""
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key, section
        if isinstance(value, dict | list):
            yield from slots(value, key if isinstance(key, str) else section)


def spoil_text(text: str, stock: Stock, random: Random) -> str:
    tokens = _TOKEN.findall(text) or [""]
    at = random.randrange(len(tokens))
    end = at + random.choice([1, 1, 2, 3, 5])
    before, part, after = "".join(tokens[:at]), "".join(tokens[at:end]), "".join(tokens[end:])
    if (numbers := list(_NUMBER.finditer(text))) and random.random() < 0.35:
        found = random.choice(numbers)
        return f"{text[: found.start()]}{_number(random)}{text[found.end() :]}"
    length = random.choice(LENGTHS)
    opening, closing = random.choice(["()", "[]", "{}", ("not ", ""), ("-", ""), ("a.", "")])
    changes = [
        lambda: before + after,
        lambda: before,
        lambda: before + part.swapcase() + after,
        lambda: before + part * 2 + after,
        lambda: before + part * (length // max(1, len(part))) + random.choice([after, "!"]),
        lambda: before + random.choice(" 1a,(.") * length + part + after,
        lambda: before + opening * (length // 4) + part + closing * (length // 4) + after,
        lambda: before + random.choice(LETTERS) + part + after,
        lambda: before + random.choice(LETTERS) + after,
        lambda: before + random.choice(TEXTS) + after,
        lambda: before + stock.text(random) + after,
        lambda: before + random.choice(stock.text(random).split() or TEXTS) + "".join(tokens[at + 1 :]),
        lambda: text + random.choice([" ", " ", ", ", "; ", " and ", " or "]) + stock.text(random),
        lambda: stock.text(random),
    ]
    return random.choice(changes)()


def spoil_tree(tree: dict[str, Any], stock: Stock, random: Random) -> None:
    # A key is drawn first, so that the one seed of a save is met as often as its thousand dice.
    by_key = defaultdict(list)
    for slot in slots(tree):
        by_key[slot[2], slot[1] if isinstance(slot[1], str) else None].append(slot)
    if not by_key:
        return
    names = [holder[key] for some in by_key.values() for holder, key, _ in some if key in ("name", "id")]
    holder, key, section = random.choice(random.choice(list(by_key.values())))
    value, draw = holder[key], random.random()
    if draw < 0.1:
        del holder[key]
    elif draw < 0.3 and isinstance(holder, dict):
        new = random.choice(stock.keys[section] or TEXTS) if random.random() < 0.7 else stock.text(random)
        holder[new] = deepcopy(random.choice(stock.values.get(new) or [value, *names, *NUMBERS[:14], True]))
    elif draw < 0.34 and isinstance(holder, dict):
        holder[spoil_text(key, stock, random)] = holder.pop(key)
    elif draw < 0.45:
        holder[key] = deepcopy(random.choice(stock.values.get(key) or [value]))
    elif draw < 0.49 and names:
        holder[key] = deepcopy(random.choice(names))  # A thing that names itself, or one that names it.
    elif draw < 0.62:
        holder[key] = deepcopy(random.choice(random.choice([NUMBERS, TEXTS, OTHERS, OTHERS])))
    else:
        holder[key] = _akin(value, stock, random)


def _akin(value: Any, stock: Stock, random: Random) -> Any:
    if random.random() < 0.08:
        for _ in range(random.choice([1, 1, 2, 150])):
            value = [value] if random.random() < 0.7 else {"name": value}
        return value
    if isinstance(value, str):
        return spoil_text(value, stock, random)
    if isinstance(value, bool):
        return not value
    if isinstance(value, list) and value:
        some = random.sample(value, random.randint(1, len(value)))
        times = random.choice([1, 2, 25, 300]) if len(repr(some[0])) < 1000 else 1
        return random.choice([some, value + some[:1] * times])
    return _number(random) if random.random() < 0.8 else str(_number(random))


def _number(random: Random) -> float:
    """Half are small enough to lie at or just past a stated limit."""
    return random.choice(NUMBERS if random.random() < 0.5 else [0, 0, 1, 2, 4, 6, 9, 10, 12, 20, 24, 48, 100])
