from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_index_seats_by_player_and_game"),
    ]

    operations = [
        # Each table's name is fixed first, so that renaming its model leaves it alone.
        migrations.AlterModelTable("pulse", "games_pulse"),
        migrations.RenameModel("Pulse", "Heartbeat"),
        migrations.AlterModelTable("tab", "games_tab"),
        migrations.RenameModel("Tab", "TokenBuckets"),
        migrations.AlterField(
            model_name="game",
            name="rematch_of",
            field=models.ForeignKey(
                null=True, on_delete=models.SET_NULL, related_name="+", to="games.game"
            ),
        ),
    ]
