"""Reading a page as a visitor would."""

import re
from html import unescape

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags


def words(response):
    assert response.status_code == 200
    return " ".join(unescape(strip_tags(response.text)).split())


def links(response):
    """Each link's address, by its text."""
    found = re.findall(r'<a [^>]*href="([^"]*)"[^>]*>([^<]+)</a>', response.text)
    return {unescape(text): unescape(address) for address, text in found}


def badge_names(response):
    """The names under the badges."""
    assert response.status_code == 200
    return [unescape(name) for name in re.findall(r"</svg>\s*<strong>(.*?)<", response.text)]


def count_queries(client, url):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    return len(queries)
