"""Legal lists at random."""

from collections.abc import Callable, Sequence
from random import Random

from houserule.engine.errors import HouseruleError
from houserule.lab.lists.catalogue import ArmyList, Catalogue

WELL_SPENT = 0.95
"""The share of the limit that a list spends, if one of a few tries does."""
TRIES = 8
ROUNDS = 12


def draw_list(catalogue: Catalogue, random: Random, tastes: Sequence[float] | None = None) -> ArmyList:
    """`tastes` are how often each choice is picked beside the others. Each is above 0."""
    empty = (0,) * len(catalogue.choices)
    weights = tastes or [1.0] * len(empty)
    found, why = _first_legal(catalogue, lambda room: _filled(catalogue, empty, random, weights, room))
    if found is None:
        raise HouseruleError(
            f"no legal list was found within {catalogue.limit:,g} points: {why}", place=catalogue.army.name
        )
    return found


def draw_neighbour(catalogue: Catalogue, taken: ArmyList, random: Random) -> ArmyList:
    """A legal list that has one more of some choice, and gives up what it must for it. `taken`, if there is none."""
    numbers = range(len(taken))

    def swap(room: float) -> ArmyList:
        wanted = random.choice(numbers)
        changed = _with(taken, wanted, 1)
        while catalogue.excess(changed):
            if not (others := [each for each in numbers if each != wanted for _ in range(changed[each])]):
                return taken
            changed = _with(changed, random.choice(others), -1)
        # What was given up in vain is the likeliest to be bought again.
        weights = [20.0 if changed[each] < taken[each] else 1.0 for each in numbers]
        return _filled(catalogue, changed, random, weights, room)

    return _first_legal(catalogue, swap, but=taken)[0] or taken


def _first_legal(
    catalogue: Catalogue, attempt: Callable[[float], ArmyList], but: ArmyList | None = None
) -> tuple[ArmyList | None, str]:
    """In later rounds it spends less, in case no full list can deploy."""
    why = ""
    for failures in range(ROUNDS):
        room = catalogue.limit * min(1.0, 2 - 2 * failures / ROUNDS)
        tried = []
        for _ in range(TRIES):
            taken = attempt(room)
            if catalogue.lacking(taken):
                why = catalogue.objection(taken)
            elif taken != but:
                tried.append(taken)
                if catalogue.points(taken) >= WELL_SPENT * room:
                    break
        if tried and not (why := catalogue.objection(best := max(tried, key=catalogue.points))):
            return best, ""
    return None, why


def _filled(catalogue: Catalogue, taken: ArmyList, random: Random, weights: Sequence[float], room: float) -> ArmyList:
    """Compulsory slots first, and then whatever fits in `room` points."""
    while True:
        lacking, left = catalogue.lacking(taken), room - catalogue.points(taken)
        fitting = [
            number
            for number, choice in enumerate(catalogue.choices)
            if (catalogue.slots[choice.units[0]] in lacking if lacking else choice.points <= left + 1e-6)
            and not catalogue.excess(_with(taken, number, 1))
        ]
        if not fitting:
            return taken
        taken = _with(taken, random.choices(fitting, [weights[each] for each in fitting])[0], 1)


def _with(taken: ArmyList, choice: int, more: int) -> ArmyList:
    return (*taken[:choice], taken[choice] + more, *taken[choice + 1 :])
