"""Changing the numbers of a profile, within what a game can play."""

from dataclasses import is_dataclass, replace
from operator import attrgetter
from typing import Any

from houserule.engine.glossary import Alter, Change, Stat


def whole(least: int, most: int) -> Alter:
    return lambda usual, change: max(least, min(most, change(int(usual))))


def inches(least: float = 0.0, most: float = 120.0) -> Alter:
    return lambda usual, change: max(least, min(most, change(float(usual))))


def of_field(path: str, alter: Alter) -> Alter:
    """Alters one field of a frozen dataclass or a named tuple, such as "stats.move". Unchanged, it is the same one."""
    name, _, inner = path.partition(".")
    alter_part = of_field(inner, alter) if inner else alter

    def write(profile: Any, change: Change) -> Any:
        old = getattr(profile, name)
        if (new := alter_part(old, change)) == old:
            return profile
        return replace(profile, **{name: new}) if is_dataclass(type(profile)) else profile._replace(**{name: new})

    return write


def stat(meaning: str, path: str, alter: Alter, *also: str) -> Stat:
    return Stat(meaning, attrgetter(path), of_field(path, alter), also)


def only_of_guns(stat: Stat) -> Stat:
    """The same stat of a weapon, which no change gives to a melee weapon."""
    return stat._replace(write=lambda weapon, change: weapon if weapon.type == "melee" else stat.write(weapon, change))


def only_forbidding(usual: bool, change: Change) -> bool:
    """For a hook whose other bars a permission must leave standing."""
    return usual and bool(change(usual))
