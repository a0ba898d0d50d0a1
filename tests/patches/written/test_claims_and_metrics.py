"""`[[metric]]` and `[[claim]]`, as they are read and measured."""

import re
from pathlib import Path

import pytest

from houserule.engine.claims import Claim, Variant
from houserule.engine.errors import HouseruleError
from houserule.engine.events import Damaged, Destroyed, Rolled, TurnBegan
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.lab.schedule import swapping_seats
from houserule.patches import find_rule_set
from tests.manual.pages import blocks

METRICS = """
[[change]]
weapon = "all"
range = "+3"

[[metric]]
id = "destroyed"
when = "unit is destroyed"

[[metric]]
id = "misses"
when = "after wound rolls"
for-each = "failure"

[[metric]]
id = "late-turns"
when = "start of each turn"
share = "turn > 1"

[[metric]]
id = "turn-numbers"
when = "start of each turn"
if = "turn <= 2"
sum = "turn"

[[metric]]
id = "reach"
when = "unit shoots"
average = "range"

[[metric]]
id = "slain"
when = "model slain"
"""


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(text, base="fifth"):
    Path("mine.toml").write_text(f'base = "{base}"\n{text}')
    return "mine.toml"


def games(*arms):
    programme = draw_up(Terms(tuple(map(ArmPlan, arms))))
    return [programme.steward.play(fixture) for fixture in programme.fixtures(swapping_seats("standard"), 1)[0]]


@pytest.mark.slow(but="firefight")
@pytest.mark.parametrize("base", ["fifth", "sametime", "firefight"])
def test_metrics_count_what_happened_in_both_arms_and_change_no_game(base):
    measured = games(written(METRICS, base), base)
    for game in measured:
        figures, events = {metric.name: metric.measure(game) for metric in game.rules.metrics}, game.events
        turns = [event.turn for event in events if type(event) is TurnBegan]
        wounds = [event for event in events if type(event) is Rolled and event.roll == "wound"]
        assert figures["destroyed"] == sum(type(event) is Destroyed for event in events)
        assert figures["misses"] == sum(roll.count - roll.outcome for roll in wounds)
        assert figures["late-turns"] == pytest.approx(sum(turn > 1 for turn in turns) / len(turns))
        assert figures["turn-numbers"] == sum(turn for turn in turns if turn <= 2)
        assert 1 < figures["reach"] < 72
        assert 0 < figures["slain"] <= sum(len(event.slain) for event in events if type(event) is Damaged)
    unmeasured = games(written(METRICS.partition("[[metric]]")[0], base), base)
    assert [game.digest for game in measured] == [game.digest for game in unmeasured]


def claim(text):
    [read] = find_rule_set(written(f'[[claim]]\nid = "mine"\n{text}')).claims
    return read


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ('metric = "draws"\ndirection = "down"\nmatters = "3%"', Claim("mine", "mine", "draws", "down", 0.03)),
        ('Metric = "Draws"\nDirection = "Fewer"\nsmallest = "0,03"', Claim("mine", "mine", "draws", "down", 0.03)),
        (
            'metric = "table minutes"\ndirection = "up"\nmatters = "5 %"',
            Claim("mine", "mine", "table_minutes", "up", 0.05, is_relative=True),
        ),
        ('metric = "draws"\ndirection = "below 10%"', Claim("mine", "mine", "draws", "below", level=0.1)),
        ('metric = "draws"\ndirection = "less than 10%"', Claim("mine", "mine", "draws", "below", level=0.1)),
    ],
)
def test_a_claim_is_read_as_it_is_typed(text, wanted):
    read = claim(text)
    assert (read.metric, read.direction, read.matters) == (wanted.metric, wanted.direction, wanted.matters)
    assert (read.level, read.is_relative, read.against) == (wanted.level, wanted.is_relative, Variant(base=True))


UP = 'metric = "draws"\ndirection = "up"\nmatters = 0.03\n'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (UP.replace("draws", "drawz"), "Did you mean 'draws'?"),
        (UP.replace('"up"', '"upp"'), "Did you mean 'up'?"),
        (UP.replace("matters", "maters"), "Did you mean 'matters'?"),
        (UP.replace("0.03", "3"), "For 3%, write 0.03."),
        (UP.replace("0.03", "-0.03"), "cannot be below 0"),
        (UP.replace("0.03", '"1,000"'), "should be a number"),
        (UP.replace("0.03", "nan"), "should be a number"),
        (UP.replace("matters = 0.03", ""), "it needs `matters`"),
        (UP.replace('"up"', '"above"'), "needs a `level`"),
        (UP.replace("draws", "score:hord"), "Did you mean 'horde'?"),
        ('metric = "table_minutes"\ndirection = "down by 5%"', 'direction = "down" and matters = "5%"'),
        (UP + "level = 0.5", "a `level` goes with"),
        (UP + 'table = "urbn"', "Did you mean 'urban'?"),
        (UP + 'mission = "kill pints"', "Did you mean 'kill-points'?"),
        (UP + 'bot = "strng"', "Did you mean 'strong'?"),
        (UP + 'against = { without = "pining" }', "Did you mean 'pinning'?"),
        (UP + "against = {}", "compares the rules with themselves"),
        (UP + '[[claim]]\nid = "mine"', "another claim has this id"),
        ('direction = "up"', "needs a `metric`"),
    ],
)
def test_a_mistake_in_a_claim(text, cause):
    with pytest.raises(HouseruleError, match=rf'mine\.toml: claim "mine".*{re.escape(cause)}'):
        claim(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('id = "a"', "it needs a `when`"),
        ('id = "a"\nwhen = "hit roll"', 'when = "after hit rolls"'),
        ('id = "a"\nwhen = "unit shots"', "unit shoots"),
        ('id = "a"\nwhen = "unit shoots"\nshare = "weapon is hevy"', "Did you mean 'heavy'?"),
        ('id = "a"\nwhen = "unit shoots"\nshare = true', "the condition whose share is wanted"),
        ('id = "a"\nwhen = "unit shoots"\nsum = "range"\nshare = "turn 1"', "cannot have both"),
        ('id = "a"\nwhen = "unit shoots"\ndo = "shots +1"', "unknown key 'do'"),
        ('id = "dice rolled"\nwhen = "unit shoots"', "there is already a metric"),
        ('when = "unit shoots"', "it needs an id"),
    ],
)
def test_a_mistake_in_a_metric(text, cause):
    with pytest.raises(HouseruleError, match=rf"mine\.toml: metric .*{re.escape(cause)}"):
        find_rule_set(written(f"[[metric]]\n{text}"))


@pytest.mark.parametrize("text", blocks("docs/claims.md", "toml", "python"), ids=lambda text: text[:24])
def test_each_example_of_the_manual_loads(text):
    if "BASE =" in text:
        Path(name := "mine.py").write_text(text)
    else:
        name = written(text)
    rule_set = find_rule_set(name)
    assert len(rule_set.claims) + len(rule_set.metrics) == len(re.findall(r"\[\[[cm]|Claim\(|Metric\(", text))
