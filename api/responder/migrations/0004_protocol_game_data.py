from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("responder", "0003_login_token"),
    ]

    operations = [
        # The table's name is fixed first, so that renaming the model leaves it alone.
        migrations.AlterModelTable("annex", "responder_annex"),
        migrations.RenameModel("Annex", "ProtocolGameData"),
        migrations.AlterField(
            model_name="protocolgamedata",
            name="game",
            field=models.OneToOneField(
                on_delete=models.CASCADE,
                primary_key=True,
                related_name="protocol_data",
                serialize=False,
                to="games.game",
            ),
        ),
        migrations.AddField(
            model_name="protocolgamedata",
            name="timestamp_offset",
            field=models.BigIntegerField(default=0, help_text="Added to the game's timestamp."),
        ),
    ]
