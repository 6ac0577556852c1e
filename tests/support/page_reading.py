"""Extracting a page's text, links and badge names, and counting its queries."""

import re
from html import unescape

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags


def words(response):
    """Return the page's text, without tags and with single spaces."""
    assert response.status_code == 200
    return " ".join(unescape(strip_tags(response.text)).split())


def links(response):
    """Return each link's address, by its text."""
    found = re.findall(r'<a [^>]*href="([^"]*)"[^>]*>(?:<img [^>]*>)?([^<]+)</a>', response.text)
    return {unescape(text): unescape(address) for address, text in found}


def badge_names(response):
    """Return the names under the button badges on the page."""
    assert response.status_code == 200
    return [unescape(name) for name in re.findall(r"</svg>\s*<strong>(.*?)<", response.text)]


def count_queries(client, url):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    return len(queries)
