"""The periodic Celery task that looks after personal buttons."""

from celery import shared_task

from analysis.personal_button import catalogue_entry, earning


@shared_task(name="analysis.sweep_personal_buttons")
def sweep_personal_buttons() -> None:
    earning.sweep()
    catalogue_entry.follow_renamed_players()
