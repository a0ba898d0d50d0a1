"""Writing an army to a file that its owner can correct."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

import tomlkit

from houserule.armies.own_rules import own_rules, without_rules
from houserule.armies.sheets.columns import Layout
from houserule.armies.sheets.grids import write_csv
from houserule.armies.sheets.writing import tabulate
from houserule.engine.army import Army
from houserule.engine.errors import HouseruleError

Reader = Callable[[str], Army[Any]]

ENDINGS = (".toml", ".csv", ".xlsx")
_DERIVED = ("base", "height", "brackets")
_WIDTH = 110
_PREAMBLE = (
    "An army for houserule. Correct it in any text editor, and check it with `houserule army`.",
    "Games ignore whatever stands under `unmodelled`. `notices` are only shown, and may be deleted.",
)


def save_army(army: Army[Any], path: Path, layout: Layout | None, source: Path, read: Reader) -> None:
    """The file is read back before it takes the place of any that is there. With no `layout` it must be TOML."""
    target = _target(path, layout)
    if not army.units:
        raise HouseruleError("the army has no units, so there is nothing to save.", file=str(source))
    if os.path.exists(target) and os.path.exists(source) and target.samefile(source):
        raise HouseruleError("this is the file that the army is read from. Save it under another name.", file=str(path))

    def check(draft: Path) -> None:
        try:
            saved = read(str(draft))
        except HouseruleError as error:
            cause = f"{error.place}: {error.cause}"
        else:
            changed = [a.name for a, b in zip(army.units, saved.units, strict=False) if a.describe() != b.describe()]
            if not changed and _outline(saved) == _outline(army):
                return
            cause = f"{changed[0] if changed else 'a name or a note'} would be read differently."
        advice = "" if path.suffix.casefold() == ".toml" else " Save it as .toml."
        raise HouseruleError(f"not written, since it would not load as the same army ({cause}){advice}", file=str(path))

    _write(path, target, _content(army.document, path, layout), check)


def write_template(example: Path, path: Path, layout: Layout | None, read: Reader) -> None:
    target = _target(path, layout)
    if os.path.exists(target):
        raise HouseruleError("this file exists, and a template would replace it. Choose another name.", file=str(path))
    if path.suffix.casefold() == ".toml":
        _write(path, target, example.read_bytes())
        return
    document = deepcopy(read(str(example)).document)
    for model in (model for unit in document["unit"] for model in unit["model"]):
        # Left empty, these follow whatever the owner makes of the row.
        for key in _DERIVED:
            model.pop(key, None)
    _write(path, target, _content(document, path, layout))


def _outline(army: Army[Any]) -> object:
    return army.name, [(unit.name, unit.points, unit.weapon_counts) for unit in army.units], set(army.unmodelled)


def _target(path: Path, layout: Layout | None) -> Path:
    if layout is None and path.suffix.casefold() != ".toml":
        raise HouseruleError("the name must end in .toml: this game's armies are not spreadsheets.", file=str(path))
    if path.suffix.casefold() not in ENDINGS:
        raise HouseruleError("the name must end in .toml, .csv or .xlsx.", file=str(path))
    target = Path(os.path.realpath(os.path.expanduser(path)))
    if os.path.exists(target) and not os.path.isfile(target):
        raise HouseruleError("cannot be written (it is a folder, or otherwise no ordinary file).", file=str(path))
    return target


def _write(path: Path, target: Path, content: bytes, check: Callable[[Path], None] | None = None) -> None:
    draft = target.with_name(f".houserule-{os.getpid()}{path.suffix}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(content)
        if check:
            check(draft)
        draft.replace(target)
    except OSError as error:
        raise HouseruleError(f"cannot be written ({error.strerror}).", file=str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _content(document: Mapping[str, Any], path: Path, layout: Layout | None) -> bytes:
    if layout is None:
        return f"# {_PREAMBLE[0]}\n{tomlkit.dumps(document)}".encode()
    if path.suffix.casefold() == ".toml":
        rules = own_rules(document)
        return (_toml(without_rules(document), rules.get("statuses")) + _sections(rules)).encode()
    if own_rules(document):
        raise HouseruleError("a spreadsheet cannot hold this army's own rules. Save it as .toml.", file=str(path))
    if path.suffix.casefold() == ".csv":
        return write_csv(tabulate(document, layout))
    from houserule.armies.sheets.workbooks import write_workbook

    return write_workbook(tabulate(document, layout))


def _sections(rules: Mapping[str, Any]) -> str:
    """Each must have a heading, or it would be read as part of the last unit."""
    lines = []
    for key, value in rules.items():
        is_list = isinstance(value, list) or key in ("rule", "change")
        for table in () if key == "statuses" else value if isinstance(value, list) else [value]:
            lines += ["", f"[[{key}]]" if is_list else f"[{key}]"]
            lines += [f"{tomlkit.key(name).as_string()} = {_inline(each)}" for name, each in table.items()]
    return "\n".join([*lines, ""]) if lines else ""


def _inline(value: Any) -> str:
    if isinstance(value, Mapping):
        return (
            "{ " + ", ".join(f"{tomlkit.key(key).as_string()} = {_inline(each)}" for key, each in value.items()) + " }"
        )
    return f"[{', '.join(map(_inline, value))}]" if isinstance(value, list) else tomlkit.item(value).as_string()


def _toml(document: Mapping[str, Any], statuses: object) -> str:
    """A weapon to a line, as on a datasheet, and each model indented under its unit."""
    heading = {**document, "statuses": statuses} if statuses else document
    lines = [*(f"# {line}" for line in _PREAMBLE), *_pairs(heading, "weapons", "unit"), "", "[weapons]"]
    for name, weapon in document.get("weapons", {}).items():
        stats = ", ".join(f"{key} = {_value(value)}" for key, value in weapon.items())
        lines.append(f"{_value(name)} = {{ {stats} }}")
    for unit in document["unit"]:
        lines += ["", "[[unit]]", *_pairs(unit, "model")]
        for model in unit["model"]:
            lines += ["", *(f"    {line}" for line in ("[[unit.model]]", *_pairs(model)))]
    return "\n".join([*lines, ""])


def _pairs(section: Mapping[str, Any], *sections: str) -> list[str]:
    lines = []
    for key, value in section.items():
        if key in sections:
            continue
        line = f"{key} = {_value(value)}"
        if isinstance(value, list) and len(line) > _WIDTH:
            lines += [f"{key} = [", *(f"    {_value(item)}," for item in value), "]"]
        else:
            lines.append(line)
    return lines


def _value(value: Any) -> str:
    whole = isinstance(value, float) and value.is_integer()
    digits = isinstance(value, str) and value.isascii() and value.isdigit() and value == str(int(value[:9]))
    return tomlkit.item(int(value) if whole or digits else value).as_string()
