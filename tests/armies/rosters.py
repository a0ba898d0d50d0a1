"""Small rosters of invented units, built as New Recruit's JSON and written in any format."""

import io
import json
import zipfile
from xml.etree.ElementTree import Element, SubElement, tostring

NINTH = "Warhammer 40,000 9th Edition"
SEVENTH = "Warhammer 40,000 7th Edition"
_SINGULAR = {"categories": "category"}


def profile(kind, name, columns):
    return {
        "name": name,
        "typeName": kind,
        "characteristics": [{"name": key} | ({"$text": value} if value else {}) for key, value in columns.items()],
    }


def stats(name, line='6" 3+ 3+ 4 4 2 2 7 3+'):
    return profile(
        "Unit", name, dict(zip(["M", "WS", "BS", "S", "T", "W", "A", "Ld", "Save"], line.split(), strict=True))
    )


def weapon(name, line='24"|Rapid Fire 1|4|0|1', abilities="-"):
    columns = dict(zip(["Range", "Type", "S", "AP", "D"], line.split("|"), strict=True))
    return profile("Weapon", name, columns | {"Abilities": abilities})


def ability(name, text):
    return profile("Abilities", name, {"Description": text})


def selection(kind, name, *content, number=1, points=0, power=0, categories=()):
    """`content` is its profiles and the selections in it."""
    return {
        "name": name,
        "type": kind,
        "number": number,
        "profiles": [each for each in content if "typeName" in each],
        "selections": [each for each in content if "typeName" not in each],
        "costs": [{"name": " PL", "value": power}, {"name": "pts", "value": points}, {"name": "CP", "value": -1}],
        "categories": [{"name": each, "primary": False} for each in categories],
    }


def unit(name, *content, **more):
    return selection("unit", name, *content, **more)


def model(name, *content, **more):
    return selection("model", name, *content, **more)


def upgrade(name, *content, **more):
    return selection("upgrade", name, *content, **more)


def gun(name, line='24"|Rapid Fire 1|4|0|1', abilities="-", **more):
    return upgrade(name, weapon(name, line, abilities), **more)


def troopers(name, number, *content, **more):
    return model(name, stats(name), *content, number=number, **more)


def roster(*selections, game=NINTH, **force):
    return {"name": "Marsh Watch", "gameSystemName": game, "forces": [{"selections": list(selections)} | force]}


def as_json(tree):
    return json.dumps({"roster": tree}, indent=1, ensure_ascii=False).encode()


def as_xml(tree):
    root = _element("roster", tree)
    root.set("xmlns", "http://www.battlescribe.net/schema/rosterSchema")
    return tostring(root, "utf-8", xml_declaration=True)


def zipped(content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Another name.ros", content)
    return packed.getvalue()


def _element(tag, section):
    element = Element(tag)
    for key, value in section.items():
        if isinstance(value, list):
            SubElement(element, key).extend(_element(_SINGULAR.get(key, key[:-1]), each) for each in value)
        elif key == "$text":
            element.text = value
        elif key == "description":
            SubElement(element, key).text = value
        else:
            element.set(key, str(value).lower() if isinstance(value, bool) else str(value))
    return element


def read_ninth(folder, *selections, **force):
    from houserule.rules.ninth.lists import read_army

    (folder / "army.ros").write_bytes(as_xml(roster(*selections, **force)))
    return read_army(str(folder / "army.ros"), ())


def notes(army):
    return [each.what for each in army.unmodelled]
