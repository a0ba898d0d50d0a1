"""A small game's armies: those in its own file, and users' TOML files with the same stats."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainValidator, create_model

from houserule.armies import spellings
from houserule.armies.finding import find_army
from houserule.armies.forms import Form, Name, Words, as_list, at
from houserule.armies.plain import PlainFiles
from houserule.armies.schema import Count, Heading, Points
from houserule.engine.army import Army
from houserule.engine.errors import HouseruleError, unknown
from houserule.kit.small.pieces import Squad
from houserule.kit.small.stats import read_stat


class SquadForm(Form):
    name: Name
    models: Count = 1
    points: Points
    wounds: Count = 1
    qualities: Words = ()


@dataclass(frozen=True)
class SmallFiles(PlainFiles[Any, Squad]):
    """Its shipped armies are no files."""

    lists: Mapping[str, Sequence[Squad]] = field(default_factory=dict)

    @property
    def shipped(self) -> list[str]:
        return list(self.lists)

    def find(self, name_or_path: str) -> Path:
        if name_or_path.strip().casefold() in self.lists:
            return Path(os.devnull)
        return find_army(name_or_path, self.shipped, self.folder)

    def read(self, name_or_path: str, qualities: Collection[str] = ()) -> Army[Squad]:
        name = name_or_path.strip().casefold()
        if name not in self.lists:
            return super().read(name_or_path, qualities)
        with at(f"the army {name!r}"):
            return self.load({"name": name.replace("-", " ").title(), "unit": list(map(_section, self.lists[name]))})

    def write_template(self, path: str, read: Callable[[str], Army[Any]]) -> None:
        if os.path.exists(os.path.expanduser(path)):
            raise HouseruleError("this file exists, and a template would replace it. Choose another name.", file=path)
        self.save(read(self.shipped[0]), path, self.shipped[0], read)


def small_files(game: str, stats: Any, lists: Mapping[str, Sequence[Squad]]) -> SmallFiles:
    """`stats` is the game's named tuple."""
    fields: dict[str, Any] = {
        name: (Annotated[Any, PlainValidator(read_stat(usual))], usual) for name, usual in stats()._asdict().items()
    }
    squad: Any = create_model("Squad", __base__=SquadForm, **fields)
    units = Annotated[list[squad], BeforeValidator(as_list)]
    schema = create_model("Army", __base__=Heading, units=(units, Field(alias="unit")))

    def muster(form: Any, qualities: Collection[str] | None) -> list[Squad]:
        names = spellings.unique_names(each.name for each in form.units)
        return [
            Squad(
                name,
                each.models,
                each.points,
                stats(*[getattr(each, stat) for stat in fields]),
                each.wounds,
                tuple(_quality(word, qualities, name) for word in each.qualities),
            )
            for name, each in zip(names, form.units, strict=True)
        ]

    by_name = {name.strip().casefold(): squads for name, squads in lists.items()}
    return SmallFiles(game, schema, muster, Path(), tuple(fields), by_name)


def _quality(word: str, registered: Collection[str] | None, unit: str) -> str:
    """Spelt alike whether or not it is checked, since a worker reads the army again without checking."""
    quality = "-".join(word.casefold().replace("_", " ").split())
    if registered is not None and quality not in registered:
        raise unknown("quality", word, sorted(registered), place=f'unit "{unit}"')
    return quality


def _section(squad: Squad) -> dict[str, Any]:
    own = {"name": squad.name, "models": squad.models, "points": squad.points, "wounds": squad.wounds}
    return own | dict(squad.stats._asdict()) | ({"qualities": list(squad.qualities)} if squad.qualities else {})
