"""Users' missions, played in every game."""

import shlex
from dataclasses import replace
from pathlib import Path

import pytest

import houserule
from houserule.engine.dice import SeededDice
from houserule.engine.events import Ended, Moved, Rolled, Standing
from houserule.engine.game import Game
from houserule.engine.missions import Mission, Objective, Scoring, Span
from houserule.engine.saves import load_game, save_game
from houserule.lab.plan import ArmPlan
from houserule.lab.programme import Terms, draw_up
from houserule.patches import find_rules
from houserule.rules.common import mission_scores
from houserule.rules.common.mission_scores import Position

EXAMPLES = Path(__file__).parents[2] / "examples" / "missions"
HOLD_THE_LINE, NO_QUARTER = (str(EXAMPLES / f"{name}.toml") for name in ("hold-the-line", "no-quarter"))
ON_GROUND = ["fifth", "biomorph", "ninth", "sametime", "firefight", "forgotten"]
WHOLE_GAMES = ["fifth", "ninth", "firefight", "forgotten"]


def fixtures(rules, mission, bot="standard", games=1):
    programme = draw_up(Terms((ArmPlan(rules),), missions=(mission,)))
    return programme.steward, [each for [each] in programme.fixtures(lambda armies, _: [(armies, (bot, bot))], games)]


def written(tmp_path, text):
    (tmp_path / "mission.toml").write_text(text)
    return str(tmp_path / "mission.toml")


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["random", "standard"])
@pytest.mark.parametrize(
    ("rules", "mission"),
    [*((each, HOLD_THE_LINE) for each in ON_GROUND), *((each, NO_QUARTER) for each in [*ON_GROUND, "hive"])],
)
def test_the_examples_play_with_no_fault_and_go_on_alike_from_a_save(rules, mission, bot, tmp_path):
    copy = written(tmp_path, Path(mission).read_text())
    steward, [fixture] = fixtures(rules, copy, bot)
    original, game = steward.play(fixture), steward.new_game(fixture).begin()
    half = len(original.inputs) // 2
    for answer in original.inputs[:half]:
        game.answer(answer)
        assert game.rules.system.faults(game) == []
    save_game(game, tmp_path / "game.json")
    Path(copy).unlink()
    loaded = load_game(tmp_path / "game.json", find_rules)
    if bot == "standard":
        loaded.play(steward.players(fixture))
    for answer in original.inputs[len(loaded.inputs) :]:
        loaded.answer(answer)
    assert loaded.state.is_over
    assert loaded.events == original.events


@pytest.mark.slow(but="firefight")
@pytest.mark.parametrize("rules", ON_GROUND)
def test_armies_deploy_in_the_zones_that_the_picture_shows(rules):
    steward, [fixture] = fixtures(rules, HOLD_THE_LINE)
    game = steward.play(fixture)
    scene, sides = game.rules.system.scene(game), game.setup.unit_sides
    bounds = [(0, 0.3 * scene.width), (0.75 * scene.width, scene.width)]
    deployed = [event for event in game.events if isinstance(event, Moved) and event.how == "deploys"]
    assert {sides[event.unit] for event in deployed} == {0, 1}
    for event in deployed:
        least, most = bounds[sides[event.unit]]
        assert all(least <= x <= most for x, *_ in event.poses)
    drawn = [[x for x, _ in zone.outline] for zone in scene.zones]
    assert [(min(xs), max(xs)) for xs in drawn] == [pytest.approx(each) for each in bounds]
    labels = [arc.label for arc in scene.arcs if arc.kind == "objective"]
    assert labels == ["Crossing, worth 3", "Depot, worth 2"]
    assert (game.state.attacker, game.state.first) == (0, None if rules in ("sametime", "forgotten") else 0)


@pytest.mark.slow(but="firefight")
@pytest.mark.parametrize("rules", [*WHOLE_GAMES, "hive"])
def test_a_random_length_goes_on_for_each_roll_that_is_passed(rules, tmp_path):
    mission = written(tmp_path, 'turns = 1\nmost-turns = 3\ngoes-on = "3+"\n[scoring]\nunits-destroyed = 1')
    steward, games = fixtures(rules, mission, "random", 8)
    lengths = set()
    for game in map(steward.play, games):
        faces = [each.faces[0] for each in game.events if isinstance(each, Rolled) and each.roll == "game-length"]
        assert game.state.turn == 1 + sum(face >= 3 for face in faces) <= 3
        assert game.state.turn == 3 or faces[-1] < 3
        lengths.add(game.state.turn)
    assert len(lengths) > 1


@pytest.mark.slow(but="firefight")
@pytest.mark.parametrize("rules", [*WHOLE_GAMES, "sametime"])
def test_an_objective_out_of_reach_scores_for_its_owner_each_turn(rules, tmp_path):
    text = (
        'turns = 5\n[zone]\nedge = "short"\ndepth = "25%"\n[[objective]]\nat = ["95%", "50%"]\nowner = "B"\nworth = 2\n'
    )
    steward, [fixture] = fixtures(
        rules, written(tmp_path, text + '[scoring]\nobjectives = "each-turn"\nsudden-victory = 4'), "random"
    )
    game = steward.play(fixture)
    assert [each.scores for each in game.events if isinstance(each, Standing)] == [(0, 2), (0, 4)]
    assert (game.state.turn, game.state.winner) == (2, 1)


@pytest.mark.slow(but="firefight")
@pytest.mark.parametrize("rules", ["fifth", "ninth", "firefight", "hive"])
def test_each_unit_destroyed_scores(rules, tmp_path):
    steward, [fixture] = fixtures(rules, written(tmp_path, "[scoring]\nunits-destroyed = 3"))
    game = steward.play(fixture)
    dead = [sum(unit.side == side and not unit.models for unit in game.state.units) for side in (0, 1)]
    assert any(dead)
    assert [each.scores for each in game.events if isinstance(each, Ended)] == [(3 * dead[1], 3 * dead[0])]


@pytest.mark.slow
@pytest.mark.parametrize("rules", WHOLE_GAMES)
def test_bots_go_for_the_objective_that_is_worth_more(rules, tmp_path):
    def crowds(south, north):
        places = "".join(
            f'[[objective]]\nat = ["50%", "{y}%"]\nworth = {worth}\n' for y, worth in ((15, south), (85, north))
        )
        text = f'turns = 4\n[zone]\nedge = "short"\ndepth = "30%"\n{places}[scoring]\nobjectives = "each-turn"'
        steward, games = fixtures(rules, written(tmp_path, text), games=12)
        scenes = [game.rules.system.scene(game) for game in map(steward.play, games)]
        return sum(1 if token.y < scene.depth / 2 else -1 for scene in scenes for token in scene.tokens)

    assert crowds(south=10, north=1) > 0 > crowds(south=1, north=10)


@pytest.mark.slow
def test_those_who_flee_make_for_their_own_short_edge():
    steward, games = fixtures("fifth", HOLD_THE_LINE, games=6)
    gains = []
    for game in map(steward.play, games):
        last = {}
        for event in (each for each in game.events if isinstance(each, Moved) and each.poses):
            x = sum(pose[0] for pose in event.poses) / len(event.poses)
            if event.how == "falls back" and event.unit in last:
                gains.append((x - last[event.unit]) * (1 if game.setup.unit_sides[event.unit] else -1))
            last[event.unit] = x
    assert sum(gains) / len(gains) > 4


@pytest.mark.slow
def test_a_playtest_plays_the_mission_in_both_arms_and_in_workers():
    alone, shared = (houserule.playtest("biomorph", missions=HOLD_THE_LINE, games=4, jobs=jobs) for jobs in (1, 2))
    assert alone.failures == ()
    assert alone.to_json() == shared.to_json()
    assert alone.metrics["attacker_score"].base is not None
    assert [row.label for row in alone.by_mission] == ["Hold the line"]
    assert HOLD_THE_LINE in shlex.split(alone._battle.command)


MARKERS = Mission(
    "Markers",
    objectives=(Objective("", Span(), Span(), (3, 3)), Objective("", Span(), Span(), (2, 0), owner=1)),
)


@pytest.fixture
def game():
    steward, [fixture] = fixtures("firefight", NO_QUARTER)
    game = Game(steward.rulebooks[0], steward.setup(fixture), SeededDice(0))
    game.state.turn = 2
    return game


@pytest.mark.parametrize(
    ("holders", "scoring", "scores", "winner"),
    [
        ((0, None), Scoring(), (3, 0), 0),
        ((1, 0), Scoring(), (2, 3), 1),
        ((1, 0), Scoring(draw_margin=1), (2, 3), None),
        ((1, 0), Scoring(draw_margin=1, draws_go_to=0), (2, 3), 0),
        ((None, None), Scoring(units_destroyed=2, points_destroyed=0.01, units_in_enemy_zone=5), (8.5, 13), 1),
        ((0, 0), Scoring("each-turn"), (5, 0), 0),
        ((0, 0), Scoring("each-turn", from_turn=3), (0, 0), None),
        ((1, 0), Scoring(sudden_victory="enemy-objective"), (2, 3), 0),
        ((1, 0), Scoring(sudden_victory="enemy-objective", from_turn=3), (2, 3), 1),
        ((1, None), Scoring(sudden_victory="all-objectives", draw_margin=9), (0, 3), None),
        ((1, 1), Scoring(sudden_victory="all-objectives", draw_margin=9), (0, 3), 1),
        ((1, 0), Scoring(sudden_victory=2, draw_margin=9), (2, 3), 1),
    ],
)
def test_scores_and_winners(game, holders, scoring, scores, winner):
    mission = replace(MARKERS, scoring=scoring)
    position = Position(holders, units_lost=(1, 3), points_lost=(100, 250), units_in_enemy_zone=(0, 2))
    mission_scores.bank(game, mission, position)
    assert mission_scores.standing(game, mission, position) == scores
    mission_scores.is_won_at_once(game, "scenarios", mission, position, scores)
    assert mission_scores.winner(game, mission, scores) == winner


@pytest.mark.slow(but="firefight")
@pytest.mark.parametrize("rules", WHOLE_GAMES)
def test_the_order_of_objectives_in_the_file_does_not_sway_deployment(rules, tmp_path):
    def deployment(*places):
        objectives = "".join(f'[[objective]]\nat = ["{x}%", "{y}%"]\n' for x, y in places)
        steward, [fixture] = fixtures(
            rules, written(tmp_path, f'turns = 1\n[zone]\nedge = "short"\ndepth = "25%"\n{objectives}')
        )
        return [each for each in steward.play(fixture).events if isinstance(each, Moved) and each.how == "deploys"]

    assert deployment((40, 25), (60, 75)) == deployment((60, 75), (40, 25))
