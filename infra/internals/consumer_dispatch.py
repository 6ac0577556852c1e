"""Pass a message to a Channels consumer's handler without a trip to the database's thread."""

from typing import Any

from channels.consumer import get_handler_name


async def call_handler(consumer: object, message: dict[str, Any]) -> None:
    """Do what `AsyncConsumer.dispatch` does, except for closing old database connections."""
    await getattr(consumer, get_handler_name(message))(message)
