"""What every command that plays many games has in common: its options, its progress, its output and its exit code."""

from collections.abc import Callable
from functools import wraps
from importlib import import_module
from inspect import Parameter, signature
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from typer import Exit

from houserule.cli.build import warn_if_slow
from houserule.cli.options import (
    USUAL_OUT,
    Armies,
    Cluster,
    Jobs,
    Json,
    Missions,
    NoStore,
    Out,
    Seed,
    Set,
    StoreFile,
    Tables,
    With,
    Without,
)
from houserule.cli.showing import INTERRUPTED, show_json, stray_prints_aside
from houserule.engine.errors import HouseruleError

if TYPE_CHECKING:
    from houserule.api.arguments import File
    from houserule.api.runs import RunOptions

NO_GAME_ENDED = 1


class Result(Protocol):
    @property
    def interrupted(self) -> bool: ...

    def to_json(self) -> dict[str, Any]: ...


class Done(NamedTuple):
    result: Result
    code: int = 0
    """To exit with, unless the run was interrupted."""


def _shared(
    armies: Armies = None,
    tables: Tables = None,
    missions: Missions = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    cluster: Cluster = None,
    out: Out = USUAL_OUT,
    store: StoreFile = None,
    no_store: NoStore = False,
    on: With = None,
    off: Without = None,
    settings: Set = None,
    as_json: Json = False,
) -> "RunOptions":
    return {
        "armies": armies or (),
        "tables": tables or (),
        "missions": missions or (),
        "seed": seed,
        "jobs": jobs,
        "cluster": cluster,
        "store": _store(out, store, no_store),
        "with_rules": on or (),
        "without_rules": off or (),
        "settings": settings or (),
    }


def _store(out: str, store: str | None, no_store: bool) -> "File | None":
    from houserule.lab.filing import store_in

    if store is None:
        return None if no_store else store_in(out)
    if no_store:
        raise HouseruleError("give either this or --no-store.", place="--store")
    return store


def experiment(shown_by: str) -> Callable[[Callable[..., Done]], Callable[..., None]]:
    """Makes a command of a function whose first parameter takes the `RunOptions`.

    The command has the function's other parameters, and then the shared ones that it does not declare for itself.
    `shown_by` is the function in `houserule.report` that prints the result, as "module.function". It loads late.
    """

    def declare(run: Callable[..., Done]) -> Callable[..., None]:
        _, *own = signature(run).parameters.values()
        shared, names = signature(_shared).parameters, [each.name for each in own]

        @wraps(run)
        def command(**given: Any) -> None:
            from houserule.report.terminal_progress import showing_progress

            options = _shared(**{name: given[name] for name in shared})
            warn_if_slow()
            with stray_prints_aside(), showing_progress() as progress:
                result, code = run(options | {"progress": progress}, **{name: given[name] for name in names})
            if given["as_json"]:
                show_json(result.to_json())
            else:
                module, _, function = shown_by.partition(".")
                getattr(import_module(f"houserule.report.{module}"), function)(result)
            raise Exit(INTERRUPTED if result.interrupted else code)

        _give_parameters(command, [*own, *(each for name, each in shared.items() if name not in names)])
        return command

    return declare


def _give_parameters(command: Any, parameters: list[Parameter]) -> None:
    """Typer reads a command's options from its signature."""
    del command.__wrapped__
    command.__signature__ = signature(_shared).replace(parameters=parameters, return_annotation=None)
    command.__annotations__ = {each.name: each.annotation for each in parameters}
