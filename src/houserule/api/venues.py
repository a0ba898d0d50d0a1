"""Where the public functions play their games, and keep the results."""

from os import fspath
from pathlib import Path

from houserule.api.arguments import File
from houserule.lab.filing import writable_folder
from houserule.lab.pool import Pool, count_jobs
from houserule.lab.store import Store
from houserule.lab.venue import Progress, Venue


def open_venue(jobs: int | None, store: File | None, progress: Progress | None) -> Venue:
    crew = Pool(count_jobs(jobs))
    if store is None:
        return Venue(crew, Store(), progress)
    file = Path(fspath(store))
    return Venue(crew, Store(writable_folder(file.parent) / file.name), progress)
