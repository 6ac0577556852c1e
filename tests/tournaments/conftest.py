import pytest

from tests.support.page_reading import words


@pytest.fixture
def do(signed_in):
    """Gives the words of the page that it leads to."""

    def post(player, event, deed, /, **fields):
        url = f"{event.get_absolute_url()}{deed}/"
        return words(signed_in(player).post(url, fields, follow=True))

    return post
