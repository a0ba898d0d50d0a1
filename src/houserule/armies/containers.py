"""Opening BattleScribe's XML files, zipped or not, within limits that a hostile file cannot get round."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from houserule.engine.errors import HouseruleError
from houserule.engine.files import decode, read_bytes

MOST_XML_BYTES = 20_000_000
"""For the file, and again for what it unzips to."""
MOST_ELEMENTS = 300_000
MOST_DEPTH = 100


def read_xml(path: Path) -> Element:
    """The root of a file's tree, with the namespaces taken off its tags."""
    root, *_ = parse_xml(read_text(path), str(path))
    return root


def read_root(path: Path) -> Element:
    """The root's tag and attributes, without parsing the rest."""
    return next(parse_xml(read_text(path), str(path)))


def read_text(path: Path) -> str:
    """A file's text, or that of the one file zipped in it."""
    content = read_bytes(path, MOST_XML_BYTES)
    # By content, since a file called .catz is not always zipped.
    return decode(_unzip(content, str(path)) if content.startswith(b"PK") else content, str(path))


def parse_xml(text: str, file: str) -> Iterator[Element]:
    """Each element as it opens. The first is the root, which is whole once the last has been taken."""
    # Editors change the encoding and leave the declaration as it was.
    text = re.sub(r"^\s*<\?xml[^>]*\?>", "", text)
    depth = count = 0
    try:
        for event, element in iterparse(io.StringIO(text), ("start", "end"), forbid_dtd=True):
            if event == "end":
                depth -= 1
                continue
            depth += 1
            count += 1
            if depth > MOST_DEPTH:
                raise HouseruleError(f"its elements are nested over the limit of {MOST_DEPTH} deep.", file=file)
            if count > MOST_ELEMENTS:
                raise HouseruleError(f"it is over the limit of {MOST_ELEMENTS:,} elements.", file=file)
            element.tag = element.tag.rpartition("}")[2]
            yield element
    except DefusedXmlException:
        cause = "it declares a document type or entities, which BattleScribe's files never do. Is it a web page?"
        raise HouseruleError(cause, file=file) from None
    except ParseError as error:
        cause = f"this is not a whole XML file ({str(error).partition(':')[0]}). Download it again."
        raise HouseruleError(cause, file=file, place=f"line {error.position[0]}") from None


def _unzip(content: bytes, file: str) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [
                member
                for member in archive.infolist()
                if not member.is_dir() and not member.filename.rpartition("/")[2].startswith(".")
            ]
            if len(members) != 1:
                raise HouseruleError(f"this zip holds {len(members)} files, not one. Unzip it first.", file=file)
            # The other methods unpack a whole block at once, however little is asked for.
            if members[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise HouseruleError("this zip is packed in an unusual way. Unzip it first.", file=file)
            with archive.open(members[0]) as inner:
                unzipped = inner.read(MOST_XML_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, IndexError):
        raise HouseruleError("this zip is damaged or has a password. Download it again.", file=file) from None
    if len(unzipped) > MOST_XML_BYTES:
        raise HouseruleError(f"it unzips to over the limit of {MOST_XML_BYTES / 1e6:g} MB.", file=file)
    return unzipped
