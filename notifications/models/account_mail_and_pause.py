"""The models of account mail's stored text, and of the pause after a mail server's failure."""

from django.db import models

from notifications.models.notice_and_mail import Mail


class AccountMail(models.Model):
    """The text of a confirmation, reset or security notice, kept only until it has gone.

    Its link may open the account, so it must stay out of the admin and of exports.
    """

    mail = models.OneToOneField(Mail, models.CASCADE, primary_key=True, related_name="+")
    address = models.EmailField()
    subject = models.TextField()
    text = models.TextField()
    html = models.TextField(blank=True)
    link = models.CharField(max_length=32, blank=True, help_text="The kind of secret link in it.")
    link_key = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Text of mail {self.pk}"


class MailPause(models.Model):
    """One row, which exists from a failure of the mail server until it next takes a mail."""

    failures = models.PositiveIntegerField()
    failed_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Pause after {self.failures} failures"
