"""Models that are alike."""

from collections.abc import Callable, Iterable, Mapping, Sized
from typing import Any, Protocol, TypeVar

P = TypeVar("P")


class Profiled(Protocol):
    @property
    def profile(self) -> Any: ...


M = TypeVar("M", bound=Profiled)


def by_profile(models: Iterable[M]) -> dict[Any, list[M]]:
    groups: dict[Any, list[M]] = {}
    for model in models:
        if model.profile in groups:
            groups[model.profile].append(model)
        else:
            groups[model.profile] = [model]
    return groups


def majority(groups: Mapping[P, Sized], stat: Callable[[P], int]) -> int:
    """The value that most of the models have, and the higher in a tie."""
    if len(groups) == 1:
        (profile,) = groups
        return stat(profile)
    counts: dict[int, int] = {}
    for profile, models in groups.items():
        value = stat(profile)
        counts[value] = counts.get(value, 0) + len(models)
    return value if len(counts) == 1 else max(counts, key=lambda value: (counts[value], value))
