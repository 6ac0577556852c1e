from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("api_v1", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="token",
            name="uses_messages",
            field=models.BooleanField(default=False, help_text="May reach private messages."),
        ),
    ]
