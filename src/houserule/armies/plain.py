"""Army files for a small game: plain TOML, checked by the game's own schema.

    class SquadForm(Form):                      # armies.forms: forgives case, plurals and dashes in keys
        name: Name
        points: Points                          # armies.schema

    class ArmyForm(Heading):                    # armies.schema: brings `game`, `name` and `unmodelled`
        units: list[SquadForm] = Field(alias="unit")

    def muster(form: ArmyForm, qualities: Collection[str] | None) -> list[Squad]:
        return [Squad(each.name, each.points) for each in form.units]

    FILES = PlainFiles("duel", ArmyForm, muster, Path(__file__).parent, marks=("grit",))

The game's `System` then answers `armies` with `FILES.shipped`, `read_army` with `FILES.read`, `load_army` with
`FILES.load` and `army_files` with `FILES`. Import that module late, since pydantic is slow to load.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from houserule.armies import spellings
from houserule.armies.documents import WHOLE_ARMY
from houserule.armies.finding import files_in, find_army
from houserule.armies.formats import declared_game, keys_in
from houserule.armies.forms import at
from houserule.armies.own_rules import own_rules, without_rules
from houserule.armies.schema import FORMAT, MOST_MODELS_IN_UNIT, Heading, check_numbers
from houserule.engine.army import Army, ListedUnit, Unmodelled
from houserule.engine.errors import HouseruleError
from houserule.engine.files import read_toml, validate

F = TypeVar("F", bound=Heading)
U = TypeVar("U", bound=ListedUnit)

_NOT_TOML = (".ros", ".rosz", ".json", ".cat", ".catz", ".csv", ".tsv", ".xls", ".xlsx", ".xlsm", ".ods")


@dataclass(frozen=True)
class PlainFiles(Generic[F, U]):
    """Reads, loads, saves, recognises and templates one game's armies. It meets the engine's `ArmyFiles`."""

    game: str
    schema: type[F]
    muster: Callable[[F, Collection[str] | None], Sequence[U]]
    """Makes the units, given the registered qualities (None for a saved army, whose words are all taken on trust).

    A document keeps the file's own spellings, so it must make the same units of them either way.
    It refuses bad input with HouseruleError or ValueError, inside `with at('unit "Scouts"')` to give the place.
    Units' names should differ: see `spellings.unique_names`.
    """
    folder: Path
    """Holds `shipped/NAME.toml` for each shipped army, and `template.toml`."""
    marks: Collection[str] = ()
    """Keys that only this game's armies have. They tell a file that has no `game = "..."` line."""

    @property
    def shipped(self) -> list[str]:
        return [name.removesuffix(".toml") for name in files_in(self.folder / "shipped") if name.endswith(".toml")]

    def find(self, name_or_path: str) -> Path:
        return find_army(name_or_path, self.shipped, self.folder / "shipped")

    def read(self, name_or_path: str, qualities: Collection[str] = ()) -> Army[U]:
        """A shipped army or a user's file."""
        path = self.find(name_or_path)
        with at(file=str(path)):
            if path.suffix.casefold() in _NOT_TOML:
                raise HouseruleError(f"the armies of {self.game!r} are TOML files. {self._advice}")
            data = read_toml(path)
            if data and self.marks and not declared_game(data) and not self._is_marked(data):
                raise HouseruleError(
                    f"this army seems to be for another game than {self.game!r}: "
                    f"it has no {' or '.join(list(self.marks)[:3])}. {self._advice}"
                )
            return self._army(data, path.stem, qualities)

    def load(self, document: Mapping[str, Any]) -> Army[U]:
        """The army whose `document` this is."""
        return self._army(document, "Army", None)

    def recognises(self, name_or_path: str) -> bool:
        try:
            data = read_toml(self.find(name_or_path))
        except HouseruleError:
            return False
        return self._is_called(game) if (game := declared_game(data)) else self._is_marked(data)

    def save(self, army: Army[Any], path: str, source: str, read: Callable[[str], Army[Any]]) -> None:
        from houserule.armies.saving import save_army

        save_army(army, Path(path), None, self.find(source), read)

    def write_template(self, path: str, read: Callable[[str], Army[Any]]) -> None:
        from houserule.armies.saving import write_template

        write_template(self.folder / "template.toml", Path(path), None, read)

    @property
    def _advice(self) -> str:
        return f"`houserule army --template mine.toml --rules {self.game}` writes one to start from."

    def _is_called(self, game: str) -> bool:
        return spellings.fold(game).removeprefix("the") == spellings.fold(self.game).removeprefix("the")

    def _is_marked(self, data: Mapping[str, Any]) -> bool:
        return not {*map(spellings.fold, keys_in(data))}.isdisjoint(map(spellings.fold, self.marks))

    def _army(self, data: Mapping[str, Any], usual_name: str, qualities: Collection[str] | None) -> Army[U]:
        if (game := declared_game(data)) and not self._is_called(game):
            cause = f"this army is for {game[:60]!r}, and these rules are for {self.game!r}."
            raise HouseruleError(cause, place="game")
        keys = {key for name in self.schema.model_fields for key in (name, spellings.singular(name))}
        own, data = own_rules(data, keys), without_rules(data, keys)
        form = validate(self.schema, data)
        units = tuple(self.muster(form, qualities))
        check_numbers([unit.model_count for unit in units])
        for unit in units:
            if unit.model_count > MOST_MODELS_IN_UNIT:
                raise HouseruleError(f"a unit has at most {MOST_MODELS_IN_UNIT} models.", place=f'unit "{unit.name}"')
        name = form.name or spellings.title(usual_name)
        heading = {"format": FORMAT, "game": self.game, "name": name}
        document = heading | {key: value for key, value in data.items() if spellings.singular(key) not in heading}
        notes = tuple(Unmodelled(WHOLE_ARMY, note) for note in form.unmodelled)
        return Army(name, self.game, units, document | own, notes, form.notices)
