import json
import shlex
import sys

import pytest

from houserule.cli import main
from tests.tiny_game import installed


@pytest.fixture(autouse=True, scope="module")
def _tiny_games():
    with installed("tests.lab.faulty_game"):
        yield


@pytest.fixture
def run(monkeypatch, capfd):
    def run(line, status=0):
        monkeypatch.setattr(sys, "argv", ["houserule", *shlex.split(line.removeprefix("houserule "))])
        with pytest.raises(SystemExit) as end:
            main()
        printed = capfd.readouterr()
        assert end.value.code == status, printed.err
        return printed

    return run


@pytest.fixture
def ask(run):
    return lambda line, status=0: json.loads(run(f"{line} --json", status).out, parse_constant=pytest.fail)
