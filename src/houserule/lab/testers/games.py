"""A game that people played, with what they thought of it. This is the format of a tester's file.

It holds only words and numbers, and needs no rule set to be read, so every later release can open it. To keep that so:
a field is never renamed, given another meaning or a tighter limit, and a new one has a default. Unknown keys are
passed over, so older releases open newer files too, until `files.VERSION` says that they cannot.
"""

import re
from typing import Annotated, Any, Literal, Self
from unicodedata import normalize

from pydantic import AfterValidator, AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

LONGEST_NAME = 200
LONGEST_LINE = 1000
LONGEST_SIGNATURE = 60
LONGEST_NOTE = 4000
LONGEST_RULE_NOTE = 1000
MOST_RULE_NOTES = 40
MOST_RULES = 1000
MOST_UNITS = 200
MOST_PASSAGES = 100
MOST_LINES = 12
MOST_MINUTES = 6000
BEST_RATING = 5

_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def _tidy(text: Any) -> Any:
    if not isinstance(text, str):
        return text
    return normalize("NFC", _UNSEEN.sub(" ", text.replace("\r\n", "\n"))).strip()


def one_line(text: str) -> str:
    return " ".join(_tidy(text).split())


def clipped(text: str, most: int) -> str:
    """One line of no more than so many characters."""
    line = one_line(text)
    return line if len(line) <= most else line[: most - 1].rstrip() + "…"


def _no_truth(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("this should be a number.")
    return value


_TIDY, _ONE_LINE, _NUMBER = BeforeValidator(_tidy), AfterValidator(one_line), BeforeValidator(_no_truth)
Name = Annotated[str, Field(max_length=LONGEST_NAME), _TIDY, _ONE_LINE]
Sentence = Annotated[str, Field(max_length=LONGEST_LINE), _TIDY, _ONE_LINE]
Count = Annotated[int, Field(ge=0, le=10**9), _NUMBER]
Amount = Annotated[float, Field(ge=-1e12, le=1e12), _NUMBER]
SideNumber = Annotated[int, Field(ge=0, le=1), _NUMBER]
Place = Literal["browser", "table"]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="ignore", allow_inf_nan=False)


class PlayedRule(_Part):
    """A rule that was in force."""

    id: Name
    summary: Sentence = ""
    patch: bool = False
    """A patch brought it, switched it on or changed its settings."""
    fired: Count = 0
    digest: Name = ""
    """Of its settings and wording. Empty for an army's own rule, which is no part of the rule set."""


class PlayedRules(_Part):
    name: Name
    title: Name
    version: Name = ""
    lineage: Annotated[tuple[Name, ...], Field(min_length=1, max_length=MOST_RULES)]
    """The names of the whole game, and of each patch of it."""
    patch_digest: Name = ""
    """Of what users' patch files say."""
    rules: Annotated[tuple[PlayedRule, ...], Field(max_length=MOST_RULES)]

    @property
    def edition(self) -> tuple[str, frozenset[tuple[str, str]]]:
        """The same for two games under the same rules, whatever those are called."""
        return self.patch_digest, frozenset((rule.id, rule.digest) for rule in self.rules if rule.digest)

    def differences(self, other: "PlayedRules") -> list[str]:
        """The rules that only one has, or that read otherwise."""
        return sorted({rule for rule, _ in self.edition[1] ^ other.edition[1]})


class PlayedUnit(_Part):
    name: Name
    models: Count
    points: Amount


class PlayedSide(_Part):
    name: Name
    points: Amount = 0
    units: Annotated[tuple[PlayedUnit, ...], Field(max_length=MOST_UNITS)] = ()
    bot: Annotated[Name, Field(min_length=1)] | None = None
    """None for a person."""
    choices: Count = 0
    """Those that the person made."""
    left_to_bot: Count = 0
    """Those that the person left to the bot, routine ones aside."""

    @property
    def is_mostly_left(self) -> bool:
        return self.bot is None and self.left_to_bot > self.choices


class Outcome(_Part):
    winner: SideNumber | None
    """None for a draw."""
    scores: tuple[Amount, Amount] | None = None


class StoryLine(_Part):
    text: Sentence
    rank: Count = 0
    """A short telling keeps the lowest."""


class PatchDeed(_Part):
    """A patch's rule made a difference so many `times`, and this is one of them."""

    rule: Name
    times: Count
    example: Sentence = ""


class Passage(_Part):
    """A side's turn or, with no side, a turn that both share. Turn 0 is all that came before the first."""

    turn: Count
    side: SideNumber | None = None
    lines: Annotated[tuple[StoryLine, ...], Field(max_length=MOST_LINES)] = ()
    patch: Annotated[tuple[PatchDeed, ...], Field(max_length=MOST_LINES)] = ()
    scores: tuple[Amount, Amount] | None = None
    """As they stood after it."""


class Opinion(_Part):
    """What a player fills in."""

    side: SideNumber
    revision: Count = 0
    """How often it has been saved. Of two copies, the higher is the later."""
    name: Annotated[str, Field(max_length=LONGEST_SIGNATURE), _TIDY, _ONE_LINE] = ""
    rating: Annotated[int, Field(ge=1, le=BEST_RATING), _NUMBER] | None = None
    minutes: Annotated[float, Field(gt=0, le=MOST_MINUTES), _NUMBER] | None = None
    note: Annotated[str, Field(max_length=LONGEST_NOTE), _TIDY] = ""
    rule_notes: Annotated[
        dict[Name, Annotated[str, Field(max_length=LONGEST_RULE_NOTE), _TIDY]],
        Field(max_length=MOST_RULE_NOTES),
        AfterValidator(lambda notes: {rule: note for rule, note in notes.items() if note}),
    ] = {}


class ReviewedGame(_Part):
    id: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
    """The same in every copy. It leads to no seat."""
    release: Name = ""
    played: AwareDatetime
    place: Place
    rules: PlayedRules
    sides: tuple[PlayedSide, PlayedSide]
    mission: Name = ""
    table: Name = ""
    turns: Count = 0
    first: SideNumber | None = None
    """The side that had the first turn, where one does."""
    outcome: Outcome | None = None
    """None if nobody recorded it."""
    estimated_minutes: Annotated[Amount, Field(ge=0)] | None = None
    """At a table, as `lab.minutes` had it."""
    estimated_from: Count = 0
    """So many games of bots with the same rules and armies. With none, the estimate is from this game itself."""
    story: Annotated[tuple[Passage, ...], Field(max_length=MOST_PASSAGES)] = ()
    reviews: Annotated[tuple[Opinion, ...], Field(max_length=2)] = ()

    @model_validator(mode="after")
    def _check_players(self) -> Self:
        sides = [review.side for review in self.reviews]
        if not self.people:
            raise ValueError("both sides are bots, so this is no tester's game.")
        if len(set(sides)) < len(sides) or not set(sides) <= set(self.people):
            raise ValueError("each side that a person played may have one review, and a bot's side none.")
        return self

    @property
    def people(self) -> list[int]:
        """Their sides."""
        return [number for number, side in enumerate(self.sides) if side.bot is None]

    @property
    def bot(self) -> str | None:
        """The opponent, where that was no person."""
        return self.sides[0].bot or self.sides[1].bot

    @property
    def is_mostly_left(self) -> bool:
        return any(side.is_mostly_left for side in self.sides)

    @property
    def result(self) -> str:
        """Such as "Orks won, 3 to 1"."""
        if self.outcome is None:
            return "No result was recorded"
        winner, scores = self.outcome.winner, self.outcome.scores
        verdict = "A draw" if winner is None else f"{self.sides[winner].name} won"
        return verdict + (f", {scores[winner or 0]:g} to {scores[1 - (winner or 0)]:g}" if scores else "")

    @property
    def minutes(self) -> float | None:
        """The mean of what its players said."""
        said = [review.minutes for review in self.reviews if review.minutes]
        return sum(said) / len(said) if said else None

    @property
    def estimate(self) -> str:
        """A sentence, or nothing."""
        source = ", from bots' games with these armies," if self.estimated_from else " for this game at a table"
        return f"The estimate{source} is {self.estimated_minutes:.0f} min." if self.estimated_minutes else ""

    @property
    def timing(self) -> str:
        took = f"It took {max(1, self.minutes):.0f} min." if self.minutes else ""
        return f"{took} {self.estimate}".strip()

    def author(self, review: Opinion) -> str:
        side = self.sides[review.side].name
        return f"{review.name} ({side})" if review.name else f"The player of {side}"

    def with_reviews(self, others: "tuple[Opinion, ...]") -> "ReviewedGame":
        """With the later review of each side."""
        ranked = sorted((*others, *self.reviews), key=lambda review: (review.side, review.revision))
        latest = {review.side: review for review in ranked if review.side in self.people}
        return self.model_copy(update={"reviews": tuple(latest.values())})

    def merged(self, copy: "ReviewedGame") -> "ReviewedGame":
        """A refereed game can be ended again after an undo, so the later copy's account of it stands."""
        later, earlier = (copy, self) if copy.played > self.played else (self, copy)
        return later.with_reviews(earlier.reviews)
