"""Live updates and Celery: through Redis if REDIS_URL is set, and otherwise within the process."""

import re
from typing import Any

from buttonmen_site.settings import environment
from buttonmen_site.settings.data import DATABASES
from buttonmen_site.settings.mail import BUTTONMEN_MAIL_DELAY

_example = "redis://:password@host:6379/0"
_redis = environment.url("REDIS_URL", ["redis", "rediss"], like=_example)
if _redis and not re.fullmatch(r"/?[0-9]*", _redis.path):
    environment.refuse("REDIS_URL", f"must look like {_example}")
if _redis and _redis.query:
    from redis.asyncio import ConnectionPool

    try:
        _pool: Any = ConnectionPool.from_url(_redis.geturl())
        _pool.make_connection()  # which does not connect
    except (TypeError, ValueError):
        environment.refuse("REDIS_URL", "must have only options that redis-py takes after its ?")

REDIS_URL = _redis.geturl() if _redis else ""
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
CHANNEL_LAYERS: dict[str, Any]

if _redis:
    # Pub/sub ignores Redis's database numbers, so sites that share a Redis need a prefix each.
    _prefix = f"buttonmen:{DATABASES['default']['NAME']}:"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"global_keyprefix": _prefix, "socket_connect_timeout": 5}
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": "required"} if _redis.scheme == "rediss" else None
    CHANNEL_LAYERS = {
        "default": {
            # RedisChannelLayer drops idle sockets, and crashes consumers when Redis restarts.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": _prefix},
        },
    }
else:
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.05}
    CHANNEL_LAYERS = {"default": {"BACKEND": "games.live.layer.OneProcessLayer"}}

CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_ROUTES = {"games.think": {"queue": "thinking"}}
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

# Work waits in the database, and beat only prompts a sweep for it. So a lost prompt is not worth
# a retry, a late one can expire, and beat has nothing to remember between runs.
_sweep_every = min(5, max(0.5, BUTTONMEN_MAIL_DELAY / 4))
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "end abandoned games": {
        "task": "games.end_abandoned",
        "schedule": 600,
        "options": {"expires": 600},
    },
    "think, in case a nudge was lost": {
        "task": "games.think",
        "schedule": 3,
        "options": {"expires": 5},
    },
    "send mail that is due": {
        "task": "notifications.send_due",
        "schedule": _sweep_every,
        "options": {"expires": 5},
    },
    "push notices that are due": {
        "task": "notifications.push_due",
        "schedule": _sweep_every,
        "options": {"expires": 5},
    },
    "run tournaments": {
        "task": "tournaments.sweep",
        "schedule": 3,
        "options": {"expires": 5},
    },
    "count finished games": {
        "task": "stats.count_waiting",
        "schedule": 10,
        "options": {"expires": 10},
    },
    "fit the buttons' strengths": {
        "task": "stats.fit_strengths",
        "schedule": 30,
        "options": {"expires": 30},
    },
    "forget old advice": {
        "task": "games.forget_advice",
        "schedule": 3600,
        "options": {"expires": 3600},
    },
    "clear expired logins, analyses and counts": {
        "task": "site.clear_expired",
        "schedule": 3600,
        "options": {"expires": 3600},
    },
    "forget old notices": {
        "task": "notifications.prune",
        "schedule": 3600,
        "options": {"expires": 3600},
    },
}
