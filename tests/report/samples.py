"""Made-up results, with every part that a report can show."""

from dataclasses import replace
from random import Random

from houserule.engine.events import Names
from houserule.engine.scene import Arc, Listing, Scene, Shape, Token, Zone
from houserule.lab.playtest.results import (
    Arm,
    ArmyResult,
    Battle,
    Moment,
    OptionUse,
    Playtest,
    RuleUse,
    TurnLosses,
    UnitResult,
)
from houserule.lab.results import Caution, Comparison, Estimate, Failure, Finding
from houserule.table.layouts import lay_out

UNITS = ("Captain", "Line squad", "Heavy squad", "Scouts", "Battle tank", "Carrier")


def box(left, bottom, right, top):
    return (left, bottom), (right, bottom), (right, top), (left, top)


def scene(turn=0, style="mixed", word=str):
    """Two armies that close on each other, and lose a model a unit each turn."""
    tokens = []
    for side in (0, 1):
        for index, name in enumerate(UNITS):
            unit, chance = side * len(UNITS) + index, Random(index + side * 10)
            x, y = 8 + index * 11 + chance.uniform(-2, 2) * turn, 6 + turn * chance.uniform(0, 5)
            y = 48 - y if side else y
            if index >= 4:
                hull = box(x - 1.5, y - 2.3, x + 1.5, y + 2.3)
                tokens.append(Token(side, unit, word(name), x, y, 2.7, 90 + 180 * side, hull))
                continue
            statuses = (word("suppressed"),) if turn and index == 2 else ()
            for model in range(10 - turn if index else 1):
                at = x + model % 4 * 1.5 + chance.uniform(0, 0.4), y + model // 4 * 1.5 + chance.uniform(0, 0.4)
                tokens.append(Token(side, unit, word(name), *at, 0.5, statuses=statuses))
    terrain = lay_out({"name": style, "style": style}, 3, 72, 48).terrain
    return Scene(
        72,
        48,
        (
            *(Shape(piece.kind, piece.outline, height=piece.height) for piece in terrain),
            Shape(word("pond"), box(60, 21, 68, 26), word("Duck pond")),
        ),
        (Zone(box(0, 0, 72, 12), 0, word("deployment zone")), Zone(box(0, 36, 72, 48), 1, word("deployment zone"))),
        (Arc("objective", 20, 24, 3, label=word("Objective 1")), Arc("objective", 52, 24, 3)),
        tuple(tokens),
        (Listing(word("In reserve"), (word("Drop troops"),), 1),),
    )


def compared(label, unit, rules, base, spread, changed=False):
    def around(value):
        return Estimate(value, value - spread, value + spread)

    if base is None:
        return Comparison(label, unit, around(rules))
    return Comparison(label, unit, around(rules), around(base), around(rules - base), changed)


def playtest(*, paired=True, word=str):
    """`word` is applied to all text that a user could have written."""

    def row(label, unit, rules, base, spread, changed=False):
        return compared(word(label), unit, rules, base if paired else None, spread, changed)

    def use(id, fired, *, tested=False, enabled=True, dormant=""):
        summary, settings = word(f"What {id} does, in a line."), {word("wounds"): word("2"), "spills": False}
        origin = "author" if tested else "base"
        games = min(fired, 300) // 2
        return RuleUse(word(id), word("set"), origin, summary, settings, enabled, dormant, tested, fired, games)

    def army(name, score):
        units = tuple(
            UnitResult(
                word(unit),
                100 + 30 * n,
                row("Dealt", "points", 260 - 45 * n, 240 - 38 * n, 14),
                row("Survived", "share", 0.3 + n / 10, 0.4 + n / 20, 0.05),
            )
            for n, unit in enumerate(UNITS)
        )
        ignored = ((word("Captain"), word("Iron halo")),)
        return ArmyResult(word(name), 1500, 48, row(name, "share", score, 0.5, 0.07), units, ignored, 0.12)

    old = (use("shooting", 9000), use("ramming", 0), use("night-fight", 0, enabled=False))
    new = (
        use("suppression", 1204, tested=paired),
        use("overrun", 0, tested=paired),
        use("hard-lock", 40, tested=paired),
    )
    asleep = use("instant-death", 0, dormant=word("replaced by massive-trauma"))
    options = (
        OptionUse("ground", word("Go to ground"), 900, 180, Estimate(0.2, 0.17, 0.23)),
        OptionUse("overrun", word("Overrun the passengers"), 0, 0, None),
    )
    rules = Arm(word("patch"), word("A fan patch"), 200, (*old, *new, asleep), options, ((0, 50), (1, 90), (3, 60)))
    base = Arm(word("core"), word("The core game"), 200, old, options[:1], ((0, 70), (1, 80), (2, 50)))
    moments = tuple(
        Moment(
            word(f"After turn {turn}" if turn else "After deployment"),
            scene(turn, word=word),
            (word("Scouts lose 2 models to the battle tank."),) * turn,
            (turn // 2, 1) if turn else None,
        )
        for turn in range(4)
    )
    names = Names((word("Iron Guard"), word("Green Tide")), tuple(map(word, UNITS * 2)))
    changes = (
        Finding("changed", "table_minutes", word("Games are about 14 minutes shorter.")),
        Finding("unchanged", "first_player_score", word("No change in who wins; 8% could have been missed.")),
        Finding("unchanged", "", word("No change was found in these either.")),
    )
    return Playtest(
        rules=rules,
        base=base if paired else None,
        bot=word("standard"),
        seed=1,
        planned=200,
        games=400 if paired else 200,
        interrupted=False,
        seconds=20,
        command=word("houserule playtest patch --games 200 --seed 1"),
        findings=(*(changes if paired else ()), Finding("fact", "draws", word("A quarter of games are drawn."))),
        cautions=(
            Caution("unmodelled", word("Some wargear is ignored.")),
            Caution("never-fired", word("The rule overrun never fired.")),
            Caution("points", word("One army has 200 points more.")),
            Caution("failed", word("One game crashed.")),
        ),
        failures=(Failure(word("patch"), 77, word("KeyError: 3"), word("houserule play patch --seed 77")),),
        metrics={
            "first_player_score": row("The first player's score", "share", 0.54, 0.58, 0.06),
            "draws": row("Drawn games", "share", 0.25, 0.31, 0.05),
            "margin": row("The winning margin", "count", 1.4, 1.2, 0.2),
            "first_turn_damage": row("Damage in the first turn", "share", 0.08, 0.07, 0.01),
            "dice_rolled": row("Dice rolled", "count", 1204, 1290, 22),
            "table_minutes": row("Time at the table", "minutes", 148, 162, 3, changed=True),
            "mishaps": row("Deep strikes that went wrong", "share", 0.02, 0.2, 0.02),
            "silent": Comparison("A figure that no game gave", "count", None),
        },
        armies=(army("Iron Guard", 0.61), army("Green Tide", 0.39)),
        by_mission=(row("seize-ground", "share", 0.5, 0.6, 0.1), row("annihilation", "share", 0.6, 0.55, 0.1)),
        by_table=(row("open", "share", 0.5, 0.6, 0.1), row("urban", "share", 0.45, 0.5, 0.1)),
        losses_by_turn=tuple(
            TurnLosses(turn, *(row(f"Turn {turn}", "share", lost + more, lost * 0.8, 0.01) for more in (0, 0.02)))
            for turn, lost in enumerate((0.05, 0.11, 0.14, 0.1, 0.07, 0.03), 1)
        ),
        minutes_model=word("Each roll takes 15 seconds."),
        method=word("Both arms played the same seeds."),
        _battle=Battle(5, names, word("mixed"), word("seize-ground"), 0, 0, 1, moments, word("houserule play patch")),
    )


def with_no_table():
    full = playtest(paired=False)
    moment = Moment("At the end", Scene(lists=(Listing("Hand", ("Ace",), 0),)), ("Green Tide wins",), (1, 2))
    battle = replace(full._battle, table="", mission="", first=None, moments=(moment,))
    return replace(full, by_mission=(), by_table=(), losses_by_turn=(), _battle=battle)


def with_no_games():
    full = playtest()

    def blank(row):
        return Comparison(row.label, row.unit, None)

    return replace(
        with_no_table(),
        rules=replace(full.rules, games=0, margins=(), options=()),
        base=replace(full.base, games=0, margins=(), options=()),
        games=0,
        findings=(),
        cautions=(Caution("interrupted", "Stopped before any game had ended."),),
        metrics={name: blank(row) for name, row in full.metrics.items()},
        armies=tuple(replace(army, score=blank(army.score), units=()) for army in full.armies),
        _battle=None,
    )
