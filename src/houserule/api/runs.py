"""What every function that plays many games takes, and does first."""

from dataclasses import replace
from os import fspath
from pathlib import Path
from typing import TypedDict

from houserule.api.arguments import File, Settings, Several, switches_of, words
from houserule.lab.filing import store_in, writable_folder
from houserule.lab.plan import ArmPlan
from houserule.lab.pool import Pool, count_jobs
from houserule.lab.programme import Programme, Terms, draw_up
from houserule.lab.store import Store
from houserule.lab.venue import Crew, Progress, Venue
from houserule.patches import Shelf, base_of
from houserule.policies.parcels import Parcel


class RunOptions(TypedDict, total=False):
    """The keywords of every function that plays many games. Each is as its option on the command line."""

    armies: Several
    tables: Several
    missions: Several
    seed: int
    jobs: int | None
    cluster: str | None
    """The address of a Dask scheduler, whose workers then play the games."""
    store: File | None
    """A file that keeps the games' results, and gives back those that it has. None keeps nothing.
    If it is not given, a function with an `out` folder keeps them there."""
    progress: Progress | None
    with_rules: Several
    without_rules: Several
    settings: Settings


class Run:
    def __init__(self, rules: File, options: RunOptions, policies: tuple[Parcel, ...] = ()) -> None:
        for name in options.keys() - RunOptions.__optional_keys__:
            raise TypeError(f"got an unexpected keyword argument {name!r}")
        self._options, self.shelf = options, Shelf()
        switches = switches_of(
            options.get("with_rules", ()), options.get("without_rules", ()), options.get("settings", ())
        )
        armies, tables = words(options.get("armies", ())), words(options.get("tables", ()))
        missions = words(options.get("missions", ()))
        arm = ArmPlan(fspath(rules), switches)
        self.terms = Terms((arm,), armies, tables, missions, options.get("seed", 0), policies)
        """With the one arm of the rules that were named."""

    def alone(self) -> Programme:
        return draw_up(self.terms, self.shelf)

    def beside_base(self, against: str | None) -> Programme:
        """The second arm is `against`, or else the base, if there is one."""
        [arm] = self.terms.arms
        base = base_of(arm.rules, self.shelf) if against is None else against
        return self.alone() if base is None else draw_up(replace(self.terms, arms=(arm, ArmPlan(base))), self.shelf)

    def venue(self, out: File | None = None) -> Venue:
        crew = self._crew()
        store = self._options.get("store", None if out is None else store_in(fspath(out)))
        file = None if store is None else writable_folder(Path(fspath(store)).parent) / Path(fspath(store)).name
        return Venue(crew, Store(file), self._options.get("progress"))

    def _crew(self) -> Crew:
        if (address := self._options.get("cluster")) is None:
            return Pool(count_jobs(self._options.get("jobs")))
        from houserule.lab.cluster.crew import Cluster

        return Cluster(address, self._options.get("jobs"))
