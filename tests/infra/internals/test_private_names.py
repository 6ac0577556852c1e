"""Libraries' private parts: each is as we expect it, and only infra/internals/ uses any.

A part is private if its name starts with an underscore, if it is in a package named `internal`, or
if it is among the undocumented parts listed here.
"""

import ast
import importlib
import inspect
import pkgutil
import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
INTERNALS = ROOT / "infra" / "internals"
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PACKAGES = PYPROJECT["tool"]["importlinter"]["root_packages"]

DOCUMENTED_UNDERSCORES = {
    *("_meta", "_default_manager", "_base_manager", "_state"),  # Django's models
    *("_asdict", "_fields", "_make", "_replace", "_exit"),  # named tuples, and os
}
UNDOCUMENTED_MODULES = (
    *("celery.beat", "celery.concurrency", "celery.worker", "channels.consumer.get_handler_name"),
    *("django.core.handlers", "django.db.backends.postgresql", "django.db.backends.sqlite3"),
    *("django.db.migrations.executor", "django.db.migrations.loader", "django.db.models.sql"),
    *("django.db.models.base.ModelState", "uvicorn.protocols"),
)
UNDOCUMENTED_ATTRIBUTES = {"get_compiler", "has_filters"}  # of a queryset's `query`

# For each of our modules: a library's class or module, and the parts of it that we use.
#   name(a, b)    we call it, and these are its parameters
#   !name(a, b)   we override or replace it, so the library must also still call it
#   name          an attribute
PRIVATE_PARTS = {
    "allauth_flows": {
        "allauth.account.internal.flows.login": ["get_authentication_records(request, user)"],
        "allauth.account.internal.flows.reauthentication": [
            "is_reauthentication_required(request, app)",
            "raise_if_reauthentication_required(request, app)",
            "resume_request(request)",
        ],
        "allauth.core.internal.ratelimit": [
            "consume(request, app, action, config, key, user, dry_run, limit_get, raise_exception)"
        ],
        "allauth.mfa.totp.internal.auth": ["SECRET_SESSION_KEY", "get_totp_secret(regenerate)"],
        "allauth.socialaccount.internal.flows.login": [
            "record_authentication(request, sociallogin)"
        ],
    },
    "allauth_hooks": {
        "allauth.account.adapter:DefaultAccountAdapter": [
            "!_get_login_attempts_cache_key(request, credentials)",
            "!_delete_login_attempts_cached_email(request, credentials)",
        ],
        "allauth.account.auth_backends:AuthenticationBackend": [
            "!_authenticate(request, credentials)",
            "_check_password(user, password)",
        ],
        "allauth.mfa.adapter:DefaultMFAAdapter": [
            "!_get_site_name()",
            "!_get_user_identifier(user)",
        ],
    },
    "allauth_rate_limit_patches": {
        "allauth.core.internal.ratelimit": [
            "!cache_lock(cache_key)",
            "!clear(request, app, action, whose)",
            "get_cache_key(request, app, action, rate, key, user)",
            "get_rates(app, action, config)",
        ],
    },
    "asgi_handler": {
        "django.core.handlers.asgi:ASGIHandler": [
            "create_request(scope, body_file)",
            "get_response(request)",
            "load_middleware(is_async)",
        ],
        "django.core.handlers.asgi:ASGIRequest": ["__init__(scope, body_file)"],
    },
    "atomic_migrate": {
        "django.core.management.commands.migrate:Command": [
            "!migration_progress_callback(action, migration, fake)"
        ],
        "django.db.migrations.executor:MigrationExecutor": [
            "detect_soft_applied(project_state, migration)",
            "recorder",
        ],
    },
    "celery_scheduler": {
        "celery.beat:ScheduleEntry": ["default_now()", "last_run_at"],
        "celery.beat:Scheduler": [
            "!setup_schedule()",
            "!tick(event_t, min, heappop, heappush)",
            "max_interval",
            "populate_heap(event_t, heapify)",
        ],
    },
    "celery_worker": {
        "celery.beat": ["EmbeddedService(app, max_interval, kwargs)"],
        "celery.concurrency.thread:TaskPool": [
            "!on_apply(target, args, kwargs, callback, accept_callback, _)"
        ],
        "celery.worker.state": ["active_requests", "should_stop"],
    },
    "consumer_dispatch": {"channels.consumer": ["get_handler_name(message)"]},
    "in_process_channel_layer": {"channels.layers:InMemoryChannelLayer": ["!_clean_expired()"]},
    "migration_history": {
        "django.db.migrations.executor:MigrationExecutor": [
            "loader",
            "migrate(targets, plan, state, fake, fake_initial)",
            "migration_plan(targets, clean_start)",
        ],
        "django.db.migrations.loader:MigrationLoader": [
            "applied_migrations",
            "disk_migrations",
            "graph",
            "project_state(nodes, at_end)",
        ],
    },
    "postgresql_backend/base": {
        "django.db.backends.postgresql.base:DatabaseWrapper": [
            "!close_if_unusable_or_obsolete()",
            "!get_new_connection(conn_params)",
            "errors_occurred",
            "pool",
        ],
        "psycopg:Connection": ["!wait(gen, interval, timeout)"],
        "psycopg_pool:ConnectionPool": ["connection_class"],
    },
    "prepared_cursors": {
        "django.db.backends.postgresql.base": ["ServerBindingCursor"],
        "django.db.backends.postgresql.base:DatabaseWrapper": [
            "_prepare_cursor(cursor)",
            "wrap_database_errors",
        ],
    },
    "query_compiler": {
        "django.db.models.base:ModelState": ["adding", "db"],
        "django.db.models.sql.compiler:SQLCompiler": [
            "annotation_col_map",
            "apply_converters(rows, converters)",
            "as_sql(with_limits, with_col_aliases)",
            "get_converters(expressions)",
            "klass_info",
            "select",
        ],
        "django.db.models.sql.query:Query": [
            "clone()",
            "get_compiler(using, connection, elide_empty)",
        ],
    },
    "redis_channel_layer": {
        "channels_redis.pubsub:RedisPubSubChannelLayer": ["_get_layer()", "serialize(message)"],
        "channels_redis.pubsub:RedisPubSubLoopLayer": ["_get_group_channel_name(group)", "_shards"],
        "channels_redis.pubsub:RedisSingleShardConnection": ["_ensure_redis()", "_lock", "_redis"],
    },
    "session_store": {
        "django.contrib.sessions.backends.db:SessionStore": [
            "!_get_session_from_db()",
            "_session_key",
        ],
    },
    "sqlite_backend/base": {
        "django.db.backends.sqlite3.base:DatabaseWrapper": [
            "!_close()",
            "!_commit()",
            "!_rollback()",
            "!_start_transaction_under_autocommit()",
        ],
    },
    "unsaved_password": {"django.contrib.auth.base_user:AbstractBaseUser": ["_password"]},
    "uvicorn_timeouts": {
        "uvicorn.protocols.http.h11_impl:H11Protocol": [
            "!handle_websocket_upgrade(event)",
            "!on_response_complete()",
            "conn",
            "timeout_keep_alive_task",
            "transport",
        ],
        "uvicorn.protocols.websockets.websockets_sansio_impl:WebSocketsSansIOProtocol": [
            "transport"
        ],
    },
}


def name_of(part):
    return re.search(r"\w+", part)[0]


def change_in(owner_path, part):
    """Return how the library's part differs from the listed one, or None."""
    try:
        owner, name = pkgutil.resolve_name(owner_path), name_of(part)
    except (ImportError, AttributeError):
        return "its class or module is gone"
    if "(" not in part:
        return None if hasattr(owner, name) or is_set_on_instances(owner, name) else "it is gone"
    if not hasattr(owner, name):
        return "it is gone"
    parameters = [p for p in inspect.signature(getattr(owner, name)).parameters if p != "self"]
    if parameters != re.findall(r"\w+", part)[1:]:
        return f"its parameters are now ({', '.join(parameters)})"
    if part.startswith("!") and not is_used_by_library(owner_path, name):
        return "the library no longer calls it"
    return None


def is_set_on_instances(owner, name):
    classes = [each for each in getattr(owner, "__mro__", []) if each is not object]
    return any(re.search(rf"self\.{name}\b[^=\n]*= ", inspect.getsource(each)) for each in classes)


def is_used_by_library(owner_path, name):
    library = importlib.import_module(re.match(r"\w+", owner_path)[0])
    use = re.compile(rf"\.{name}\b|(?<!def )\b{name}\(")
    texts = (file.read_text("utf-8") for file in Path(library.__file__).parent.rglob("*.py"))
    return any(name in text and use.search(text) for text in texts)


def private_uses(source, namespace):
    """Return the libraries' private names in this code. `namespace()` gives its globals."""
    nodes = list(ast.walk(ast.parse(source)))
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    own, overridden = set().union(*map(names_defined_by, nodes)), set()
    for node in filter(is_subclass_definition, nodes):
        defined = set(filter(is_private, set().union(*map(names_defined_by, ast.walk(node)))))
        if not (defined or any(map(is_private, attributes - own))):
            continue  # so that most modules need not be imported
        for base in getattr(namespace().get(node.name), "__mro__", [])[1:]:
            if is_ours(base.__module__):
                own |= vars(base).keys()
            else:
                overridden |= defined & vars(base).keys()
    imported = set().union(*map(names_imported_by, nodes))
    return {
        *overridden,
        *filter(is_private, attributes - own),
        *(attributes & UNDOCUMENTED_ATTRIBUTES),
        *filter(is_private_import, imported),
    }


def is_subclass_definition(node):
    return isinstance(node, ast.ClassDef) and node.bases


def names_defined_by(node):
    match node:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
            return {name}
        case ast.Name(id=name, ctx=ast.Store()):
            return {name}
        case ast.Attribute(value=ast.Name(id="self" | "cls"), attr=name, ctx=ast.Store()):
            return {name}
    return set()


def names_imported_by(node):
    match node:
        case ast.Import(names=names):
            return {alias.name for alias in names}
        case ast.ImportFrom(module=module, names=names, level=0):
            return {f"{module}.{alias.name}" for alias in names}
    return set()


def is_ours(dotted):
    return dotted.partition(".")[0] in PACKAGES


def is_private(name):
    return bool(re.match("_[^_]", name)) and name not in DOCUMENTED_UNDERSCORES


def is_private_import(dotted):
    is_marked = any(part == "internal" or is_private(part) for part in dotted.split("."))
    return not is_ours(dotted) and (is_marked or dotted.startswith(UNDOCUMENTED_MODULES))


def private_uses_in(file):
    module = ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    return private_uses(file.read_text("utf-8"), lambda: vars(importlib.import_module(module)))


@pytest.mark.parametrize("module", PRIVATE_PARTS)
def test_the_libraries_still_have_the_parts_that_we_use(module):
    changes = [
        f"infra/internals/{module}.py relies on {owner} {part.lstrip('!')}, but {change}."
        for owner, parts in PRIVATE_PARTS[module].items()
        for part in parts
        if (change := change_in(owner, part))
    ]
    assert not changes, "\n".join(changes)


def test_every_private_part_that_the_internals_use_is_listed():
    for file in INTERNALS.rglob("*.py"):
        owners = PRIVATE_PARTS.get(file.relative_to(INTERNALS).with_suffix("").as_posix(), {})
        listed = set()
        for owner, parts in owners.items():
            path, names = owner.replace(":", "."), list(map(name_of, parts))
            listed |= {path, owner.partition(":")[0], *names, *(f"{path}.{n}" for n in names)}
        unlisted = private_uses_in(file) - listed
        assert not unlisted, f"Add these to PRIVATE_PARTS for {file.name}: {sorted(unlisted)}"


def test_no_other_code_uses_a_private_part():
    files = [file for package in PACKAGES for file in (ROOT / package).rglob("*.py")]
    found = {
        str(file.relative_to(ROOT)): sorted(uses)
        for file in files
        if not file.is_relative_to(INTERNALS) and (uses := private_uses_in(file))
    }
    assert not found, f"Use a public API, or move these uses to infra/internals/: {found}"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def f(rows): return rows._result_cache", {"_result_cache"}),
        ("def f(rows): rows._result_cache = None", {"_result_cache"}),
        ("from allauth.core.internal import ratelimit", {"allauth.core.internal.ratelimit"}),
        ("from celery.worker import state", {"celery.worker.state"}),
        ("from django.forms import Form\nclass F(Form):\n def _post_clean(s): 1", {"_post_clean"}),
        ("from django.forms import Form\nclass F(Form):\n def _ours(s): s._ours()._meta", set()),
    ],
)
def test_the_search_tells_a_librarys_private_names_from_our_own(source, expected):
    namespace = {}
    exec(source, namespace)
    assert private_uses(source, lambda: namespace) == expected


@pytest.mark.parametrize(
    ("owner", "part", "change"),
    [
        ("channels.no_such_module", "anything", "its class or module is gone"),
        ("channels.layers:InMemoryChannelLayer", "_missing", "it is gone"),
        ("channels.consumer", "get_handler_name(event)", "its parameters are now (message)"),
        ("channels.auth", "!logout(scope)", "the library no longer calls it"),
    ],
)
def test_each_kind_of_change_in_a_library_is_named(owner, part, change):
    assert change_in(owner, part) == change
