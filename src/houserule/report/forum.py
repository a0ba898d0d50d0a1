"""A battle report for a forum, in Markdown or BBCode, cut down until it fits in a post."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from houserule.engine.guide import spoken
from houserule.lab.figures import counted, listed
from houserule.lab.testers.games import BEST_RATING, Passage, PatchDeed, PlayedSide, ReviewedGame, clipped, one_line
from houserule.report.markdown_text import escaped

Markup = Literal["markdown", "bbcode"]

LONGEST_POST = 10_000
"""Characters. It is the lowest limit that is common on forums."""


class _Block(NamedTuple):
    """`lead` is in bold. Neither it nor the text has any markup."""

    kind: Literal["title", "heading", "paragraph", "item", "quote"]
    text: str
    lead: str = ""


class _Room(NamedTuple):
    """How much is told."""

    lines: int
    """For each turn."""
    rules: int
    units: int
    note: int
    """Characters."""


_ROOMS = (
    _Room(8, 8, 30, 4000),
    _Room(5, 8, 20, 4000),
    _Room(3, 6, 20, 4000),
    _Room(2, 4, 0, 1000),
    _Room(1, 3, 0, 300),
    _Room(1, 2, 0, 80),
)


def battle_report(game: ReviewedGame, markup: Markup) -> str:
    write = _markdown if markup == "markdown" else _bbcode
    for room in _ROOMS:
        opening, story = list(_opening(game, room)), list(_story(game, room))
        ending = [*_patch(game, room), *_verdict(game, room)]
        if len(post := _post([*opening, *story, *ending], write)) <= LONGEST_POST:
            return post
    cut = _Block("paragraph", "The rest is left out, to fit in one post.")
    while len(post := _post([*opening, *story, *ending, cut], write)) > LONGEST_POST:
        (story or ending or opening).pop()
    return post


def _opening(game: ReviewedGame, room: _Room) -> Iterator[_Block]:
    rules, (first, second) = game.rules, game.sides
    yield _Block("title", f"Battle report: {first.name} against {second.name}")
    base = f", on {listed(rules.lineage[:-1])}" if rules.lineage[1:] else ""
    yield _Block("item", f"{rules.title} {rules.version}".strip() + base, "Rules:")
    for lead, name in (("Mission:", game.mission), ("Table:", game.table)):
        if name:
            yield _Block("item", name.replace("-", " "), lead)
    where = "in the browser" if game.place == "browser" else "at a table"
    yield _Block("item", f"{where}, on {game.played.day} {game.played:%B %Y}", "Played:")
    yield _Block("heading", "The armies")
    names = {review.side: review.name for review in game.reviews}
    for number, side in enumerate(game.sides):
        yield _Block("paragraph", _army(side, names.get(number, ""), room), side.name)


def _army(side: PlayedSide, player: str, room: _Room) -> str:
    who = f"the {side.bot} bot" if side.bot else player or "a person"
    left = ", who left most choices to the bot" if side.is_mostly_left else ""
    size = f"({side.points:,g} points), played" if side.points else "was played"
    units = [f"{unit.models} {unit.name}" if unit.models > 1 else unit.name for unit in side.units]
    roster = "; ".join(units) if len(units) <= room.units else counted(len(units), "unit")
    return f"{size} by {who}{left}" + (f": {roster}." if units else ".")


def _story(game: ReviewedGame, room: _Room) -> Iterator[_Block]:
    told = [passage for passage in game.story if passage.lines]
    if told:
        yield _Block("heading", "The battle")
    for passage in told:
        # A turn that both sides share has the room of two.
        most = room.lines * (2 if passage.side is None else 1)
        sentences = [line.text for line in passage.lines if line.rank < most]
        if passage.scores and any(passage.scores):
            scores = (f"{side.name} {score:g}" for side, score in zip(game.sides, passage.scores, strict=True))
            sentences.append(f"Score: {', '.join(scores)}.")
        side = "" if passage.side is None else f", {game.sides[passage.side].name}"
        lead = f"Turn {passage.turn}{side}." if passage.turn else "Set-up." if told[-1].turn else ""
        yield _Block("paragraph", " ".join(sentences), lead)


def _patch(game: ReviewedGame, room: _Room) -> Iterator[_Block]:
    own = {rule.id: rule for rule in game.rules.rules if rule.patch}
    if not own or (game.place == "table" and not any(rule.fired for rule in own.values())):
        return
    yield _Block("heading", "Where the patch made a difference")
    deeds: dict[str, list[tuple[Passage, PatchDeed]]] = {rule: [] for rule in own if own[rule].fired}
    for passage in game.story:
        for deed in passage.patch:
            deeds.get(deed.rule, []).append((passage, deed))
    acted = sorted(deeds, key=lambda rule: -sum(deed.times for _, deed in deeds[rule]))
    for rule in acted[: room.rules]:
        summary = clipped(own[rule].summary, 240)
        stop = "." if summary and summary[-1] not in ".!?…" else ""
        yield _Block("item", f"{summary}{stop} {_when(deeds[rule])}", f"{spoken(rule)}:")
    # A referee is not told of all that happens on the table.
    unused = [*(own.keys() - deeds)] if game.place == "browser" else []
    for lead, rules in (("Also used:", acted[room.rules :]), ("Never came up:", unused)):
        names = sorted(map(spoken, rules))
        more = [f"{len(names) - room.rules} more"] if len(names) > room.rules else []
        if names:
            yield _Block("item", f"{listed(names[: room.rules] + more)}.", lead)


def _when(deeds: list[tuple[Passage, PatchDeed]]) -> str:
    if not deeds:
        return "It was in play."
    times, turns = sum(deed.times for _, deed in deeds), sorted({passage.turn for passage, _ in deeds} - {0})
    when = f", in turn{'s' if turns[1:] else ''} {listed(list(map(str, turns)))}" if turns else ""
    example = next((clipped(deed.example, 140).rstrip(".") for _, deed in deeds if deed.example), "")
    often = "once" if times == 1 else f"{times} times"
    return f"It counted {often}{when}." + (f" For instance: {example}." if example else "")


def _verdict(game: ReviewedGame, room: _Room) -> Iterator[_Block]:
    yield _Block("heading", "The result")
    yield _Block("paragraph", f"It lasted {counted(game.turns, 'turn')}." if game.turns else "", f"{game.result}.")
    if game.timing:
        yield _Block("paragraph", game.timing)
    reviews = [review for review in game.reviews if review.rating or review.note or review.rule_notes]
    if reviews:
        yield _Block("heading", "What the players thought")
    for review in reviews:
        rating = f"gave it {review.rating} out of {BEST_RATING}." if review.rating else "wrote:"
        yield _Block("paragraph", rating, game.author(review))
        if review.note:
            yield _Block("quote", review.note if len(review.note) <= room.note else clipped(review.note, room.note))
        for rule, note in review.rule_notes.items():
            yield _Block("item", clipped(note, room.note), f"{spoken(rule)}:")


def _post(blocks: list[_Block], write: Callable[[_Block, bool, bool], str]) -> str:
    """`write` is told whether a block is the first, and the last, of a run of its kind."""
    kinds = [None, *(block.kind for block in blocks), None]
    parts = (write(block, kinds[at] != block.kind, kinds[at + 2] != block.kind) for at, block in enumerate(blocks))
    return "".join(parts).rstrip() + "\n"


def _markdown(block: _Block, _: bool, is_last: bool) -> str:
    if block.kind == "quote":
        return "\n>\n".join(f"> {escaped(line)}" for line in block.text.splitlines() if line.strip()) + "\n\n"
    words = " ".join(filter(None, (block.lead and f"**{escaped(block.lead)}**", escaped(block.text))))
    if block.kind == "item":
        return f"- {words}\n" + "\n" * is_last
    return {"title": "# ", "heading": "## "}.get(block.kind, "") + f"{words}\n\n"


def _unbracketed(text: str) -> str:
    """BBCode has no escape that all forums know, so square brackets give way to their wide twins."""
    return text.translate({ord("["): "\uff3b", ord("]"): "\uff3d"})


def _bbcode(block: _Block, is_first: bool, is_last: bool) -> str:
    if block.kind == "quote":
        return f"[quote]{_unbracketed(block.text)}[/quote]\n\n"
    lead, text = _unbracketed(block.lead), _unbracketed(one_line(block.text))
    words = " ".join(filter(None, (lead and f"[b]{lead}[/b]", text)))
    if block.kind == "item":
        return "[list]\n" * is_first + f"[*]{words}\n" + "[/list]\n\n" * is_last
    # Forums disagree on what a size means, so headings do without.
    return f"{words}\n\n" if block.kind == "paragraph" else f"[b][u]{words}[/u][/b]\n\n"
