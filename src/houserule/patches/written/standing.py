"""Rules that hold all the time, as value hooks."""

from collections.abc import Callable, Sequence
from typing import Any

from houserule.engine.glossary import Glossary, Occasion
from houserule.patches.written.shaping import Shaper
from houserule.patches.written.wording import Battle, Check, Frame

Hook = Callable[..., Any]


def value_hooks(glossary: Glossary, shapers: Sequence[tuple[Shaper, Check | None]]) -> dict[str, Hook]:
    """One for each hook that the effects use, which applies those whose conditions hold."""
    links: dict[str, list[tuple[Callable[[Any], Any], Check | None, bool]]] = {}
    for shaper, check in shapers:
        for name, reshape in shaper.hooks.items():
            links.setdefault(name, []).append((reshape, check, shaper.is_against))
    return {name: _hook(glossary, name, own) for name, own in links.items()}


def _hook(glossary: Glossary, name: str, links: list[tuple[Callable[[Any], Any], Check | None, bool]]) -> Hook:
    occasion_of = glossary.occasion

    def hook(game: Battle, subject: Any, usual: Any) -> Any:
        occasion = None
        for reshape, check, is_against in links:
            if check:
                # To permit what is already permitted does nothing, and that is quicker to see than a condition.
                if type(usual) is bool and reshape(usual) is usual:
                    continue
                occasion = occasion or (subject if type(subject) is Occasion else occasion_of(game, subject, name))
                if not check(game, occasion.for_target() if is_against else occasion):
                    continue
            usual = reshape(usual)
        return usual

    return hook


def circumstances_hook(frame: Frame, fleeting: dict[str, tuple[Check, bool]]) -> Hook:
    """Tells bots which of a rule's fleeting conditions now hold of a unit."""
    glossary = frame.glossary

    def circumstances(game: Battle, unit: int, usual: frozenset[str]) -> frozenset[str]:
        occasion, held = Occasion(unit, unit), []
        for text, (check, is_of_weapon) in fleeting.items():
            if not is_of_weapon:
                if check(game, occasion):
                    held.append(text)
                continue
            for occasion.weapon in glossary.weapons(game, unit):
                if check(game, occasion):
                    held.append(f"{text}: {occasion.weapon.name}")
        return usual.union(held) if held else usual

    return circumstances
