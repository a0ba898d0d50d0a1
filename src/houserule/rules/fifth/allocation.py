"""Sharing wounds out among a unit's models."""

from collections import Counter
from typing import NamedTuple

from houserule.engine.decisions import Assign, Step
from houserule.rules.fifth import qualities as q
from houserule.rules.fifth.hooks import Battle
from houserule.rules.fifth.state import Model
from houserule.rules.fifth.subjects import Situation


class Wounds(NamedTuple):
    """Identical wounds (or hits on a vehicle) from one strike, and the group that they are on."""

    strike: int
    telling: bool
    number: int
    group: int = 0


def allocate(
    game: Battle, situation: Situation, groups: list[list[Model]], wounds: tuple[Wounds, ...], harm: list[int]
) -> Step[tuple[Wounds, ...]]:
    """The owner gives every model a wound before any gets another. By default the worst go to the cheapest group."""
    kinds: list[int] = []
    weapons: list[str] = []
    for kind in sorted(range(len(wounds)), key=harm.__getitem__, reverse=True):
        kinds += [kind] * wounds[kind].number
        weapons += [situation.strikes[wounds[kind].strike].weapon.name] * wounds[kind].number
    slots: list[int] = []
    names: list[str] = []
    for group in sorted(range(len(groups)), key=list(map(_dearness, groups)).__getitem__):
        slots += [group] * len(groups[group])
        names += [groups[group][0].profile.name] * len(groups[group])
    each, spare = divmod(len(kinds), len(slots))
    usual = sorted([*range(len(slots))] * each + [*range(spare)])

    def objection(answer: list[int]) -> str | None:
        if answer == usual:
            return None
        counts = Counter(answer)
        uneven = any(not each <= counts[slot] <= each + 1 for slot in range(len(slots)))
        return "every model must be given a wound before any is given another." if uneven else None

    target = situation.target
    answer = yield from Assign(
        "wound-allocation",
        target.side,
        "allocate",
        weapons,
        names,
        usual,
        objection,
        unit=target.id,
        routine=True,
    )
    game.note("wound-allocation")
    shares: dict[tuple[int, int], int] = {}
    for kind, slot in zip(kinds, answer, strict=True):
        key = slots[slot], kind
        shares[key] = shares.get(key, 0) + 1
    return tuple([Wounds(*wounds[kind][:2], number, group) for (group, kind), number in sorted(shares.items())])


def _dearness(group: list[Model]) -> tuple[bool, int, int, int]:
    """Lists price units and not models, so the commonest model is taken to be the cheapest."""
    model = group[0]
    damaged = len(model.lost_guns) + len(model.statuses)
    return (
        q.CHARACTER in model.profile.qualities,
        -model.unit.profile.models.count(model.profile),
        -len(group),
        -damaged,
    )


def take_wound(survivors: list[int], wounds_lost: int) -> None:
    """Takes one unsaved wound off a group, whose models' wounds are listed from the least.

    It kills the healthiest model that it can kill, so instant death falls on the unwounded. Failing that it goes to
    the most hurt, so whole models are lost first. Nothing spills to the next model.
    """
    if not survivors:
        return
    if survivors[0] > wounds_lost:
        survivors[0] -= wounds_lost
    elif wounds_lost == 1:
        del survivors[0]
    else:
        survivors.remove(max(wounds for wounds in survivors if wounds <= wounds_lost))
