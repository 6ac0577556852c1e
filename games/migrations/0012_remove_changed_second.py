from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_simplify_models"),
    ]

    operations = [
        migrations.RemoveField(model_name="game", name="changed_second"),
    ]
