from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer

from infra.internals.in_process_channel_layer import GroupMessages


class RedisChannelLayer(RedisPubSubChannelLayer):
    """Of the two in channels_redis, the other drops idle sockets and crashes on a restart."""

    async def send_all(self: Any, news: GroupMessages) -> None:
        """`group_send` for each, but in one trip to Redis. A move has three groups to tell."""
        layer = self._get_layer()
        [shard] = layer._shards
        async with shard._lock:
            shard._ensure_redis()
            trip = shard._redis.pipeline(transaction=False)
            for group, message in news.items():
                trip.publish(layer._get_group_channel_name(group), self.serialize(message))
            await trip.execute()
