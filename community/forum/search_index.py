"""The index of `PostWords`: FTS5 on SQLite, and GIN on PostgreSQL.

No migration makes it and no backup holds it. `install` runs after every `migrate`, which ends a
restore too, and builds it again from the table if any part is missing. That matters on SQLite,
where Django drops a table's triggers whenever it rebuilds the table.
"""

from collections.abc import Sequence

from django.db import connection, transaction

from community import player_markup
from community.forum.search_words import words_of
from community.models.forum import Post, PostWords

# GIN cannot return the newest matches first. So each row also names its group of posts, as a word,
# and a search goes back one group at a time until it has enough.
POSTS_PER_GROUP = 4096

_TABLE, _INDEX = "community_postwords", "community_postsearch"

_ADD = f"INSERT INTO {_INDEX} (rowid, words) VALUES (new.post_id, new.words);"
_REMOVE = (
    f"INSERT INTO {_INDEX} ({_INDEX}, rowid, words) VALUES ('delete', old.post_id, old.words);"
)
_SQLITE_TRIGGERS = {
    f"{_INDEX}_on_insert": f"AFTER INSERT ON {_TABLE} BEGIN {_ADD} END",
    f"{_INDEX}_on_update": f"AFTER UPDATE ON {_TABLE} BEGIN {_REMOVE} {_ADD} END",
    f"{_INDEX}_on_delete": f"AFTER DELETE ON {_TABLE} BEGIN {_REMOVE} END",
}
_SQLITE_INDEX = f"""
    CREATE VIRTUAL TABLE {_INDEX} USING fts5(
        words, content={_TABLE}, content_rowid=post_id, detail=none, columnsize=0,
        tokenize="ascii tokenchars '_'"
    )
"""
_SQLITE_SEARCH = f"""
    SELECT rowid FROM {_INDEX} WHERE {_INDEX} MATCH %s AND rowid < %s ORDER BY rowid DESC LIMIT %s
"""

_POSTGRESQL_INDEX = f"""
    CREATE INDEX IF NOT EXISTS {_INDEX} ON {_TABLE}
    USING gin ((string_to_array(words, ' ') COLLATE "C")) WITH (fastupdate = off)
"""
_POSTGRESQL_SEARCH = f"""
    WITH RECURSIVE search (next_group, found) AS (
        SELECT least(coalesce(max(post_id), 0), %(before)s) / {POSTS_PER_GROUP}, ARRAY[]::bigint[]
        FROM {_TABLE}
        UNION ALL
        SELECT next_group - 1, found || ARRAY(
            SELECT post_id FROM {_TABLE}
            WHERE string_to_array(words, ' ') COLLATE "C"
                @> array_append(%(words)s::text[], '_group' || next_group)
            AND post_id + 0 < %(before)s  -- the sum keeps the planner from the primary key
        )
        FROM search WHERE next_group >= 0 AND cardinality(found) < %(limit)s
    )
    SELECT unnest(found) FROM (SELECT found FROM search ORDER BY next_group LIMIT 1) AS last_step
    ORDER BY 1 DESC LIMIT %(limit)s
"""


def install(**_: object) -> None:
    """Build the index, unless it is whole already or its table is yet to be made."""
    if _TABLE not in connection.introspection.table_names():
        return
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(_POSTGRESQL_INDEX)
            return
        cursor.execute("SELECT name FROM sqlite_master")
        if {_INDEX, *_SQLITE_TRIGGERS} <= {name for (name,) in cursor.fetchall()}:
            return
        uninstall()
        cursor.execute(_SQLITE_INDEX)
        cursor.execute(f"INSERT INTO {_INDEX} ({_INDEX}) VALUES ('rebuild')")
        for name, trigger in _SQLITE_TRIGGERS.items():
            cursor.execute(f"CREATE TRIGGER {name} {trigger}")


def uninstall() -> None:
    """Drop whatever there is of the index."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"DROP INDEX IF EXISTS {_INDEX}")
            return
        for name in _SQLITE_TRIGGERS:
            cursor.execute(f"DROP TRIGGER IF EXISTS {name}")
        cursor.execute(f"DROP TABLE IF EXISTS {_INDEX}")


def update(post: Post) -> None:
    """Store the words of a shown post, with the title if it opens its thread. Forget any other."""
    PostWords.objects.filter(post=post).delete()
    if post.is_shown:
        PostWords.objects.create(post=post, words=_words_of_post(post))


def reword(post: Post) -> None:
    """Change a post's stored words, if it has any."""
    PostWords.objects.filter(post=post).update(words=_words_of_post(post))


def stored_words(post_id: int, author_id: int, words: Sequence[str]) -> str:
    """Return the value of `PostWords.words`. No word of a text has an underscore."""
    return " ".join([*words, _author_word(author_id), f"_group{post_id // POSTS_PER_GROUP}"])


def newest_matches(
    words: Sequence[str], author_id: int | None, before: int, limit: int
) -> list[int]:
    """Return the highest ids below `before` of posts with all these words, and by this author."""
    wanted = [*words, _author_word(author_id)] if author_id else list(words)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(_POSTGRESQL_SEARCH, {"words": wanted, "before": before, "limit": limit})
        else:
            query = " ".join(f'"{word}"' for word in wanted)
            cursor.execute(_SQLITE_SEARCH, [query, before, limit])
        return [pk for (pk,) in cursor.fetchall()]


def _words_of_post(post: Post) -> str:
    title = post.thread.name if post.number == 1 else ""
    words = words_of(f"{title} {player_markup.plain_text(post.text)}")
    return stored_words(post.pk, post.author_id, words)


def _author_word(author_id: int) -> str:
    return f"_author{author_id}"
