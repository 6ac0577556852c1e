"""Give a new or upgraded site its first boards. Staff may change them afterwards."""

from typing import Any

from django.db import migrations

BOARDS: list[dict[str, Any]] = [
    {"name": "News", "description": "From the people who run this site.", "is_for_news": True},
    {"name": "General", "description": "Say hello, tell of a game, or talk about anything."},
    {"name": "Rules and tactics", "description": "Ask how a skill works, or what to play next."},
    {
        "name": "Buttons",
        "description": "Recipes and match-ups. Each button's own thread is here too.",
        "subject": "button",
    },
    {
        "name": "Tournaments",
        "description": "Plan a league or an event. Each tournament's own thread is here too.",
        "subject": "tournament",
    },
    {"name": "Help and ideas", "description": "Report a fault in the site, or suggest a change."},
]


def add_boards(apps: Any, schema_editor: Any) -> None:
    board = apps.get_model("community", "Board")
    board.objects.bulk_create(board(position=at, **fields) for at, fields in enumerate(BOARDS))


class Migration(migrations.Migration):
    dependencies = [("community", "0001_community")]

    operations = [migrations.RunPython(add_boards, migrations.RunPython.noop)]
