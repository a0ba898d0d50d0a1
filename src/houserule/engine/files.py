"""Reading the files that users write, as people really save and type them."""

import codecs
import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_args
from unicodedata import normalize

from houserule.engine.errors import HouseruleError, unknown

if TYPE_CHECKING:
    from pydantic import BaseModel
    from pydantic_core import ErrorDetails

Schema = TypeVar("Schema", bound="BaseModel")

MOST_TOML_BYTES = 1_000_000
DEEPEST = 50
MOST_DIGITS = 100
_LONGEST_MENDED = 1000
_FIRST_MENDED = 2000
_TOO_DEEP = f"brackets or dotted keys are nested too deeply: the limit is {DEEPEST}."
_TOO_LONG = f"a number has over {MOST_DIGITS} digits."

# What word processors and web pages put in place of plain characters.
_TYPESET = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e\u2033", '"')
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u00a0\u202f", " ")
    | dict.fromkeys("\u2013\u2212", "-")
    | dict.fromkeys("\u200b\ufeff", "")
)
# Putting accents in order takes time as the square of those on one letter.
_PILE_OF_MARKS = re.compile(r"[^\w\s\0-\x7f]{500}")
# tomllib's time and memory grow as the square of a key's dots.
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{DEEPEST}}}""")
_QUOTED_INCHES = re.compile(r'(=\s*"[\d. x-]+)""(?=\s*(?:[,}#]|$))')
_BARE_LINE = re.compile(r"""(\s*[\w-]+\s*=\s*)([^\s"'\[{#][^#={}\[\]]*)((?:#.*)?)""")
# Strings and comments match too, so that what is inside them is passed over.
_BARE_VALUE = re.compile(r"""(=\s*)([^\s"'\[{#,}][^,}#"=\]]*"?\s*)(?=[,}#]|$)|"[^"]*"|'[^']*'|#.*""")
_HEADER = re.compile(r"\s*\[\[?\s*([\w.-]+)\s*\]\]?\s*(?:#|$)")
_SIGNED = re.compile(r"((?:^|[{,])\s*[\w-]+\s*=\s*)(\+\d+(?:\.\d+)?)(?=\s*(?:[,}#]|$))")
# In `"within 6" of an enemy"` and `"range > 24""`, a quote after a digit that is not where a value could end.
_INCH_MARK = re.compile(r'(?<=\d)"(?!\s*(?:[,\]}#=]|$))')
_WINDOWS_PATH = re.compile(r'"((?:[A-Za-z]:|\.\.?)?[^"\\=]*\\[^"=]*\.[A-Za-z]{3,4})"')


def read_bytes(path: str | Path, most: int) -> bytes:
    """A file's content, refused without reading it all if it is over `most` bytes."""
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(most + 1)
    except FileNotFoundError:
        raise HouseruleError("no such file.", file=str(path)) from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise HouseruleError(f"cannot be read ({reason}).", file=str(path)) from None
    if len(content) > most:
        raise HouseruleError(f"the file is over the limit of {most / 1e6:g} MB.", file=str(path))
    return content


def decode(content: bytes, file: str) -> str:
    """Text from UTF-8, UTF-16 or Windows' Western encoding, with plain line ends."""
    encodings = (
        ["utf-16"] if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else ["utf-8-sig", "cp1252"]
    )
    for encoding in encodings:
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text and (text.isascii() or not _PILE_OF_MARKS.search(text)):
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise HouseruleError("this is not a text file. Save it as plain text (UTF-8).", file=file)


def read_json(content: bytes, file: str, what: str) -> Any:
    """`what` is the kind of file that was expected. One that was sent as a message in a chat may have its fence."""
    try:
        return json.loads(decode(content, file).strip().strip("`").removeprefix("json"))
    except (ValueError, RecursionError) as error:
        where = f" (at line {error.lineno}, letter {error.colno})" if isinstance(error, json.JSONDecodeError) else ""
        raise HouseruleError(f"this is not {what}, or it is cut short or damaged{where}.", file=file) from None


def read_toml(path: str | Path) -> dict[str, Any]:
    """A TOML file. Curly quotes, bare values such as `3+` and backslashes in paths are mended where they break it."""
    return parse_toml(decode(read_bytes(path, MOST_TOML_BYTES), str(path)), str(path))


def parse_toml(text: str, file: str) -> dict[str, Any]:
    """As `read_toml`, for a file that has been read."""
    return _read_mending(text, file)[1]


def mended_toml(text: str, file: str) -> str:
    """Text that any reader of TOML takes as `parse_toml` takes this."""
    return "\n".join(_read_mending(text, file)[0])


def _read_mending(text: str, file: str) -> tuple[list[str], dict[str, Any]]:
    if _LONG_KEY.search(text):
        raise HouseruleError(_TOO_DEEP, file=file)
    lines = list(map(_with_plain_paths, _keeping_signs(normalize("NFC", text).split("\n"))))
    # Mending is slow, so it goes a stretch at a time, and stops at a line that is past mending.
    mended = 0
    while True:
        try:
            return lines, _parse(lines, file)
        except HouseruleError as error:
            if mended >= min(len(lines), int(error.place.removeprefix("line ") or len(lines))):
                raise
        start, mended = mended, max(_FIRST_MENDED, 4 * mended)
        lines[start:mended] = map(_mend, lines[start:mended])


def _keeping_signs(lines: list[str]) -> Iterator[str]:
    """TOML reads `shots = +1` as 1. In a change to a stat, the sign is the point."""
    is_change = False
    for line in lines:
        if header := _HEADER.match(line):
            is_change = header[1].casefold() in ("change", "changes")
        yield _SIGNED.sub(r'\1"\2"', line) if is_change or line.lstrip().casefold().startswith("change") else line


def _with_plain_paths(line: str) -> str:
    """TOML would read the `\\t` of `"armies\\tanks.toml"` as a tab."""
    if "\\" not in line or len(line) > _LONGEST_MENDED:
        return line
    return _WINDOWS_PATH.sub(
        lambda path: path[0] if "\\\\" in path[0] or "\\u" in path[0] else path[0].replace("\\", "/"), line
    )


def _parse(lines: list[str], file: str) -> dict[str, Any]:
    try:
        document = tomllib.loads("\n".join(lines))
    except RecursionError:
        raise HouseruleError(_TOO_DEEP, file=file) from None
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"(.*) \(at line (\d+), column \d+\)", str(error))
        if not found:
            raise HouseruleError(f"this is not valid TOML: {error}.", file=file) from None
        cause = (
            f"{found[1]} in `{lines[int(found[2]) - 1].strip()[:120]}`. "
            'A line reads `key = 4` or `key = "words"`, and each key stands once in its section.'
        )
        raise HouseruleError(cause, file=file, place=f"line {found[2]}") from None
    except ValueError:  # Python's own limit on digits.
        raise HouseruleError(_TOO_LONG, file=file) from None
    _check_values(document, file)
    return document


def _check_values(document: dict[str, Any], file: str) -> None:
    """What passes this can be walked, printed and turned into a float by any reader."""
    level: list[Any] = [document]
    for _ in range(DEEPEST):
        if any(isinstance(value, int) and abs(value) >= 10**MOST_DIGITS for value in level):
            raise HouseruleError(_TOO_LONG, file=file)
        holders = [each.values() if isinstance(each, dict) else each for each in level if isinstance(each, dict | list)]
        if not (level := [value for holder in holders for value in holder]):
            return
    raise HouseruleError(_TOO_DEEP, file=file)


def _is_toml(line: str) -> bool:
    try:
        tomllib.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def _mend(line: str) -> str:
    # The fence around an example that was pasted from a manual or a forum.
    if line.startswith("```"):
        return ""
    # A line of a list that runs over several is whole only within brackets.
    if len(line) > _LONGEST_MENDED or _is_toml(line) or _is_toml(f"list = [\n{line}\n]"):
        return line
    line = _QUOTED_INCHES.sub(r'\1"', line.translate(_TYPESET))
    if _is_toml(unmarked := _INCH_MARK.sub("", line)) or _is_toml(f"list = [\n{unmarked}\n]"):
        line = unmarked
    line = _WINDOWS_PATH.sub(lambda path: path[0].replace("\\", "/"), line)
    if whole := _BARE_LINE.fullmatch(line):
        return whole[1] + _value(whole[2]) + whole[3]
    return _BARE_VALUE.sub(lambda found: found[1] + _value(found[2]) if found[1] else found[0], line)


def _value(bare: str) -> str:
    """What was typed without quotes, as a number or a truth where it is one, and otherwise as text."""
    text = re.sub(r'(?<=\d)"', "", bare.strip())
    if text.casefold() in ("true", "false"):
        return text.casefold()
    return text if '"' in text or _is_toml(f"key = {text}") else '"{}"'.format(text.replace("\\", "/"))


def validate(schema: type[Schema], data: object, *, file: str = "") -> Schema:
    """`data` checked against a pydantic model. The error names the place and, for a misspelling, the nearest word."""
    from pydantic import ValidationError

    try:
        return schema.model_validate(data)
    except ValidationError as failure:
        # A misspelt key is also a missing one, and the misspelling is the cause.
        first = min(failure.errors(), key=lambda error: error["type"] != "extra_forbidden")
        raise _explain(first, schema, data, file) from None


def _explain(error: "ErrorDetails", schema: "type[BaseModel]", data: object, file: str) -> HouseruleError:
    path = error["loc"]
    if error["type"] == "extra_forbidden":
        keys = [field.alias or name for model in _models_at(schema, path[:-1]) for name, field in _fields(model)]
        return unknown("key", str(path[-1]), keys, file=file, place=_place(data, path[:-1]))
    if error["type"] == "missing":
        return HouseruleError(f"`{path[-1]}` is missing.", file=file, place=_place(data, path[:-1]))
    place = _place(data, path)
    if error["type"] == "literal_error":
        words = re.findall(r"'([^']*)'", error["ctx"]["expected"])
        return unknown("value", str(error["input"]), words, file=file, place=place)
    if error["type"] == "value_error":
        return HouseruleError(str(error["ctx"]["error"]), file=file, place=place)
    return HouseruleError(f"{error['msg']}, not {str(error['input'])[:60]!r}.", file=file, place=place)


def _fields(model: "type[BaseModel]") -> list[tuple[str, Any]]:
    return list(model.model_fields.items())


def _models_at(schema: "type[BaseModel]", path: Sequence[int | str]) -> "list[type[BaseModel]]":
    models = [schema]
    for key in path:
        inner = [
            nested
            for model in models
            for name, field in _fields(model)
            if key in (name, field.alias)
            for nested in _models_in(field.annotation)
        ]
        models = inner or models
    return models


def _models_in(annotation: Any) -> "Iterator[type[BaseModel]]":
    if hasattr(annotation, "model_fields"):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


def _place(data: object, path: Sequence[int | str]) -> str:
    """A path such as `unit "Scouts" > model 2 > WS`, which names a list's entries as their writer did."""
    steps: list[str] = []
    for key in path:
        if isinstance(key, int) and isinstance(data, list) and key < len(data) and steps:
            data = data[key]
            name = data.get("name") if isinstance(data, dict) else None
            steps[-1] += f' "{name[:60]}"' if isinstance(name, str) else f" {key + 1}"
        elif isinstance(key, int) and isinstance(data, dict) and steps:
            # One section, written where a list of them may stand.
            steps[-1] += f' "{data["name"][:60]}"' if isinstance(data.get("name"), str) else ""
        elif isinstance(data, dict):
            data = data.get(key, next((value for held, value in data.items() if _alike(held, key)), None))
            steps.append(str(key))
    return " > ".join(steps)


def _alike(written: object, key: object) -> bool:
    return str(written).casefold().removesuffix("s") == str(key).casefold().removesuffix("s")
