"""Reading a save that anyone may have written."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from houserule.bots import BOTS, new_bot
from houserule.club.replays.reel import Recording
from houserule.engine.errors import HouseruleError
from houserule.engine.events import load_event
from houserule.engine.game import Boundary
from houserule.engine.saves import load_files, load_terms
from houserule.patches import find_rules
from houserule.patches.faults import describe_crash
from houserule.table.table_file import LARGEST_TABLE


@contextmanager
def reading(file: str) -> Iterator[None]:
    """Whatever goes wrong within is put down to the file."""
    try:
        yield
    except HouseruleError as error:
        raise HouseruleError(error.without_folder() if error.file != file else error.cause, file=file) from None
    except Exception as error:
        raise HouseruleError(f"the saved game is damaged: {describe_crash(error)}.", file=file) from None


def recording_of(content: Mapping[str, Any], code: Mapping[str, str]) -> Recording:
    """From what `read_save` and `read_trusted` give."""
    check_trust(content.get("files", {}), code)
    table = content["table"] or {}
    if not all(0 <= (table.get(side) or 0) <= LARGEST_TABLE for side in ("width", "depth")):
        raise HouseruleError(f'the saved game is damaged: a table can be up to {LARGEST_TABLE}" across.')
    rules, setup = load_terms(content, find_rules, code)
    named = content.get("players") or (None, None)
    players = [_bot(named[side]) for side in (0, 1)]
    events = list(map(load_event, content["events"]))
    return Recording(rules, setup, list(content["inputs"]), events, players, Boundary(**content["boundary"]))


def check_trust(files: Mapping[str, Any], code: Mapping[str, str]) -> None:
    for patch in load_files(files, code).values():
        if patch.text is None:
            name = patch.file.replace("\\", "/").rpartition("/")[2][:100]
            raise HouseruleError(
                f"this game was played under the Python patch {name}, and a replay runs no code by itself. "
                f"If you have that file and trust it, start the server with `houserule serve {name}`."
            )


def _bot(name: object) -> str | None:
    """None unless it is spelt out. Any other argument would be read as the path of a file of weights."""
    if not isinstance(name, str) or len(name) > 2000:
        return None
    kind, _, argument = name.partition(":")
    is_spelt_out = not argument or kind == "strong" or ("=" in argument and ".toml" not in argument.casefold())
    if kind not in BOTS or not is_spelt_out:
        return None
    try:
        new_bot(name, 0, 0)
    except HouseruleError:
        return None
    return name


def summary_of(content: Mapping[str, Any]) -> dict[str, Any]:
    """For a list of games, without loading their rules."""
    state = content["boundary"]["state"] or {}
    winner = state.get("winner")
    return {
        "rules": "+".join(part.rpartition("/")[2] for part in content["rules"].split("+"))[:200],
        "sides": [str(content["armies"][side].get("name", "Army"))[:200] for side in (0, 1)],
        "turn": int(state.get("turn", 0)),
        "over": bool(state.get("is_over")),
        "winner": None if winner is None else int(winner == 1),
    }
