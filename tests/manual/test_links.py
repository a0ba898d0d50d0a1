"""Whatever a page points at is there."""

import posixpath
import re
from urllib.parse import unquote

import pytest

from tests.manual.pages import PAGES, ROOT, prose, quoted, without_blocks


def links(page):
    """As (path from the root, anchor). Those to other sites are left out."""
    found = re.findall(r'\]\(([^)\s]+)|(?:src|href)="([^"]+)"', prose(PAGES[page]))
    for target in map("".join, found):
        if not re.match(r"https?://", target):
            path, _, anchor = unquote(target).partition("#")
            yield posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page, anchor


def anchors(text):
    """As GitHub makes them, numbering the repeats."""
    headings = re.findall(r"^#+ (.+)", without_blocks(text), re.MULTILINE)
    slugs = [re.sub(r"[^\w\- ]", "", each.strip().lower()).replace(" ", "-") for each in headings]
    return [f"{slug}-{seen}" if (seen := slugs[:place].count(slug)) else slug for place, slug in enumerate(slugs)]


def test_anchors_are_made_from_headings_alone():
    text = "# The page: `serve`\n```sh\n# a comment\n```\n## Limits\n### Limits\n"
    assert anchors(text) == ["the-page-serve", "limits", "limits-1"]


@pytest.mark.parametrize("page", PAGES)
def test_every_link_anchor_and_picture_leads_somewhere(page):
    dead = [
        f"{path}#{anchor}"
        for path, anchor in links(page)
        if not (ROOT / path).exists() or (anchor and anchor not in anchors(PAGES.get(path, "")))
    ]
    assert dead == []


def test_the_readme_links_to_every_page():
    assert set(PAGES) - {path for path, _ in links("README.md")} == {"README.md"}


def test_every_picture_is_shown():
    pictures = {path.relative_to(ROOT).as_posix() for path in (ROOT / "docs/images").iterdir()}
    assert pictures - {path for page in PAGES for path, _ in links(page)} == set()


def test_every_make_target_is_in_the_makefile():
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(encoding="utf-8"), re.MULTILINE)
    assert [each for each in quoted("make") if each.words[0] not in targets] == []


def test_every_script_is_there():
    for first, *rest in (each.words for each in quoted("python")):
        script = f"{rest[0].replace('.', '/')}.py" if first == "-m" else first
        assert script == "pip.py" or (ROOT / script).exists() or (ROOT / script.removesuffix(".py")).is_dir()
