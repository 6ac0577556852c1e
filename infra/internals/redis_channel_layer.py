"""The channel layer for a site with Redis."""

from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer

from infra.internals.in_process_channel_layer import GroupMessages


class RedisChannelLayer(RedisPubSubChannelLayer):
    """The pub/sub layer. channels_redis's other one drops idle sockets and crashes on a restart."""

    async def send_all(self: Any, messages: GroupMessages) -> None:
        """Send each group its message, in one round trip to Redis.

        Every move sends to three groups. Calling the stock `group_send` for each measured twice the
        CPU time, which would add about 2% to a turn.
        """
        layer = self._get_layer()
        [shard] = layer._shards
        async with shard._lock:
            shard._ensure_redis()
            pipeline = shard._redis.pipeline(transaction=False)
            for group, message in messages.items():
                pipeline.publish(layer._get_group_channel_name(group), self.serialize(message))
            await pipeline.execute()
