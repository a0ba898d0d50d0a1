"""What earlier runs have stored."""

from contextlib import closing
from os import fspath
from pathlib import Path

from houserule.api.arguments import File
from houserule.engine.errors import HouseruleError
from houserule.lab.holdings import Holdings, list_holdings
from houserule.lab.store import open_store


def results(store: File = "houserule-out", *, csv: File | None = None, semicolons: bool = False) -> Holdings:
    """What a store holds. `store` is its file, or the `out` folder of a run.

    `csv` is a file to write, with a row for each game. With `semicolons` it has those, and decimal commas.
    """
    if semicolons and csv is None:
        raise HouseruleError("this is for a file that --csv names.", place="--semicolons")
    written = None if csv is None else Path(fspath(csv))
    with closing(open_store(fspath(store))) as opened:
        assert opened.file
        held = list_holdings(opened)
        if written:
            from houserule.report.results_csv import write_results

            write_results(opened, written, semicolons=semicolons)
        return Holdings(opened.file, held, written)
