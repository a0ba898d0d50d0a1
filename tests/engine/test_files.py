from typing import Literal

import pytest
from pydantic import BaseModel, ConfigDict

from houserule.engine.errors import HouseruleError
from houserule.engine.files import MOST_TOML_BYTES, read_toml, validate


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "mine.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_toml(path)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_usual_encoding_and_line_end(read, encoding, line_end):
    assert read(f'name = "Jäger"{line_end}count = 2{line_end}'.encode(encoding)) == {"name": "Jäger", "count": 2}


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("\u201cScouts\u201d", "Scouts"),
        ('24"', 24),
        ('"24""', "24"),
        ('12-48"', "12-48"),
        ("3+  # the save", "3+"),
        ("13/11/10", "13/11/10"),
        ("Heavy 3, Twin-linked", "Heavy 3, Twin-linked"),
        ("True", True),
        (r'"C:\Users\me\orks.cat"', "C:/Users/me/orks.cat"),
        ('{ range = 24", S = X, AP = -, T = 4(5) }', {"range": 24, "S": "X", "AP": "-", "T": "4(5)"}),
        ('[\n  { name = "a = b, c", Sv = 3+ },\n  "x = y",\n]', [{"name": "a = b, c", "Sv": "3+"}, "x = y"]),
    ],
)
def test_values_as_people_type_them(read, typed, value):
    assert read(f"key = {typed}") == {"key": value}


def test_an_example_pasted_with_its_fence(read):
    assert read("```toml\ncount = 2\n```\n") == {"count": 2}


def test_mending_one_line_leaves_the_others_alone(read):
    assert read('name = "King\u2019s Own"\nSv = 3+') == {"name": "King\u2019s Own", "Sv": "3+"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('a = 1\nname = "open', "not valid TOML|line 2"),
        ("a = 1\na = 2\n", "line 2.*each key stands once"),
        (b"\0\1\2", "not a text file"),
        ("a = " + "[" * 5000, "nested too deeply"),
        (b"#" * (MOST_TOML_BYTES + 1), "over the limit of 1 MB"),
    ],
    ids=["unclosed", "repeated", "binary", "nested", "huge"],
)
def test_a_bad_file_is_named_with_the_cause(read, content, message):
    with pytest.raises(HouseruleError, match=f"mine.toml.*({message})"):
        read(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(HouseruleError, match=r"gone\.toml: no such file"):
        read_toml(tmp_path / "gone.toml")


class Piece(BaseModel):
    model_config = ConfigDict(extra="forbid")
    name: str
    height: int
    shape: Literal["round", "square"] = "round"


class Table(BaseModel):
    piece: list[Piece]


@pytest.mark.parametrize(
    ("piece", "message"),
    [
        ({"name": "Hill", "hieght": 2}, "piece \"Hill\": unknown key 'hieght'. Did you mean 'height'"),
        ({"height": 2}, "piece 1: `name` is missing"),
        ({"name": "Hill", "height": 2, "shape": "sqare"}, "piece \"Hill\" > shape: .*Did you mean 'square'"),
        ({"name": "Hill", "height": "tall"}, "piece \"Hill\" > height: .*not 'tall'"),
    ],
)
def test_a_schema_error_gives_the_place_and_the_nearest_word(piece, message):
    with pytest.raises(HouseruleError, match=f"t.toml: {message}"):
        validate(Table, {"piece": [piece]}, file="t.toml")
