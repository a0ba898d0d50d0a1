"""A result as a piece of a notebook's page. It sets no colour of text or ground, and so suits any theme."""

from collections.abc import Iterable, Mapping
from html import escape

from houserule.lab.notebook import Result
from houserule.lab.notebook.glances import glance_at
from houserule.lab.notebook.tables import Table

_CELL = "text-align:left;vertical-align:top;padding:0.25em 0.8em;border-bottom:1px solid #8884"
_SCROLLS = "max-height:32em;overflow:auto;margin:0.5em 0"
# Notebooks would set whatever lies between two dollar signs as mathematics.
_NO_MATHS = "tex2jax_ignore mathjax_ignore"


def html_of(result: Result) -> str:
    glance = glance_at(result)
    cautions = [caution.text for caution in getattr(result, "cautions", ())]
    parts = [
        f"<p><b>{type(result).__name__}: {_text(glance.heading)}</b></p>",
        _bullets(glance.sentences),
        _bullets(cautions, "border-left:3px solid #c80"),
        *(_table(table) for table in glance.tables if table.rows),
    ]
    if glance.story:
        parts.append(
            f'<details><summary>The whole game</summary><pre style="{_SCROLLS}">{_text(glance.story)}</pre></details>'
        )
    if report := getattr(result, "report", None):
        parts.append(f"<p>Report: <code>{_text(report)}</code></p>")
    return f'<div class="{_NO_MATHS}">{"".join(parts)}</div>'


def _bullets(sentences: Iterable[str], style: str = "") -> str:
    items = "".join(f"<li>{_text(each)}</li>" for each in sentences)
    return items and f'<ul style="{style}">{items}</ul>'


def _table(table: Table) -> str:
    def row(cells: Iterable[object], tag: str) -> str:
        return "<tr>" + "".join(f'<{tag} style="{_CELL}">{_text(cell)}</{tag}>' for cell in cells) + "</tr>"

    body = "".join(row(cells, "td") for cells in table.rows)
    return (
        f'<div style="{_SCROLLS}"><table style="border-collapse:collapse;table-layout:auto;margin:0">'
        f"<thead>{row(table.columns, 'th')}</thead><tbody>{body}</tbody></table></div>"
    )


def _text(value: object) -> str:
    """Escaped. A name taken from a file's name can hold bytes that are not text, which a notebook cannot save."""
    return escape(_words(value).encode(errors="replace").decode())


def _words(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:g}"
        case Mapping():
            return ", ".join(f"{key}: {_words(each)}" for key, each in value.items())
        case list() | tuple():
            return "; ".join(map(_words, value))
    return str(value)
