"""Make `migrate` cheaper in tests. It runs the same SQL.

After each operation, Django builds again every model that is related to the changed one, which here
is nearly all of them. An operation that only adds something needs just its own model built again.
A server that starts `from_scratch`, and `tests/clean_install.py`, migrate without this.
"""

from copy import copy
from unittest.mock import patch

from django.db import migrations
from django.db.migrations.state import ProjectState

ONLY_ADDING = (
    migrations.AddConstraint,
    migrations.AddField,
    migrations.AddIndex,
    migrations.CreateModel,
)

stock_apply = migrations.Migration.apply


def reload_alone(state, app_label, model_name, delay=False):
    """Build one model again, with its many-to-many tables."""
    if "apps" in vars(state):
        old = state.apps.all_models[app_label].get(model_name)
        links = [each.remote_field.through for each in old._meta.local_many_to_many] if old else []
        made = [link._meta.model_name for link in links if link._meta.auto_created]
        state._reload({(app_label, name) for name in [model_name, *made]})
        state.is_delayed = state.has_stale_models = True


def apply(migration, state, schema_editor, collect_sql=False):
    """Apply a migration, with every model built afresh before any other kind of operation."""
    for operation in migration.operations:
        step = copy(migration)
        step.operations = [operation]
        if isinstance(operation, ONLY_ADDING):
            with patch.object(ProjectState, "reload_model", reload_alone):
                stock_apply(step, state, schema_editor, collect_sql)
        else:
            if vars(state).pop("has_stale_models", False):
                state.clear_delayed_apps_cache()
                state.is_delayed = False
                assert state.apps
            stock_apply(step, state, schema_editor, collect_sql)
    return state


def install():
    migrations.Migration.apply = apply
