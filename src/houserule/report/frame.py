"""What every HTML report shares: the templates, and writing one self-contained file."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from houserule.engine.errors import HouseruleError
from houserule.lab import figures
from houserule.report import charts

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader("houserule.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(figures=figures, charts=charts)
    return templates


def write_page(template: str, path: Path, **values: object) -> None:
    """Fills in a template that extends frame.html."""
    page = _templates().get_template(template).render(values)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # A name taken from a file's name can hold bytes that are not text.
        path.write_bytes(page.encode(errors="replace"))
    except OSError as error:
        raise HouseruleError(f"the report cannot be written ({error.strerror}).", file=str(path)) from None
