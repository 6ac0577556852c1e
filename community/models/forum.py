"""The models of the forum."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from games.models import Button

MAX_BOARD_NAME_LENGTH, MAX_BOARD_DESCRIPTION_LENGTH = 60, 300
MAX_TITLE_LENGTH, MAX_POST_LENGTH = 120, 16_000
POSTS_PER_PAGE = 25
HIDDEN_TITLE = "Title hidden by a moderator"


class Subject(models.TextChoices):
    """What can have a thread of its own, shown on its page."""

    BUTTON = "button", "Buttons"
    TOURNAMENT = "tournament", "Tournaments"


class Board(models.Model):
    name = models.CharField(max_length=MAX_BOARD_NAME_LENGTH)
    description = models.CharField(max_length=MAX_BOARD_DESCRIPTION_LENGTH, blank=True)
    position = models.PositiveIntegerField(default=0)
    is_for_news = models.BooleanField(default=False, help_text="Only moderators start threads.")
    subject = models.CharField(
        max_length=16, choices=Subject, blank=True, help_text="Their threads are made here."
    )

    class Meta:
        ordering = ["position", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["subject"], condition=~models.Q(subject=""), name="one_board_a_subject"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("forum:board", args=[self.pk])


class Thread(models.Model):
    board = models.ForeignKey(Board, models.PROTECT, related_name="threads", db_index=False)
    title = models.CharField(max_length=MAX_TITLE_LENGTH, help_text="Show `name` instead.")
    is_title_hidden = models.BooleanField(default=False, help_text="With its opening post.")
    starter = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="threads", help_text="Who gave its title."
    )
    made_at = models.DateTimeField(default=timezone.now)
    is_pinned = models.BooleanField(default=False)
    is_locked = models.BooleanField(default=False)

    subject = models.CharField(max_length=16, choices=Subject, blank=True)
    button = models.OneToOneField(Button, models.SET_NULL, null=True, related_name="+")
    # Not a foreign key, because `community` may not depend on `tournaments`.
    tournament = models.PositiveBigIntegerField(null=True, unique=True)

    last_number = models.PositiveIntegerField(default=0, help_text="Of any post, shown or not.")
    # These three leave out hidden and deleted posts.
    post_count = models.PositiveIntegerField(default=0)
    last_post = models.ForeignKey("Post", models.SET_NULL, null=True, related_name="+")
    last_post_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["board"], condition=models.Q(is_pinned=True), name="pinned"),
            models.Index(fields=["board", "last_post_at", "id"], name="board_activity"),
            models.Index(fields=["last_post_at", "id"], name="threads_by_activity"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("forum:thread", args=[self.pk])

    @property
    def name(self) -> str:
        """Return the title to show. A button's thread has the button's present name."""
        if self.is_title_hidden:
            return HIDDEN_TITLE
        return self.button.name if self.button else self.title

    @property
    def subject_url(self) -> str | None:
        """Return the path of the button or tournament that it is about, if any."""
        if self.tournament:
            return reverse("tournaments:event", args=[self.tournament])
        return self.button.get_absolute_url() if self.button else None


class Post(models.Model):
    """A post. Its row outlasts hiding and deletion, so every later post stays on its page."""

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="posts", db_index=False)
    number = models.PositiveIntegerField(default=1, help_text="Its place in the thread, from 1.")
    author = models.ForeignKey(Player, models.CASCADE, related_name="posts", db_index=False)
    text = models.TextField(max_length=MAX_POST_LENGTH)
    made_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(null=True)
    is_hidden = models.BooleanField(default=False, help_text="By a moderator.")
    is_deleted = models.BooleanField(default=False, help_text="By its author. It has no text.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["thread", "number"], name="one_post_a_number")
        ]
        indexes = [
            models.Index(fields=["thread", "made_at", "id"], name="posts_by_time"),
            models.Index(fields=["author", "made_at"], name="posts_by_author"),
        ]

    def __str__(self) -> str:
        return f"Post {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("forum:post", args=[self.thread_id, self.number])

    @property
    def is_shown(self) -> bool:
        return not (self.is_hidden or self.is_deleted)


class PostRevision(models.Model):
    """What a post said before an edit or its deletion. Only moderators read it."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="revisions")
    title = models.CharField(max_length=MAX_TITLE_LENGTH, blank=True, help_text="If it changed.")
    text = models.TextField(max_length=MAX_POST_LENGTH)
    replaced_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Revision {self.pk}"


class PostWords(models.Model):
    """The words by which a shown post is found. `community.forum.search_index` indexes them."""

    post = models.OneToOneField(Post, models.CASCADE, primary_key=True, related_name="+")
    words = models.TextField()

    def __str__(self) -> str:
        return f"Words of post {self.pk}"


class ThreadMark(models.Model):
    """How far a player has read a thread, and whether they follow it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="thread_marks", db_index=False)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="marks")
    read_number = models.PositiveIntegerField(default=0)
    is_following = models.BooleanField(null=True, help_text="Empty until they post or choose.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "thread"], name="one_mark_a_thread")
        ]

    def __str__(self) -> str:
        return f"Thread mark {self.pk}"


class ForumReader(models.Model):
    """A player's settings for the whole forum."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    all_read_at = models.DateTimeField(null=True, help_text="No earlier post is unread.")
    next_goes_to_posts = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Forum reader {self.pk}"
