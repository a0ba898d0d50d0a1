"""A quick reference or patch notes, as Markdown or HTML. The layouts are templates/sheet.* and templates/notes.*."""

from typing import Literal

from houserule.engine.rules import Setting
from houserule.lab.patch_notes import PatchNotes
from houserule.lab.sheets import Ruling, Sheet
from houserule.report.frame import render

Format = Literal["markdown", "html"]
SUFFIXES: dict[Format, str] = {"markdown": ".md", "html": ".html"}

ORIGINS = {"author": "by the author", "base": "from the base game", "ours": "added by houserule"}
_MARKS = {"added": "New", "switched-on": "Switched on", "settings": "Changed"}


def set_out(result: Sheet | PatchNotes, format: Format) -> str:
    template = "sheet" if isinstance(result, Sheet) else "notes"
    words = {"origins": ORIGINS, "marks": _MARKS, "called": _called, "typed": _typed, "by_reason": _by_reason}
    return render(template + SUFFIXES[format], **{template: result}, **words)


def _called(rule_id: str) -> str:
    return rule_id.replace("-", " ").capitalize()


def _typed(setting: Setting | None) -> str:
    if setting is None:
        return "none"
    return (
        f"{setting:g}"
        if isinstance(setting, float)
        else str(setting).lower()
        if isinstance(setting, bool)
        else str(setting)
    )


def _by_reason(rulings: list[Ruling]) -> dict[str, list[Ruling]]:
    """Rules that are out for one reason share a line. Those that a patch or a switch put out come first."""
    groups: dict[str, list[Ruling]] = {}
    for ruling in sorted(rulings, key=lambda ruling: (ruling.change is None, ruling.change == "dormant")):
        groups.setdefault(f"dormant: {ruling.reason}" if ruling.change == "dormant" else ruling.reason, []).append(
            ruling
        )
    return groups
