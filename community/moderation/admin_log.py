"""Put what staff do in the Django admin into the moderators' log, and tell the player."""

from accounts.models import Player
from community.models.moderation import Decision
from community.moderation import actions, content, notices

Kind = Decision.Kind


def record(
    staff: Player,
    player: Player,
    action: str,
    reason: str = "",
    target_kind: str = "",
    target: int | None = None,
    **_: object,
) -> None:
    """Log one action of the admin's. The admin itself makes the change."""
    if action == Kind.LIFT:
        _record_lifting(staff, player, target)
        return
    decision = Decision(kind=action, player=player, moderator=staff, reason=reason)
    decision.target_kind, decision.target = target_kind, target
    if action == Kind.HIDE and target and (button := content.find(target_kind, target)):
        decision.content, decision.hidden = button.text, {"buttons": [target]}
    if action == Kind.SUSPEND:
        actions.replace_earlier(player, Kind.SUSPEND)
    decision.save()
    if decision.is_sanction:
        notices.tell_sanctioned([decision])


def _record_lifting(staff: Player, player: Player, button: int | None) -> None:
    """Log that a button was allowed on the list again, or with none, that a suspension ended."""
    in_force = player.decisions.in_force()
    if button:
        lifted = in_force.filter(kind=Kind.HIDE, target_kind=Decision.Target.BUTTON, target=button)
    else:
        lifted = in_force.filter(kind=Kind.SUSPEND)
    if sanction := lifted.first():
        actions.record_review(staff, sanction, Kind.LIFT)
    else:
        reason = f"Button {button} is allowed on the list again." if button else "Reinstated."
        player.decisions.create(kind=Kind.LIFT, moderator=staff, reason=reason)
