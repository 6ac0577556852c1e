import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0010_community"),
        ("games", "0021_icons"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ForumReader",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "all_read_at",
                    models.DateTimeField(help_text="No earlier post is unread.", null=True),
                ),
                ("next_goes_to_posts", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "number",
                    models.PositiveIntegerField(
                        default=1, help_text="Its place in the thread, from 1."
                    ),
                ),
                ("text", models.TextField(max_length=16000)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("edited_at", models.DateTimeField(null=True)),
                ("is_hidden", models.BooleanField(default=False, help_text="By a moderator.")),
                (
                    "is_deleted",
                    models.BooleanField(default=False, help_text="By its author. It has no text."),
                ),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="posts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Board",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("description", models.CharField(blank=True, max_length=300)),
                ("position", models.PositiveIntegerField(default=0)),
                (
                    "is_for_news",
                    models.BooleanField(default=False, help_text="Only moderators start threads."),
                ),
                (
                    "subject",
                    models.CharField(
                        blank=True,
                        choices=[("button", "Buttons"), ("tournament", "Tournaments")],
                        help_text="Their threads are made here.",
                        max_length=16,
                    ),
                ),
            ],
            options={
                "ordering": ["position", "pk"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("subject", ""), _negated=True),
                        fields=("subject",),
                        name="one_board_a_subject",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Decision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("hide", "Hidden"),
                            ("hide_all", "All writing hidden"),
                            ("erase", "Description erased"),
                            ("warn", "Warned"),
                            ("mute", "Muted"),
                            ("suspend", "Suspended"),
                            ("lift", "Sanction lifted"),
                            ("uphold", "Sanction upheld"),
                            ("close", "Report closed with no action"),
                            ("appoint", "Appointed as a moderator"),
                            ("unappoint", "Removed as a moderator"),
                            ("remove_factors", "Second factors removed"),
                            ("delete", "Account deleted"),
                        ],
                        max_length=16,
                    ),
                ),
                ("reason", models.TextField(blank=True, max_length=2000)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "until",
                    models.DateTimeField(
                        help_text="Of a mute, or a suspension for a time.", null=True
                    ),
                ),
                (
                    "ended_as",
                    models.CharField(
                        blank=True,
                        choices=[("lifted", "Lifted"), ("replaced", "Replaced")],
                        max_length=8,
                    ),
                ),
                (
                    "target_kind",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("post", "Post"),
                            ("message", "Private message"),
                            ("profile", "Profile"),
                            ("button", "Shared button"),
                            ("game", "Chat and description"),
                        ],
                        max_length=8,
                    ),
                ),
                ("target", models.PositiveBigIntegerField(null=True)),
                ("content", models.TextField(blank=True, help_text="What the player had written.")),
                (
                    "hidden",
                    models.JSONField(default=dict, help_text="What lifting this shows again."),
                ),
                (
                    "answer",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="accounts.report",
                    ),
                ),
                (
                    "moderator",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="decisions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "report",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="decisions",
                        to="accounts.report",
                    ),
                ),
                (
                    "sanction",
                    models.ForeignKey(
                        help_text="Lifted or upheld.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reviews",
                        to="community.decision",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PostWords",
            fields=[
                (
                    "post",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="community.post",
                    ),
                ),
                ("words", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="PostRevision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(blank=True, help_text="If it changed.", max_length=120)),
                ("text", models.TextField(max_length=16000)),
                ("replaced_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="community.post",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PrivateMessage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(max_length=5000)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_hidden", models.BooleanField(default=False, help_text="By a moderator.")),
                (
                    "is_read",
                    models.BooleanField(default=False, help_text="The author is never told."),
                ),
                (
                    "request_key",
                    models.CharField(
                        blank=True, help_text="Finds a repeated request.", max_length=64
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sent_messages",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "recipient",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="received_messages",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Conversation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("unread", models.PositiveIntegerField(default=0)),
                (
                    "other",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="conversations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "latest",
                    models.ForeignKey(
                        help_text="Of those not hidden.",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="community.privatemessage",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="profile",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("about", models.TextField(blank=True, max_length=1000)),
                ("pronouns", models.CharField(blank=True, max_length=40)),
                ("vacation_message", models.CharField(blank=True, max_length=255)),
                (
                    "is_hidden",
                    models.BooleanField(
                        default=False, help_text="By a moderator, with the picture."
                    ),
                ),
                (
                    "favourite_button",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.button",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Thread",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(help_text="Show `name` instead.", max_length=120)),
                (
                    "is_title_hidden",
                    models.BooleanField(default=False, help_text="With its opening post."),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_pinned", models.BooleanField(default=False)),
                ("is_locked", models.BooleanField(default=False)),
                (
                    "subject",
                    models.CharField(
                        blank=True,
                        choices=[("button", "Buttons"), ("tournament", "Tournaments")],
                        max_length=16,
                    ),
                ),
                ("tournament", models.PositiveBigIntegerField(null=True, unique=True)),
                (
                    "last_number",
                    models.PositiveIntegerField(default=0, help_text="Of any post, shown or not."),
                ),
                ("post_count", models.PositiveIntegerField(default=0)),
                ("last_post_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "board",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="threads",
                        to="community.board",
                    ),
                ),
                (
                    "button",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.button",
                    ),
                ),
                (
                    "last_post",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="community.post",
                    ),
                ),
                (
                    "starter",
                    models.ForeignKey(
                        help_text="Who gave its title.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="threads",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="post",
            name="thread",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="posts",
                to="community.thread",
            ),
        ),
        migrations.CreateModel(
            name="ThreadMark",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("read_number", models.PositiveIntegerField(default=0)),
                (
                    "is_following",
                    models.BooleanField(help_text="Empty until they post or choose.", null=True),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="thread_marks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "thread",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="marks",
                        to="community.thread",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="privatemessage",
            index=models.Index(fields=["recipient", "author", "id"], name="messages_between"),
        ),
        migrations.AddIndex(
            model_name="privatemessage",
            index=models.Index(fields=["author", "made_at"], name="messages_by_author"),
        ),
        migrations.AddConstraint(
            model_name="privatemessage",
            constraint=models.UniqueConstraint(
                condition=models.Q(("request_key__gt", "")),
                fields=("author", "request_key"),
                name="one_message_a_request",
            ),
        ),
        migrations.AddConstraint(
            model_name="conversation",
            constraint=models.UniqueConstraint(fields=("player", "other"), name="one_conversation"),
        ),
        migrations.AddIndex(
            model_name="thread",
            index=models.Index(
                condition=models.Q(("is_pinned", True)), fields=["board"], name="pinned"
            ),
        ),
        migrations.AddIndex(
            model_name="thread",
            index=models.Index(fields=["board", "last_post_at", "id"], name="board_activity"),
        ),
        migrations.AddIndex(
            model_name="thread",
            index=models.Index(fields=["last_post_at", "id"], name="threads_by_activity"),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(fields=["thread", "made_at", "id"], name="posts_by_time"),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(fields=["author", "made_at"], name="posts_by_author"),
        ),
        migrations.AddConstraint(
            model_name="post",
            constraint=models.UniqueConstraint(
                fields=("thread", "number"), name="one_post_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="threadmark",
            constraint=models.UniqueConstraint(
                fields=("player", "thread"), name="one_mark_a_thread"
            ),
        ),
    ]
