"""Spoiling a file with its format in mind, so that most copies get past the parser."""

import codecs
import csv
import io
import json
import re
import sqlite3
import tomllib
import zipfile
from collections.abc import Callable
from contextlib import closing, suppress
from copy import deepcopy
from datetime import date, time
from random import Random
from typing import Any
from xml.etree import ElementTree

from benchmarks.fuzz.oddities import NUMBERS, TEXTS, Stock, spoil_text, spoil_tree
from houserule.engine import saves


def spoil(name: str, content: bytes, stock: Stock, random: Random) -> bytes:
    """The kind of file goes by the ending of its name. Words for a command line end in .txt."""
    ending = name.rpartition(".")[2]
    if ending != "txt" and random.random() < 0.06:
        return _bytes(content, random)
    if ending in ("toml", "json", "csv", "ros", "cat") and random.random() < 0.15:
        lines = content.decode().split("\n")
        at = random.randrange(len(lines))
        lines[at] = spoil_text(lines[at], stock, random)
        return _encoded("\n".join(lines))
    return _BY_ENDING[ending](content, stock, random)


def take_stock(name: str, content: bytes, stock: Stock) -> None:
    ending = name.rpartition(".")[2]
    if ending in ("toml", "json"):
        stock.add((tomllib if ending == "toml" else json).loads(content.decode()))
    elif ending == "txt":
        stock.add([content.decode(), *content.decode().split()])
    elif ending == "csv":
        stock.add([cell for row in _rows(content) for cell in row if cell])
    elif ending in ("ros", "cat", "gst"):
        for element in ElementTree.fromstring(content).iter():
            stock.add(element.attrib | {"": element.text or ""})


def _times(random: Random) -> range:
    return range(random.choice([1, 1, 1, 2, 3]))


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _bytes(content: bytes, random: Random) -> bytes:
    at, noise = random.randrange(len(content)), random.randbytes(random.choice([1, 1, 4, 40]))
    flipped = content[:at] + noise + content[at + len(noise) :]
    wide = codecs.BOM_UTF16_LE + content.decode("latin-1").encode("utf-16-le")
    return random.choice([b"", content[:at], content[at:], content * 2, wide, wide[:-1], flipped, flipped, flipped])


def _typed(content: bytes, stock: Stock, random: Random) -> bytes:
    text = content.decode()
    for _ in _times(random):
        # A spoilt name is refused at once, so most of the harm goes to the values.
        values = [found.span() for found in re.finditer(r"(?<==)[^\s=]+", text)]
        start, end = random.choice(values) if values and random.random() < 0.7 else (0, len(text))
        text = text[:start] + spoil_text(text[start:end], stock, random) + text[end:]
    return _encoded(text)


def _toml(content: bytes, stock: Stock, random: Random) -> bytes:
    tree = tomllib.loads(content.decode())
    for _ in _times(random):
        spoil_tree(tree, stock, random)
    lines, sections = [], []
    for key, value in tree.items():
        if isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
            sections += [line for each in value for line in (f"[[{_key(key)}]]", *_pairs(each))]
        else:
            lines += _pairs({key: value})
    return _encoded("\n".join(lines + sections))


def _pairs(section: dict[str, Any]) -> list[str]:
    return [f"{_key(key)} = {_inline(value)}" for key, value in section.items() if value is not None]


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _inline(key)


def _inline(value: Any) -> str:
    """tomlkit takes longer to write a file than the readers do to read it."""
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list):
        return f"[{', '.join(_inline(each) for each in value if each is not None)}]"
    return str(value) if isinstance(value, float | date | time) else json.dumps(value, ensure_ascii=False)


def _json(content: bytes, stock: Stock, random: Random) -> bytes:
    tree = json.loads(content)
    is_save = tree.get("format") == saves.FORMAT
    for _ in _times(random):
        spoil_tree(tree["game"] if is_save else tree, stock, random)
    tree = json.loads(json.dumps(tree, default=str))
    if is_save:
        tree["checksum"] = saves._checksum(tree["game"])  # Or nothing but the checksum would be tested.
    return json.dumps(tree).encode()


def _rows(content: bytes) -> list[list[str]]:
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def _csv(content: bytes, stock: Stock, random: Random) -> bytes:
    rows = _rows(content)
    for _ in _times(random):
        at = random.choice([at for at, row in enumerate(rows) if row])
        row, draw = rows[at], random.random()
        column = random.choice([at for at, cell in enumerate(row) if cell or draw < 0.4] or [0])
        if draw < 0.08:
            rows[at : at + 1] = [row] * random.choice([0, 0, 2, 2, 300])
        elif draw < 0.16:
            rows.insert(random.randrange(len(rows)), rows.pop(at))
        elif draw < 0.22:
            times = random.choice([0, 2])
            rows = [each[:column] + each[column : column + 1] * times + each[column + 1 :] for each in rows]
        elif draw < 0.4:
            row[column] = "".join(random.choice(rows)[column : column + 1])
        else:
            row[column] = spoil_text(row[column], stock, random)
    text = io.StringIO()
    csv.writer(text, delimiter=random.choice(",,;\t")).writerows(rows)
    return _encoded(text.getvalue())


def _xml(content: bytes, stock: Stock, random: Random) -> bytes:
    root = ElementTree.fromstring(content)
    for _ in _times(random):
        pairs = [(parent, child) for parent in root.iter() for child in parent] or [(root, root)]
        (parent, element), draw = random.choice(pairs), random.random()
        ids = [each.attrib["id"] for each in root.iter() if "id" in each.attrib]
        if draw < 0.1:
            parent[:] = [each for each in parent if each is not element]
        elif draw < 0.18:
            parent.extend(deepcopy(element) for _ in range(random.choice([1, 1, 25])))
        elif draw < 0.26:
            element.append(deepcopy(random.choice([parent, random.choice(pairs)[1]])))
        elif draw < 0.32 and ids:
            links = ElementTree.SubElement(element, (kind := random.choice(["entryLink", "infoLink"])) + "s")
            link = ElementTree.SubElement(links, kind, targetId=random.choice([element.get("id", ""), *ids[:1], *ids]))
            ElementTree.SubElement(ElementTree.SubElement(link, "constraints"), "constraint", type="min", value="1")
        elif draw < 0.65 and (worded := [each for each in root.iter() if each.text and each.text.strip()]):
            element = random.choice(worded)
            element.text = spoil_text(element.text or "", stock, random)
        else:
            element = random.choice([each for each in root.iter() if each.attrib] or [root])
            attributes = dict(element.attrib)
            spoil_tree(attributes, stock, random)
            element.attrib = {key: str(value) for key, value in attributes.items() if key.isidentifier()}
    return _encoded(ElementTree.tostring(root, "unicode"))


def _zipped(content: bytes, stock: Stock, random: Random) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        names = old.namelist()
        chosen = random.choices(names, [20 if "sheet" in name or "Strings" in name else 1 for name in names])[0]
        for name in names:
            if name != chosen:
                new.writestr(name, old.read(name))
            elif random.random() < 0.95:
                new.writestr(name, _xml(old.read(name), stock, random))
    return packed.getvalue()


def _sqlite(content: bytes, stock: Stock, random: Random) -> bytes:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as store:
        store.deserialize(content)
        table = random.choice(["parts", "parts", "settings", "games", "games"])
        rows = store.execute(f"SELECT * FROM {table}")
        row = dict(zip([each[0] for each in rows.description], random.choice(rows.fetchall()), strict=True))
        column = "document" if table == "parts" and random.random() < 0.8 else random.choice(list(row))
        value = random.choice([None, b"", b"\xff" * 8, random.choice(TEXTS), *random.sample(NUMBERS, 3)])
        if column == "document" and row[column].startswith("{") and random.random() < 0.9:
            value = _json(row[column].encode(), stock, random).decode()
        elif isinstance(row[column], bytes) and row[column] and random.random() < 0.7:
            value = _bytes(row[column], random)
        changes = [f"DELETE FROM {table} WHERE id = :id", f"ALTER TABLE {table} DROP {column}", f"DROP TABLE {table}"]
        change = random.choice(changes + [f"UPDATE {table} SET {column} = :value WHERE id = :id"] * 30)
        with suppress(sqlite3.Error, OverflowError):  # SQLite itself refuses some.
            store.execute(change, {"id": row["id"], "value": value})
        return store.serialize()


_BY_ENDING: dict[str, Callable[[bytes, Stock, Random], bytes]] = {
    "txt": _typed,
    "toml": _toml,
    "json": _json,
    "csv": _csv,
    "sqlite": _sqlite,
    **dict.fromkeys(("ros", "cat", "gst"), _xml),
    **dict.fromkeys(("rosz", "xlsx"), _zipped),
}
