import pytest

from tests.support.page_reading import words


@pytest.fixture
def do(signed_in):
    """Gives the words of the page that it leads to."""

    def post(player, event, action, /, **fields):
        url = f"{event.get_absolute_url()}{action}/"
        return words(signed_in(player).post(url, fields, follow=True))

    return post
