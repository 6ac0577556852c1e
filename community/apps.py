"""The app's configuration, which connects its signal receivers."""

from django.apps import AppConfig


class CommunityConfig(AppConfig):
    name = "community"

    def ready(self) -> None:
        from community.forum import receivers as forum
        from community.moderation import receivers as moderation
        from community.people import receivers as people
        from community.private_messages import receivers as private_messages

        for receivers in (forum, moderation, people, private_messages):
            receivers.connect()
