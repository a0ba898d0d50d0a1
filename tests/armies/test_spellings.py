import pytest

from houserule.armies import spellings
from houserule.armies.finding import find_army, find_beside
from houserule.engine.errors import HouseruleError


@pytest.mark.parametrize(
    ("written", "least", "most"),
    [
        (24, 0, 24),
        ('24"', 0, 24),
        ("24\u2033", 0, 24),
        ("7,5 in", 0, 7.5),
        ('18" \u2013 42"', 18, 42),
        ('up to 18"', 0, 18),
    ],
)
def test_ranges(written, least, most):
    assert spellings.reach(written) == (least, most)


@pytest.mark.parametrize("written", ["48-12", 0, -6, 241, "far", float("nan"), True, [24]])
def test_what_is_no_range(written):
    with pytest.raises(ValueError, match="expected"):
        spellings.reach(written)


@pytest.mark.parametrize(
    ("written", "roll"), [("3+", 3), (3, 3), (3.0, 3), (" 3 + ", 3), ("-", None), ("\u2014", None)]
)
def test_rolls_to_beat(written, roll):
    assert spellings.target(written) == roll


@pytest.mark.parametrize(
    ("written", "inches"),
    [
        ("40mm", (1.57,)),
        (40, (1.57,)),
        (1.5, (1.5,)),
        ('4.5" x 3"', (4.5, 3)),
        ("127 x 254 mm", (5, 10)),
        ("5cm", (1.97,)),
    ],
)
def test_sizes(written, inches):
    assert spellings.lengths(written, 0.25, 12) == inches


@pytest.mark.parametrize(("written", "value"), [(90, 90), ("90 pts", 90), ("1,500", 1500), ("12,5", 12.5)])
def test_points(written, value):
    assert spellings.points(written, 10_000) == value


@pytest.mark.parametrize("written", ["2x Claw", "2 x Claw", "2 Claw", "Claw x2", "Pair of Claw"])
def test_copies(written):
    assert spellings.copies(written) == (2, "Claw")


def test_a_numbered_name_never_takes_one_that_is_written():
    assert spellings.unique_names(["Mob", "mob", "Mob 2", "Mob"]) == ["Mob", "mob 3", "Mob 2", "Mob 4"]


def test_a_name_keeps_its_joiners_and_loses_control_codes():
    assert spellings.title(" A\u200db\x1b\n c") == "A\u200db c"


def test_an_exact_name_beats_its_plural():
    assert spellings.match("BEAM", ["Beams", "Beam"]) == "Beam"
    assert spellings.match("twin linked beam", ["Twin-linked Beams"]) == "Twin-linked Beams"


def test_an_army_is_found_by_name_or_path(tmp_path):
    (tmp_path / "mine.toml").touch()
    assert find_army("Elite", ["elite"], tmp_path) == tmp_path / "elite.toml"
    assert find_army(str(tmp_path / "mine"), ["elite"], tmp_path) == tmp_path / "mine.toml"
    with pytest.raises(HouseruleError, match="Did you mean 'elite'"):
        find_army("elit", ["elite", "horde"], tmp_path)
    with pytest.raises(HouseruleError, match=r"no such file\. Did you mean 'mine\.toml'"):
        find_army(str(tmp_path / "mien.toml"), ["elite"], tmp_path)


def test_a_path_written_on_windows_is_found(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "Guild.cat").touch()
    assert find_beside("data\\guild.CAT", tmp_path / "army.toml").samefile(tmp_path / "data" / "Guild.cat")
