"""New Recruit's JSON, turned into the tree that the same roster has as XML."""

import json
from xml.etree.ElementTree import Element, SubElement

from houserule.armies.containers import MOST_DEPTH, MOST_ELEMENTS
from houserule.engine.errors import HouseruleError

_TOO_DEEP = f"its brackets are nested over the limit of {MOST_DEPTH} deep."
_TAGS = {
    "forces": "force",
    "selections": "selection",
    "profiles": "profile",
    "characteristics": "characteristic",
    "rules": "rule",
    "costs": "cost",
    "categories": "category",
}


def parse_json(text: str, file: str) -> Element:
    if text.count("{") + text.count("[") > MOST_ELEMENTS:
        raise HouseruleError(f"it is over the limit of {MOST_ELEMENTS:,} elements.", file=file)
    try:
        data = json.loads(text, strict=False, parse_int=str, parse_float=str)
    except RecursionError:
        raise HouseruleError(_TOO_DEEP, file=file) from None
    except json.JSONDecodeError as error:
        cause = f"this is not a whole JSON file ({error.msg.removesuffix(' at')}). Export it again."
        raise HouseruleError(cause, file=file, place=f"line {error.lineno}") from None
    section = data.get("roster", data) if isinstance(data, dict) else None
    if not isinstance(section, dict) or not section.keys() & {"gameSystemName", "forces"}:
        raise HouseruleError("this JSON is not a roster. In New Recruit, choose Export and then JSON.", file=file)
    root = Element("roster")
    _fill(root, section, 1, file)
    return root


def _fill(element: Element, section: dict[str, object], depth: int, file: str) -> None:
    if depth > MOST_DEPTH:
        raise HouseruleError(_TOO_DEEP, file=file)
    for key, value in section.items():
        if value is None:
            continue
        if key in _TAGS:
            if not isinstance(value, list) or not all(isinstance(each, dict) for each in value):
                place = f"{element.tag} {str(section.get('name', ''))[:60]!r}"
                raise HouseruleError(f"`{key}` should be a list of objects. Export it again.", file=file, place=place)
            plural = SubElement(element, key)
            for each in value:
                _fill(SubElement(plural, _TAGS[key]), each, depth + 2, file)
        elif isinstance(value, bool):
            element.set(key, str(value).lower())
        elif not isinstance(value, str):
            continue
        elif key == "$text":
            element.text = value
        elif key == "description":
            SubElement(element, key).text = value
        else:
            element.set(key, value)
