import json
import re
from pathlib import Path

import pytest

from houserule.engine.errors import HouseruleError
from houserule.report.picture import draw
from houserule.table.station import Limits, Station, map_names, read_plan
from houserule.table.station.plans import objection_to
from tests.table.station.sets import piece, station

MAPS = map_names()[::3]
MANUAL = (Path(__file__).parents[3] / "docs/stations.md").read_text()
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "mine.toml"
    path.write_bytes(text.encode(encoding))
    return read_plan(str(path))


@pytest.mark.slow(but="reactor")
@pytest.mark.parametrize("name", MAPS)
def test_a_shipped_map_is_playable_json_in_three_lights(name):
    plans = [read_plan(name + light) for light in ("", "-dim", "-dark")]
    assert [plan["light"] for plan in plans] == ["lit", "dim", "dark"]
    assert json.loads(json.dumps(plans)) == plans
    assert objection_to(plans[0]) is None


@pytest.mark.parametrize("name", MAPS)
def test_both_sides_start_alike_and_equally_far_from_the_objective(name):
    board = Station(read_plan(name), [])
    for one, other in zip(board.deployments(0, 20), board.deployments(1, 20), strict=True):
        assert [(board.width - x, board.depth - y, z, 180) for x, y, z, _ in one] == other
        routes = [[board.route_length(pose, board.objectives[0]) for pose in team] for team in (one, other)]
        assert routes[0] == pytest.approx(routes[1], abs=1e-3)


@pytest.mark.parametrize("name", MAPS)
@pytest.mark.parametrize("without", [{"climb": 0}, {"jump": 1}, {"drop": 2}])
def test_each_risk_saves_inches_on_the_way_to_the_objective(name, without):
    board = Station(read_plan(name), [0])
    goal = board.objectives[0]
    starts = [(x + 0.5, y + 0.5, z, 0) for x in range(16) for y in range(24) for z in (0, 3, 4)]
    savings = []
    for start in starts:
        board.place(0, start)
        if not board.faults():
            bold = Limits(toll=0)
            savings.append(
                board.route_length(start, goal, bold._replace(**without)) - board.route_length(start, goal, bold)
            )
    assert max(savings) >= 2


def test_a_deployment_is_checked():
    board = station(piece("crate", 1, 1, 2, 2), at=[(3, 3, 0, 0)])
    teams = {
        "outside the zone": [(5, 5, 0, 0)],
        "no room": [(1.5, 1.5, 0, 0)],
        "another model": [(3, 3.5, 0, 0)],
        "overlap": [(1, 9, 0, 0), (1.5, 9, 0, 0)],
    }
    assert all(why in board.deployment_objection(0, team) for why, team in teams.items())
    assert [board.deployment_objection(0, team) for team in board.deployments(0, 4)] == [None] * 5
    assert board.deployments(0, 4 * 24) == []


def test_the_manuals_map_reads_the_same_however_it_was_saved(tmp_path):
    clean = read(tmp_path, EXAMPLE)
    assert (clean["name"], clean["light"], len(clean["pieces"])) == ("Airlock 9", "dim", 8)
    typed = EXAMPLE.replace('"gantry"', "\u201cGantry\u201d").replace("height = 3", 'Height = 3"').replace("\n", "\r\n")
    assert read(tmp_path, typed, "utf-16") == clean


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('"gantry"', '"gantree"', "Did you mean 'gantry'"),
        ("radius", "radios", "Did you mean 'radius'"),
        ('"dim"', '"gloomy"', "unknown light 'gloomy'"),
        ("width = 24", "width = 300", "less than or equal to 48"),
        ("to = [7, 8]", "to = [7, 80]", "piece 1 reaches [7, 80], which is off the map"),
        ("to = [7, 8]", "to = [6, 8]", "opposite corners"),
        ("to = [7, 8]", "to = [7, 18]", "there is no way from"),
        ("depth = 5", "height = 5", "a gap has no `height`"),
        ("at = [8, 13.5]", "at = [2, 2]", "the ladder at [2, 2] leads nowhere"),
        ("at = [9, 5]", "at = [6.5, 5]", "inside something solid"),
        ("at = [12, 9]", "at = [6.5, 5]", "no model can stand at the objective"),
        ("mirror = true", "", "give two `[[zone]]` sections"),
        ("to = [4, 18]", "to = [14, 18]", "the two zones overlap"),
        ("[[zone]]", "[[lamp]]\nat = [1, 1]\n" * 40 + "[[zone]]", "the limit is 40"),
        ("[[zone]]", '[[piece]]\nkind = "gap"\nfrom = [9, 0]\nto = [10, 1]\n' * 20 + "[[zone]]", "21 gaps"),
        (EXAMPLE, "", "the file is empty"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_map_is_refused_with_its_file_and_the_cause(tmp_path, old, new, why):
    with pytest.raises(HouseruleError, match=r"mine\.toml.*" + re.escape(why)):
        read(tmp_path, EXAMPLE.replace(old, new))


def test_a_misspelt_name_gets_the_nearest():
    with pytest.raises(HouseruleError, match="Did you mean 'reactor-dark'"):
        read_plan("reactor-drak")


def test_a_pool_of_light_stops_at_a_wall():
    scene = station(piece("bulkhead", 11, 0, 12, 24), lamp={"at": [10, 10], "radius": 4}, light="dark").scene()
    (pool,) = (shape for shape in scene.shapes if shape.kind == "light")
    assert (min(x for x, _ in pool.outline), max(x for x, _ in pool.outline)) == (6, 11)


def test_a_picture_gives_heights_and_paints_light_over_the_dark():
    picture = str(draw(Station(read_plan("reactor-dark"), []).scene()))
    assert ">+3&#34;<" in picture and ">-5&#34;<" in picture
    assert picture.index("terrain deck") < picture.index('"zone') < picture.index("gloom") < picture.index("pools")
    assert "plain" not in picture
