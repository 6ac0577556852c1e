"""The demo's moderator, with a report and an answer waiting, and its code of conduct."""

from django.contrib.auth.models import Permission

from accounts.models import Player, Report
from accounts.safety.reports import Evidence, make_report
from buttonmen_site.demo import PASSWORD
from community.club.actions import save_settings
from community.forum.actions import start_thread
from community.models.forum import Board
from community.models.moderation import Decision
from community.moderation import actions, content
from community.private_messages.actions import send

MODERATOR_NAME = "Demo-Moderator"
CONDUCT = "This is a sample. A club writes its own.\n\n1. Be kind.\n2. Do not advertise."


def create(visitor: Player, rival: Player) -> None:
    """Add a moderator who can also change the club's settings, and tell the visitor of them."""
    moderator = Player.objects.create_user(MODERATOR_NAME)
    moderator.is_moderator = True
    moderator.set_password(PASSWORD)
    moderator.save()
    moderator.user_permissions.add(Permission.objects.get(codename="change_club"))
    save_settings({"conduct": CONDUCT}, revision=0)

    spammer, general = Player.objects.create_user("Demo-Spammer"), Board.objects.get(name="General")
    spam = start_thread(spammer, general, "Cheap dice", "A sample of spam, for you to remove.")
    if copy := content.find(Report.Kind.POST, spam.pk):
        evidence = Evidence(copy.kind, copy.id, copy.text)
        make_report(rival, spammer, Report.Reason.SPAM, "", evidence=evidence)

    warning = actions.Measures("A sample warning: do not gloat.", penalty=Decision.Kind.WARN)
    [warned] = actions.sanction(moderator, rival, warning)
    actions.answer(rival, warned.pk, "A sample answer: I only said that I had won.")

    how = f"sign in as {MODERATOR_NAME}, with the password `{PASSWORD}`"
    send(moderator, visitor, f"To try moderating, {how}, and press the flag at the top.")
