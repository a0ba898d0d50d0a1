"""The army files of a small game, from nothing but its schema."""

from dataclasses import dataclass

import pytest
from pydantic import Field

from houserule.armies.forms import Form, Name
from houserule.armies.plain import PlainFiles
from houserule.armies.schema import Heading, Points
from houserule.engine.errors import HouseruleError

POSSE = 'name = "Posse"\n[[unit]]\nname = "Sheriff"\npoints = 30\ngrit = 3\n'


class SquadForm(Form):
    name: Name
    points: Points
    grit: int


class ArmyForm(Heading):
    units: list[SquadForm] = Field([], alias="unit")


@dataclass
class Squad:
    name: str
    points: float
    grit: int
    model_count = 1

    @property
    def weapon_counts(self):
        return {}

    def describe(self):
        return [f"Grit {self.grit}"]


@pytest.fixture
def files(tmp_path):
    (tmp_path / "shipped").mkdir()
    (tmp_path / "shipped" / "posse.toml").write_text(POSSE)
    (tmp_path / "template.toml").write_text(POSSE)
    return PlainFiles("duel", ArmyForm, muster, tmp_path, marks=("grit",))


def muster(form, _):
    return [Squad(each.name, each.points, each.grit) for each in form.units]


def test_an_army_is_the_same_when_loaded_saved_or_written_as_a_template(files, tmp_path):
    army = files.read("posse")
    files.save(army, str(tmp_path / "saved.toml"), "posse", files.read)
    files.write_template(str(tmp_path / "mine.toml"), files.read)
    for twin in (files.load(army.document), files.read(str(tmp_path / "saved")), files.read(str(tmp_path / "mine"))):
        assert (twin.name, twin.units) == ("Posse", (Squad("Sheriff", 30, 3),))
    assert files.shipped == ["posse"]


@pytest.mark.parametrize(
    ("text", "is_ours", "complaint"),
    [
        ('game = "fifth"\n' + POSSE, False, "is for 'fifth'"),
        (POSSE.replace("grit", "WS"), False, "another game"),
        ('game = "Duel"\n' + POSSE.replace("grit", "grot"), True, "unit \"Sheriff\": unknown key 'grot'.*'grit'"),
        ('game = "duel"', True, "no units"),
    ],
)
def test_a_bad_file_is_refused_with_the_reason(files, tmp_path, text, is_ours, complaint):
    (path := tmp_path / "bad.toml").write_text(text)
    assert files.recognises(str(path)) == is_ours
    with pytest.raises(HouseruleError, match=f"bad.toml.*{complaint}"):
        files.read(str(path))


def test_it_is_not_saved_as_a_spreadsheet(files, tmp_path):
    with pytest.raises(HouseruleError, match=r"must end in \.toml"):
        files.save(files.read("posse"), str(tmp_path / "posse.csv"), "posse", files.read)
