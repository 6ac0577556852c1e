"""A step of `benchmarks.forum`: fill the forum with a year of made-up posts, by bulk inserts.

A post has about 50 words, drawn with the frequencies of a natural language. A tenth of the posts
are in one thread, and half of the threads are on one board.
"""

from collections.abc import Iterable
from datetime import timedelta
from itertools import accumulate, product
from random import Random
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from accounts.models import Block, Player
from benchmarks.forum import cpu_seconds
from buttonmen_site.tasks import refresh_planner_statistics
from community.forum import search_index
from community.forum.search_words import words_of
from community.models.forum import Board, Post, PostWords, Subject, Thread, ThreadMark
from games.models import Button

SPAN = timedelta(days=365)
POSTS_PER_PLAYER, POSTS_PER_THREAD = 10, 20
DISTINCT_TEXTS = 10_000
BLOCKS_EACH_WAY = 100

_SYLLABLES = ["".join(pair) for pair in product("bdgklmnprt", "aeo")]
COMMON = ["".join(parts) for parts in product(_SYLLABLES, repeat=3)]  # the commonest first
RARE, OLD, APART = "zyzzyva", "yesteryear", ("odd", "even")


class Site(NamedTuple):
    board: Board
    long_thread: Thread
    behind: Player  # who has read nothing
    caught_up: Player  # who has read every thread
    talker: Player


def fill(count: int) -> Site:
    """Replace the forum's threads with new ones that have this many posts in all."""
    random = Random(1)
    with transaction.atomic(), connection.cursor() as cursor:
        search_index.uninstall()
        for model in (Block, ThreadMark, PostWords, Post, Thread):
            cursor.execute(f"DELETE FROM {model._meta.db_table}")
    with transaction.atomic():
        players = _add_players(count // POSTS_PER_PLAYER)
        threads = _add_posts(random, count, players[2:])
        _add_marks_and_blocks(random, players, threads)
    began = cpu_seconds()
    search_index.install()
    taken = cpu_seconds() - began
    if connection.vendor == "postgresql":  # each as a site does by itself
        connection.cursor().execute("ANALYZE")
    else:
        refresh_planner_statistics()
    print(
        f"{connection.display_name}: {count:,} posts, {len(threads):,} threads, "
        f"{len(players):,} players. The search index took {taken:.0f} s of CPU.",
        flush=True,
    )
    long_thread = Thread.objects.get(pk=1)
    return Site(long_thread.board, long_thread, *(Player.objects.get(pk=pk) for pk in players[:3]))


def _add_players(count: int) -> list[int]:
    numbers = range(Player.objects.count(), count)
    same = {"password": "!", "email_confirmed": True, "date_joined": timezone.now() - SPAN}
    _insert(Player(**same), ["username"], ([f"Player{number}"] for number in numbers))
    return list(Player.objects.order_by("pk").values_list("pk", flat=True))


def _add_posts(random: Random, count: int, authors: list[int]) -> list[Thread]:
    """Insert the posts, their words and their threads, and return the threads."""
    weights = list(accumulate(1 / rank for rank in range(1, len(COMMON) + 1)))
    texts = [
        " ".join(random.choices(COMMON, cum_weights=weights, k=random.randint(5, 95)))
        for _ in range(DISTINCT_TEXTS)
    ]
    words = {text: " ".join(words_of(text)) for text in texts}
    boards = list(Board.objects.values_list("pk", flat=True))
    buttons = list(Button.objects.listed().values_list("pk", flat=True))
    threads: list[Thread] = []
    posts, post_words = [], []
    start, adapt = timezone.now() - SPAN, connection.ops.adapt_datetimefield_value
    for pk in range(1, count + 1):
        at, author = start + SPAN * pk / count, authors[int(len(authors) * random.random() ** 3)]
        if pk % POSTS_PER_THREAD == 1:
            board = boards[1] if len(threads) % 2 == 0 else random.choice(boards)
            thread = Thread(len(threads) + 1, board, random.choice(texts)[:50], made_at=at)
            if len(threads) % 30 == 29 and buttons:
                thread.subject, thread.button_id = Subject.BUTTON, buttons.pop()
            else:
                thread.starter_id = author
            threads.append(thread)
        elif pk % 10 == 0:
            thread = threads[0]
        else:  # now and then an old thread wakes
            reach = len(threads) if pk % 50 == 3 else min(len(threads), 50)
            thread = threads[-1 - random.randrange(reach)]
        thread.last_number = thread.post_count = thread.last_number + 1
        thread.last_post_id, thread.last_post_at = pk, at
        marked = [APART[pk % 2], *[OLD] * (pk < count / 3), *[RARE] * (pk % (count // 5) == 7)]
        text = random.choice(texts)
        posts.append(
            (pk, thread.pk, thread.last_number, author, f"{text} {' '.join(marked)}", adapt(at))
        )
        post_words.append((pk, search_index.stored_words(pk, author, [words[text], *marked])))
    Thread.objects.bulk_create(threads, batch_size=1000)
    _insert(Post(), ["id", "thread_id", "number", "author_id", "text", "made_at"], posts)
    _insert(PostWords(), ["post_id", "words"], post_words)
    return threads


def _add_marks_and_blocks(random: Random, players: list[int], threads: list[Thread]) -> None:
    behind, caught_up, *others = players
    marks = [
        (player, thread.pk, thread.last_number)
        for thread in threads
        for player in [caught_up, *random.sample(others, 5)]
    ]
    _insert(ThreadMark(), ["player_id", "thread_id", "read_number"], marks)
    long_ago = timezone.now() - SPAN
    for reader in (behind, caught_up):
        foes = random.sample(others[1:], 2 * BLOCKS_EACH_WAY)
        pairs = [(reader, foe) if at % 2 else (foe, reader) for at, foe in enumerate(foes)]
        _insert(Block(made_at=long_ago), ["player_id", "blocked_id"], pairs)


def _insert(template: Model, columns: list[str], rows: Iterable) -> None:
    """Insert rows with these columns' values. Each other column has the template's."""
    fields = template._meta.concrete_fields
    others = [field for field in fields if field.column not in columns and not field.primary_key]
    same = [
        field.get_db_prep_save(getattr(template, field.attname), connection) for field in others
    ]
    names = [*columns, *(field.column for field in others)]
    table = f"{template._meta.db_table} ({', '.join(map(connection.ops.quote_name, names))})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row((*row, *same))
        else:
            marks = ", ".join(["%s"] * len(names))
            cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", ((*r, *same) for r in rows))
