"""Export and erase what the moderators' log holds about a player."""

from accounts.models import Player, Report
from accounts.personal_data.export import Sections, fields_of
from community.moderation import notices
from community.moderation.queries import sanctions_of


def export(player: Player, **_: object) -> Sections:
    """Return the player's sanctions as their own page shows them, with no moderator's name."""
    return {
        "sanctions": [
            {
                **fields_of(each, "kind", "reason", "content", "made_at", "until", "ended_as"),
                "answer": each.answer and each.answer.text,
                "reviews": [
                    fields_of(review, "kind", "reason", "made_at") for review in each.reviews.all()
                ],
            }
            for each in sanctions_of(player)
        ]
    }


def forget(player: Player, **_: object) -> None:
    """Erase a deleted player's answers and the log's texts about them. The entries stay."""
    player.reports.filter(kind=Report.Kind.ANSWER).delete()
    player.decisions.update(reason="", content="", hidden={})
    notices.settle_queue_notices(None)
