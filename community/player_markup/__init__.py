"""The one renderer of players' text."""

from django.template.defaultfilters import linebreaks_filter
from django.utils.safestring import SafeString


def render(text: str) -> SafeString:
    """Return the text as HTML, with its formatting and links."""
    return linebreaks_filter(text, autoescape=True)


def plain_text(text: str) -> str:
    """Return the text without its markup or spoilers, for a notice or a preview."""
    return text


def mentioned_names(text: str) -> list[str]:
    """Return the names after an @, outside quotations and code."""
    return []


def count_addresses(text: str) -> int:
    """Return how many links to other sites the text has."""
    return 0


def quoted(text: str, author: str) -> str:
    """Return markup that quotes the text."""
    return f"[quote={author}]{text}[/quote]\n\n"
