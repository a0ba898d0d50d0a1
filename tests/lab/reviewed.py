"""Made-up testers' games. The sample is as the first release wrote them: never change it."""

import json
from pathlib import Path

from houserule.lab.testers.files import parse_game

SAMPLE = Path(__file__).parents[1] / "frozen/version-1/tester-game-version-1.json"


def sample(number=None, **changes):
    """As JSON data. Games with other numbers are other games."""
    return json.loads(SAMPLE.read_text()) | ({} if number is None else {"id": f"{number:032x}"}) | changes


def made_up(number=None, **changes):
    return parse_game(json.dumps(sample(number, **changes)).encode(), "sent.json")


def sides(**second):
    """The sample's, with changes to the second."""
    reds, blues = sample()["sides"]
    return [reds, blues | second]


def written(path, content):
    path.write_text(json.dumps(content))
    return path
