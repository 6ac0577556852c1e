import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0021_icons"),
        ("notifications", "0005_personal_buttons"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="author",
            field=models.ForeignKey(
                db_index=False,
                help_text="Whose name or words it holds, if it has a topic.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="topic",
            field=models.CharField(
                help_text="The path of its thread, conversation or queue.",
                max_length=200,
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="preferences",
            name="mention",
            field=models.CharField(
                choices=[("now", "Right away"), ("digest", "Digest"), ("off", "Off")],
                default="now",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="preferences",
            name="message",
            field=models.CharField(
                choices=[("now", "Right away"), ("digest", "Digest"), ("off", "Off")],
                default="now",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="preferences",
            name="reply",
            field=models.CharField(
                choices=[("now", "Right away"), ("digest", "Digest"), ("off", "Off")],
                default="now",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="preferences",
            name="report",
            field=models.CharField(
                choices=[("now", "Right away"), ("digest", "Digest"), ("off", "Off")],
                default="now",
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("challenge", "Challenge"),
                    ("start", "Start"),
                    ("turn", "Turn"),
                    ("end", "End"),
                    ("deadline", "Deadline"),
                    ("moved", "Moved"),
                    ("late", "Late"),
                    ("tournament", "Tournament"),
                    ("button", "Button"),
                    ("reply", "Reply"),
                    ("mention", "Mention"),
                    ("message", "Message"),
                    ("report", "Report"),
                    ("moderation", "Moderation"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("topic__isnull", False)),
                fields=["topic", "player"],
                name="notice_topics",
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("author__isnull", False)),
                fields=["author"],
                name="notice_authors",
            ),
        ),
    ]
