from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("stats", "0003_correct_past_games")]

    # The table is named first, so that renaming the model leaves it as it is.
    operations = [
        migrations.AlterModelTable(name="Ledger", table="stats_ledger"),
        migrations.RenameModel(old_name="Ledger", new_name="CountingState"),
    ]
