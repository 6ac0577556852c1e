"""Fixtures for the tournament tests."""

import pytest

from tests.support.page_reading import words


@pytest.fixture
def do(signed_in):
    """Return a function that posts an action, and returns the text of the resulting page."""

    def post(player, event, action, /, **fields):
        url = f"{event.get_absolute_url()}{action}/"
        return words(signed_in(player).post(url, fields, follow=True))

    return post
