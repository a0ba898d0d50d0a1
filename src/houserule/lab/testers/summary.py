"""Sorting people's games into those that can be averaged, and working out their figures."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from houserule.lab import statistics
from houserule.lab.commands import with_testers
from houserule.lab.figures import listed
from houserule.lab.metrics import ARMY_SCORE
from houserule.lab.plan import Steward
from houserule.lab.playtest.results import Playtest
from houserule.lab.results import Estimate, Unit
from houserule.lab.statistics import AMOUNT, OUTCOME, Reading, Sample, Scale
from houserule.lab.testers.editions import state_rules
from houserule.lab.testers.files import Gathered
from houserule.lab.testers.games import BEST_RATING, PlayedRules, ReviewedGame
from houserule.lab.testers.results import Figure, Group, Note, TestersGames, Testimony, Topic

MOST_DIFFERENCES = 4
MOSTLY_LEFT = "mostly left to the bot"

_RATING = Scale(1.0, BEST_RATING, all_or_nothing=True)

Bots = Mapping[str, Estimate | None]
"""A playtest's figures for one arm, by metric."""


def beside_bots(playtest: Playtest, steward: Steward, gathered: Gathered, paths: Sequence[str]) -> Playtest:
    """A game goes with the arm that has exactly its rules or, failing that, with one that has their names."""
    arms = [state_rules(rules, steward.files_of(arm), {}) for arm, rules in enumerate(steward.rulebooks)]
    by_arm: dict[int | None, list[ReviewedGame]] = {}
    for game in gathered.games:
        same = [arm for arm, rules in enumerate(arms) if rules.edition == game.rules.edition]
        akin = [arm for arm, rules in enumerate(arms) if rules.lineage == game.rules.lineage]
        by_arm.setdefault(next(iter(same + akin), None), []).append(game)
    rule_sets = []
    for number, arm in enumerate(filter(None, (playtest.rules, playtest.base))):
        if games := by_arm.get(number):
            bots = {name: (metric.rules, metric.base)[number] for name, metric in playtest.metrics.items()}
            rule_sets.append(replace(testimony(games, arms[number], bots), rules=arm.name))
    unread = tuple(error.without_folder() for error in gathered.unread)
    testers = TestersGames(tuple(rule_sets), len(by_arm.get(None, ())), unread)
    return replace(playtest, _testers=testers, command=with_testers(playtest.command, paths if rule_sets else ()))


def by_rule_set(games: Sequence[ReviewedGame]) -> list[Testimony]:
    """The games come from the latest, and each rule set's latest game says which version is current."""
    by_lineage: dict[tuple[str, ...], list[ReviewedGame]] = {}
    for game in games:
        by_lineage.setdefault(game.rules.lineage, []).append(game)
    return [testimony(some, some[0].rules, {}) for some in by_lineage.values()]


def testimony(games: Iterable[ReviewedGame], current: PlayedRules, bots: Bots) -> Testimony:
    alike: dict[Any, list[ReviewedGame]] = {}
    for game in games:
        alike.setdefault((game.rules.edition, game.place, game.bot), []).append(game)
    groups = [_group(some, current, bots) for some in alike.values()]
    groups.sort(key=lambda group: (bool(group.other_version), group.place != "table", group.bot or ""))
    return Testimony(current.name, current.title, tuple(groups), _topics(groups))


def _group(games: list[ReviewedGame], current: PlayedRules, bots: Bots) -> Group:
    other_version = _other_version(games[0].rules, current)
    figures = _figures([game for game in games if not game.is_mostly_left], {} if other_version else bots)
    return Group(games[0].place, games[0].bot, other_version, tuple(games), figures)


def _other_version(played: PlayedRules, current: PlayedRules) -> str:
    if played.edition == current.edition:
        return ""
    rules = played.differences(current)
    more = [f"{len(rules) - MOST_DIFFERENCES} more"] if rules[MOST_DIFFERENCES:] else []
    version = f" ({played.version})" if played.version and played.version != current.version else ""
    where = listed(rules[:MOST_DIFFERENCES] + more) or "its patch file"
    return f"Another version of the rules{version}, which differs in {where}."


def _figures(games: Sequence[ReviewedGame], bots: Bots) -> tuple[Figure, ...]:
    """The game is the sample, so its two ratings count as one."""
    readings: dict[tuple[str, str, Unit, Scale], list[Reading]] = {}
    for number, game in enumerate(games):
        for key, label, unit, scale, value in _readings(game):
            readings.setdefault((key, label, unit, scale), []).append(Reading(number, value))
    figures = []
    for (key, label, unit, scale), some in readings.items():
        sample = Sample(some, len(games), scale)
        if estimate := statistics.mean(sample):
            figures.append(Figure(key, label, unit, sample.count, estimate, bots.get(key)))
    order = {"count": 0, "minutes": 1, "share": 2}
    return tuple(sorted(figures, key=lambda figure: (order[figure.unit], figure.key.startswith(ARMY_SCORE))))


def _readings(game: ReviewedGame) -> Iterator[tuple[str, str, Unit, Scale, float]]:
    """Keys are those of a playtest's metrics, where it has the same figure."""
    if ratings := [review.rating for review in game.reviews if review.rating]:
        yield "rating", f"Rating, from 1 to {BEST_RATING}", "count", _RATING, sum(ratings) / len(ratings)
    if game.minutes:
        yield "minutes", "Time that it really took", "minutes", AMOUNT, game.minutes
        if game.estimated_minutes is not None:
            yield "table_minutes", "Our estimate, at a table", "minutes", AMOUNT, game.estimated_minutes
    if game.outcome is None:
        return
    winner = game.outcome.winner
    scores = [0.5 if winner is None else float(winner == side) for side in (0, 1)]
    if game.bot:
        yield "person_score", "The person's score", "share", OUTCOME, scores[game.people[0]]
        return
    if game.first is not None:
        yield "first_player_score", "The first player's score", "share", OUTCOME, scores[game.first]
    for side, score in zip(game.sides, scores, strict=True):
        yield ARMY_SCORE + side.name, f"The score of {side.name}", "share", OUTCOME, score


def _topics(groups: Sequence[Group]) -> tuple[Topic, ...]:
    """The game as a whole, and then the rules that most was said of."""
    notes: dict[str | None, list[Note]] = {}
    summaries: dict[str | None, str] = {}
    for group in groups:
        for game in group.games:
            summaries = {rule.id: rule.summary for rule in game.rules.rules} | summaries
            marks = ("another version of the rules",) * bool(group.other_version) + (MOSTLY_LEFT,) * game.is_mostly_left
            for review in game.reviews:
                for rule, text in ((None, review.note), *review.rule_notes.items()):
                    if text:
                        notes.setdefault(rule, []).append(Note(text, game.author(review), group.setting, marks))
    ranked = sorted(notes, key=lambda rule: (rule is not None, -len(notes[rule]), rule or ""))
    return tuple(Topic(rule, summaries.get(rule, ""), tuple(notes[rule])) for rule in ranked)
