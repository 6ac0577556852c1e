"""Add, change, reorder and remove boards. Each function is one transaction, or raises `Refused`."""

from accounts.models import Player
from community.forum.locking import moderating_as
from community.models.forum import Board
from games.errors import Refused

MAX_BOARDS = 50


def save_board(
    moderator: Player, pk: int | None, *, name: str, description: str, is_for_news: bool
) -> Board:
    """Change the board with this id, or with None add one at the end of the list."""
    with moderating_as(moderator):
        boards = list(Board.objects.all())
        board = _find(boards, pk) if pk else Board()
        for other in boards:
            if other != board and other.name.casefold() == name.casefold():
                if not pk and (other.description, other.is_for_news) == (description, is_for_news):
                    return other  # a second click
                raise Refused("Another board has that name.")
        if not pk:
            if len(boards) >= MAX_BOARDS:
                raise Refused(f"The forum has {MAX_BOARDS} boards, which is the limit.")
            board.position = boards[-1].position + 1 if boards else 0
        board.name, board.description, board.is_for_news = name, description, is_for_news
        board.save()
        return board


def place_board(moderator: Player, pk: int, place: int) -> None:
    """Put a board at this place in the list, counting from 0."""
    with moderating_as(moderator):
        boards = list(Board.objects.all())
        boards.remove(board := _find(boards, pk))
        boards.insert(place, board)
        for position, each in enumerate(boards):
            each.position = position
        Board.objects.bulk_update(boards, ["position"])


def remove_board(moderator: Player, pk: int, heir_pk: int) -> None:
    """Remove a board, and move its threads to another."""
    with moderating_as(moderator):
        boards = list(Board.objects.all())
        board, heir = _find(boards, pk), _find(boards, heir_pk)
        if board.subject:
            raise Refused(f"Each {board.subject}'s thread is made on this board, so it must stay.")
        if heir == board:
            raise Refused("Choose another board to take its threads.")
        board.threads.update(board=heir)
        board.delete()


def _find(boards: list[Board], pk: int) -> Board:
    if board := next((each for each in boards if each.pk == pk), None):
        return board
    raise Refused("That board has been removed.")
