"""How results show in a notebook, and become data frames. All but this base class loads on first use."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from houserule.engine.errors import HouseruleError

if TYPE_CHECKING:
    from pandas import DataFrame

LONGEST_REPR = 200


class Result:
    """What every function gives back. It shows itself in a notebook, and converts to JSON or a data frame."""

    def to_json(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        raise NotImplementedError

    def to_frame(self) -> "DataFrame":
        """Its main table. An estimate is three columns: NAME, NAME_low and NAME_high. It needs pandas."""
        from houserule.lab.notebook.tables import table_of

        table = table_of(self)
        return data_frame(table.plain_columns(), table.plain_rows())

    def _repr_html_(self) -> str:
        from houserule.lab.notebook.html import html_of

        return html_of(self)

    def __repr__(self) -> str:
        from houserule.lab.notebook.glances import glance_at

        heading = "".join(each if each.isprintable() else " " for each in glance_at(self).heading)
        short = heading if len(heading) <= LONGEST_REPR else f"{heading[:LONGEST_REPR]}..."
        return f"<{type(self).__name__}: {short}>"


def data_frame(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> "DataFrame":
    try:
        from pandas import DataFrame
    except ImportError:
        raise HouseruleError(
            "a data frame needs pandas. Install it with `pip install pandas`, or use to_json(), which needs nothing."
        ) from None
    return DataFrame(list(rows), columns=list(columns))
