"""From the words that players use to the qualities that a game's rules know."""

import re
from collections.abc import Collection, Mapping

from houserule.armies.spellings import singular, split_list
from houserule.engine.errors import HouseruleError, unknown


class Glossary:
    """A base game's qualities, and the other words for them. Case, punctuation and plurals are forgiven anyway."""

    def __init__(self, qualities: Collection[str], spellings: Mapping[str, tuple[str, ...]]) -> None:
        self.qualities = qualities
        self.spellings = spellings
        self._meanings = {singular(word): meaning for word, meaning in spellings.items()}
        self._meanings |= {singular(quality): (quality,) for quality in qualities}

    def meaning(self, word: str) -> tuple[str, ...] | None:
        """The qualities that a word stands for, or None if it is no word of the base game's."""
        found = re.fullmatch(r"([^()]+)\((.+)\)", word.strip())
        if not found:
            return self._meanings.get(singular(word))
        # As in "Vehicle (Fast, Skimmer)".
        meanings = [self._meanings.get(singular(part)) for part in (found[1], *split_list(found[2]))]
        return None if None in meanings else tuple(quality for meaning in meanings for quality in meaning or ())


class Wording:
    """The words that a list may use. With no `registered` qualities, as for a saved army, any word is one."""

    def __init__(self, glossary: Glossary, registered: Collection[str] | None) -> None:
        self.literal = registered is None
        self._glossary = glossary
        self._added = {singular(each): each for each in sorted(registered or ()) if each not in glossary.qualities}

    def meaning(self, word: str) -> tuple[str, ...] | None:
        if self.literal or word in self._glossary.qualities:
            return (word,)
        added = self._added.get(singular(word))
        return (added,) if added else self._glossary.meaning(word)

    def among(
        self, word: str, fitting: Collection[str], bearer: str, examples: Collection[str] = ()
    ) -> tuple[str, ...]:
        """The word's qualities, which must be a patch's or `fitting`. `examples` are further phrases to suggest."""
        meaning = self.meaning(word)
        if meaning is None:
            spellings = [each for each, means in self._glossary.spellings.items() if set(means) <= set(fitting)]
            cause = unknown("rule", word, [*fitting, *self._added.values(), *spellings, *examples]).cause
            raise HouseruleError(f"{cause} A rule that games should ignore goes in `unmodelled`.")
        if any(quality in self._glossary.qualities and quality not in fitting for quality in meaning):
            raise HouseruleError(f"{word!r} is not a rule for {bearer}.")
        return meaning
