"""What every HTML report shares: the templates, and writing one self-contained file."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from houserule.engine.errors import HouseruleError
from houserule.lab import figures
from houserule.report import charts
from houserule.report.markdown_text import escaped

if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def _templates(is_markdown: bool) -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader("houserule.report"),
        autoescape=not is_markdown,
        finalize=escaped if is_markdown else None,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals.update(figures=figures, charts=charts)
    return templates


def render(template: str, **values: object) -> str:
    """Fills in a template. Whatever it is given stays text, in HTML and in Markdown."""
    return _templates(template.endswith(".md")).get_template(template).render(values)


def write_page(template: str, path: Path, **values: object) -> None:
    """Fills in a template that extends frame.html."""
    write_text(render(template, **values), path)


def write_text(page: str, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # A name taken from a file's name can hold bytes that are not text.
        path.write_bytes(page.encode(errors="replace"))
    except OSError as error:
        raise HouseruleError(f"the report cannot be written ({error.strerror}).", file=str(path)) from None
