"""A SPEC: one side of an attack as a player types it, for `odds`.

It is stats and words, as in `shots=9 BS=4 S=5 twin-linked`, with `;` between weapons or kinds of model. Or it is a unit
of an army and then any circumstances, as in `elite: Veterans range=12 moved`. A game asks for each stat and word that
it knows, and whatever is left over is refused with the nearest of those.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from houserule.engine.army import Army
from houserule.engine.errors import HouseruleError, unknown

T = TypeVar("T")

MOST_LETTERS = 2000
MOST_PARTS = 12

_MARKS = str.maketrans(
    dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u200b\ufeff", "")
)
_ARMY = re.compile(r"((?:[A-Za-z]:[\\/])?[^:=]+):(.*)", re.DOTALL)
_JOINED = re.compile(r"([A-Za-z]{1,2})([-+]?\d.*|-)")


class Spec(NamedTuple):
    """What was typed: a `unit` of an `army` if it names one, and the stats and words in `text`."""

    text: str = ""
    army: Army[Any] | None = None
    unit: Any = None


def read_spec(typed: str, read_army: Callable[[str], Army[Any]], place: str = "") -> Spec:
    """Finds the army and the unit, if `typed` names them."""
    if len(typed) > MOST_LETTERS:
        raise HouseruleError(f"this may have at most {MOST_LETTERS:,} letters.", place=place)
    found = _ARMY.fullmatch(typed.strip())
    if not found:
        return Spec(typed)
    if re.match(r"\s*[-+\d]", found[2]) and re.fullmatch(r"[A-Za-z]{1,2}|shots|models", found[1].strip()):
        raise HouseruleError(f"write a stat with =, as in {found[1].strip()}={found[2].split()[0][:20]}.", place=place)
    army = read_army(found[1].strip().strip("\"'"))
    words = found[2].split()
    for spelling in (str.casefold, _fold):
        units = {spelling(unit.name): unit for unit in reversed(army.units)}
        for end in range(len(words), 0, -1):
            name = " ".join(words[:end])
            if "=" not in words[end - 1] and (unit := units.get(spelling(name))):
                rest = " ".join(words[end:])
                if spelling is _fold or not rest:
                    return Spec(rest, army, unit)
    name = " ".join(word for word in words if "=" not in word)
    raise unknown("unit", name, [unit.name for unit in army.units], place=place)


def _fold(word: str) -> str:
    return "".join(filter(str.isalnum, word.casefold()))


class Part:
    """One weapon, or one kind of model. Names are matched whatever their case and hyphens."""

    def __init__(self, side: "Side", text: str) -> None:
        self._side = side
        self.stats: dict[str, tuple[str, str]] = {}
        """The name as typed and the value, by the folded name."""
        self.words: list[str] = []
        """Those that the game has not yet taken."""
        for token in re.sub(r"\s*=\s*", "=", text).replace(",", " ").split():
            name, is_stat, value = token.partition("=")
            if not is_stat and (joined := _JOINED.fullmatch(token)):
                if token.upper() in ("D3", "D6"):
                    raise side.refuse(f"{token} could mean D={token[1]} or D={token.upper()}. Write one of those.")
                name, is_stat, value = joined[1], "=", joined[2]
            if not is_stat:
                self.words.append(token)
            elif _fold(name) in self.stats:
                raise side.refuse(f"{name[:40]} is given twice. Put a ; between two weapons or kinds of model.")
            elif not value or not name:
                raise side.refuse(f"{token[:40]!r} should be a name, = and a value, as in S=4.")
            else:
                self.stats[_fold(name)] = name, value

    def stat(self, name: str, read: Callable[[str], T], usual: str, *, shared: bool = False, tell: bool = True) -> T:
        """A stat, through a reader that raises ValueError. If it is not given it is `usual`.

        The result says so, unless `tell` is off for a stat that makes no difference. `name` may have other spellings
        after it, as in "Sv|save". A `shared` stat may be given in any part.
        """
        given = self.given(name, read, shared=shared)
        if given is None and tell:
            self._side.assume(f"{name.split('|')[0]}={usual}")
        return read(usual) if given is None else given

    def given(self, name: str, read: Callable[[str], T], *, shared: bool = False) -> T | None:
        """A stat that need not be there."""
        names = name.split("|")
        self._side.asked.append(names[0])
        self._side.known.update({_fold(each): f"{each}=" for each in names})
        for part in (self, *self._side.parts) if shared else (self,):
            found = [part.stats[each] for each in map(_fold, names) if each in part.stats]
            if len(found) > 1:
                raise self._side.refuse(f"{names[0]} is given twice.")
            for typed, value in found:
                try:
                    return read(value)
                except ValueError as error:
                    raise self._side.refuse(f"{typed}={value[:40]}: {error}") from None
        return None

    def has(self, word: str) -> bool:
        """Takes a word, which may have been typed with spaces for its hyphens."""
        return bool(self.qualities([word]))

    def qualities(self, valid: Iterable[str]) -> frozenset[str]:
        """Takes those of these words that are there."""
        known = {_fold(word): word for word in valid}
        self._side.known_words.update(known.values())
        taken, words = set(), self.words
        for length in range(min(4, len(words)), 0, -1):
            for start in range(len(words) - length, -1, -1):
                if start + length <= len(words) and (word := known.get(_fold("".join(words[start : start + length])))):
                    taken.add(word)
                    del words[start : start + length]
        return frozenset(taken)


class Side:
    """The attacker or the target, as a game reads it. For stats, ask its `parts`: there is always one at least."""

    def __init__(self, spec: Spec, role: str) -> None:
        self.army, self.unit, self.role = spec.army, spec.unit, role
        self.known: dict[str, str] = {}
        self.asked: list[str] = []
        """The stats that the game has asked for, each by its first name."""
        self.known_words: set[str] = set()
        self.assumed: list[str] = []
        text = unicodedata.normalize("NFKC", spec.text).translate(_MARKS)
        texts = [part for part in re.split(r";|\s\+\s(?=\S)", text) if part.strip()] or [""]
        if len(texts) > MOST_PARTS:
            raise self.refuse(f"this may have at most {MOST_PARTS} parts.")
        self.parts = [Part(self, part) for part in texts]

    def given(self, name: str, read: Callable[[str], T]) -> T | None:
        """A stat of the whole unit, in whichever part it is."""
        return circumstance((self,), name, read)

    def has(self, word: str) -> bool:
        return bool(self.qualities([word]))

    def qualities(self, valid: Iterable[str]) -> frozenset[str]:
        words = list(valid)
        return frozenset().union(*[part.qualities(words) for part in self.parts])

    def assume(self, default: str) -> None:
        if default not in self.assumed:
            self.assumed.append(default)

    def refuse(self, cause: str) -> HouseruleError:
        return HouseruleError(cause, place=f"--{self.role}")

    def check(self) -> None:
        """Refuses whatever the game has not asked for."""
        stats, place = [name[:-1] for name in self.known.values()], f"--{self.role}"
        for part in self.parts:
            for folded, (name, _) in part.stats.items():
                if folded in self.known:
                    continue
                if folded in map(_fold, self.known_words):
                    raise self.refuse(f"{name} takes no value here. Write the word alone.")
                raise unknown("circumstance" if self.unit else "stat", name, stats, place=place)
            for word in part.words:
                if _fold(word) in self.known:
                    raise self.refuse(f"{word} needs a value, as in {self.known[_fold(word)]}4.")
                raise unknown("word", word, [*sorted(self.known_words), *self.known.values()], place=place)


def circumstance(sides: Iterable[Side], name: str, read: Callable[[str], T]) -> T | None:
    """What belongs to neither side, such as the range, and so may be given with either."""
    found = [(side, each) for side in sides for part in side.parts if (each := part.given(name, read)) is not None]
    for side, each in found:
        if each != found[0][1]:
            raise side.refuse(f"{name.split('|')[0]} is given two values, and holds for the whole attack.")
    return found[0][1] if found else None
