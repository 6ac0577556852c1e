"""The links between the project's Markdown pages lead somewhere, and the README lists each page."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DOCS = sorted((ROOT / "docs").rglob("*.md"))


def prose(page):
    """Return the page's text without its code blocks."""
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(encoding="utf-8"), flags=re.S | re.M)


def links(page):
    """Yield the file and the anchor, which may be empty, of each relative link on the page."""
    text = re.sub(r"`[^`\n]*`", "code", prose(page))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """Return the anchors that GitHub makes from the page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_and_anchor_resolves():
    broken = [
        f"{page.relative_to(ROOT)} links to {target}#{anchor}"
        for page in [*ROOT.glob("*.md"), *DOCS]
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    listed = {target for target, _ in links(ROOT / "README.md") if target.suffix == ".md"}
    assert {page for page in listed if page.is_relative_to(ROOT / "docs")} == set(DOCS)
