import django.db.models.functions.text
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_sessions_by_player"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="player",
            index=models.Index(
                django.db.models.functions.text.Upper("username"), name="players_by_name"
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["email"], name="players_by_email"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["last_active_at"], name="players_online"),
        ),
    ]
