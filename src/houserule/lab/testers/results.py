"""What people's games add up to. Nothing here enters a figure of the bots'. Every text may be a user's own words."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from houserule.lab.figures import counted, figure, with_interval
from houserule.lab.results import Estimate, Unit
from houserule.lab.testers.games import Place, ReviewedGame

FEWEST_FOR_A_RANGE = 3


class Figure(NamedTuple):
    """It rests on so many `games`. `bots` is the same figure from a playtest's own games, where there is one."""

    key: str
    label: str
    unit: Unit
    games: int
    people: Estimate
    bots: Estimate | None = None

    def to_json(self) -> dict[str, Any]:
        bots = self.bots and self.bots.to_json()
        return {"label": self.label, "unit": self.unit, "games": self.games, **self.people.to_json(), "bots": bots}

    @property
    def has_range(self) -> bool:
        """Whether one is worth showing. That of the estimate would say nothing of how wrong its model may be."""
        return self.games >= FEWEST_FOR_A_RANGE and self.key != "table_minutes"

    @property
    def text(self) -> str:
        return with_interval(self.people, self.unit) if self.has_range else figure(self.people.value, self.unit)


@dataclass(frozen=True)
class Group:
    """Games under the same rules, in one kind of place, against one kind of opponent. Only such are ever averaged."""

    place: Place
    bot: str | None
    other_version: str
    """How their rules differ from those in question. Empty if they do not."""
    games: tuple[ReviewedGame, ...]
    figures: tuple[Figure, ...]
    """Games that were mostly left to the bot are in none."""

    @property
    def setting(self) -> str:
        where = "In the browser" if self.place == "browser" else "At a table"
        return f"{where}, {f'against the {self.bot} bot' if self.bot else 'people against people'}"

    @property
    def mostly_left(self) -> int:
        return sum(game.is_mostly_left for game in self.games)

    @property
    def count(self) -> str:
        games, left = len(self.games), self.mostly_left
        if left == games:
            return f"{counted(games, 'game')}, mostly left to the bot"
        uncounted = f", and {left} more mostly left to the bot and in no figure" if left else ""
        too_few = " (too few for a range)" if games - left < FEWEST_FOR_A_RANGE else ""
        return counted(games - left, "game") + too_few + uncounted

    def to_json(self) -> dict[str, Any]:
        return {
            "place": self.place,
            "bot": self.bot,
            "other_version": self.other_version or None,
            "games": len(self.games),
            "mostly_left_to_bot": self.mostly_left,
            "figures": {each.key: each.to_json() for each in self.figures},
            "played": [
                game.model_dump(mode="json", include={"id", "played", "release", "estimated_minutes", "reviews"})
                | {"sides": [side.name for side in game.sides], "result": game.result}
                | {"mostly_left_to_bot": game.is_mostly_left}
                for game in self.games
            ],
        }


class Note(NamedTuple):
    text: str
    author: str
    setting: str
    marks: tuple[str, ...]


class Topic(NamedTuple):
    """The notes on one rule or, with no `rule`, on the game as a whole."""

    rule: str | None
    summary: str
    notes: tuple[Note, ...]


@dataclass(frozen=True)
class Testimony:
    """People's games under one rule set, in any version."""

    rules: str
    title: str
    groups: tuple[Group, ...]
    topics: tuple[Topic, ...]

    @property
    def games(self) -> int:
        return sum(len(group.games) for group in self.groups)

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": self.rules,
            "title": self.title,
            "games": self.games,
            "groups": [group.to_json() for group in self.groups],
            "notes": [{"rule": topic.rule, **note._asdict()} for topic in self.topics for note in topic.notes],
        }


@dataclass(frozen=True)
class TestersGames:
    """Those that bear on a playtest."""

    rule_sets: tuple[Testimony, ...]
    elsewhere: int
    """The games that are left out, since they were under neither arm's rules."""
    unread: tuple[str, ...]
    """Why each of these files in a folder was passed over."""

    @property
    def games(self) -> int:
        return sum(each.games for each in self.rule_sets)

    @property
    def omissions(self) -> list[str]:
        elsewhere = [f"Left out: {counted(self.elsewhere, 'game')} under other rule sets."] if self.elsewhere else []
        return elsewhere + [f"Not read: {why}" for why in self.unread]

    def to_json(self) -> dict[str, Any]:
        rule_sets = [each.to_json() for each in self.rule_sets]
        return {"games": self.games, "rule_sets": rule_sets, "elsewhere": self.elsewhere, "unread": list(self.unread)}
