"""A user's switches, from and to the words of a command line."""

from collections.abc import Iterable, Mapping

from houserule.engine.errors import HouseruleError
from houserule.engine.rulebook import Switches
from houserule.engine.rules import Setting


def read_switches(on: Iterable[str], off: Iterable[str], settings: Iterable[str] | Mapping[str, Setting]) -> Switches:
    """Each setting is `ID.name=value`, or a key `ID.name` with its value."""
    if isinstance(settings, Mapping):
        settings = [f"{key}={value}" for key, value in settings.items()]
    return Switches(tuple(on), tuple(off), tuple(map(_read_setting, settings)))


def _read_setting(typed: str) -> tuple[str, str, Setting]:
    key, _, value = typed.partition("=")
    rule, _, name = key.rpartition(".")
    if not (rule.strip() and name.strip() and value.strip()):
        raise HouseruleError(
            f"{typed[:100]!r} should read ID.name=value. `houserule rules RULES` lists the ids and their settings.",
            place="--set",
        )
    return rule.strip(), name.strip(), value.strip()


def switch_words(switches: Switches) -> list[str]:
    """The arguments that ask for these switches."""
    return [
        *(word for rule in switches.on for word in ("--with", rule)),
        *(word for rule in switches.off for word in ("--without", rule)),
        *(word for rule, name, value in switches.settings for word in ("--set", f"{rule}.{name}={value}")),
    ]
