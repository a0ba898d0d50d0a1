"""The kinds of argument that the public functions share."""

from collections.abc import Iterable, Mapping
from os import PathLike, fspath

from houserule.engine.rulebook import Switches
from houserule.engine.rules import Setting
from houserule.patches import read_switches
from houserule.policies.parcels import Parcel, pack
from houserule.policies.snapshots import Policy

File = str | PathLike[str]
"""A name or a path."""
Several = File | Iterable[File]
"""One name or path, or any number of them."""
Settings = str | Iterable[str] | Mapping[str, Setting]
"""As `["ID.name=value"]` or `{"ID.name": value}`."""
Bot = File | Policy
"""A bot's name, a file of weights, or a user's policy: its file, or the function itself."""
Bots = Bot | Iterable[Bot]


def words(given: Several) -> tuple[str, ...]:
    return (fspath(given),) if isinstance(given, str | PathLike) else tuple(fspath(each) for each in given)


def word(given: File | None) -> str | None:
    return None if given is None else fspath(given)


def bots_of(given: Bots) -> tuple[tuple[str, ...], tuple[Parcel, ...]]:
    """Their names, and those of them that are policies."""
    if isinstance(given, str | PathLike) or callable(given) or not isinstance(given, Iterable):
        return pack([given])
    return pack(list(given) or ["standard"])


def switches_of(with_rules: Several, without_rules: Several, settings: Settings) -> Switches:
    return read_switches(words(with_rules), words(without_rules), [settings] if isinstance(settings, str) else settings)
