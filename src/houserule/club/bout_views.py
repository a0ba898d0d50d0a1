"""What a phone is told of a refereed game."""

from collections.abc import Mapping, Sequence
from typing import Any

from houserule.club.bouts import Kept


def bout_view(kept: Kept) -> dict[str, Any]:
    bout = kept.bout
    log, outcome = bout.log(), bout.outcome
    patched = {rule for line in log for rule in line.patch if rule in bout.rules.entries}
    return {
        "step": kept.step,
        "title": bout.rules.title,
        "sides": bout.setup.names.sides,
        "seconds": round(kept.seconds),
        "may_undo": kept.may_undo,
        "rolls": bout.rolls,
        "over": outcome is not None,
        "winner": outcome.winner if outcome else None,
        "screen": _plain(bout.screen()),
        "log": [line._asdict() for line in log],
        "news": bout.position.news,
        "summaries": {rule: bout.rules.entries[rule].rule.summary for rule in sorted(patched)},
    }


def _plain(part: Any) -> Any:
    """Each part of a screen is an object, whose `kind` is the name of its class."""
    if hasattr(part, "_asdict"):
        fields: Mapping[str, Any] = part._asdict()
        return {"kind": type(part).__name__} | {name: _plain(value) for name, value in fields.items()}
    return [_plain(each) for each in part] if isinstance(part, Sequence) and not isinstance(part, str) else part
