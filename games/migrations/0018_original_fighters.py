"""Give a button a line, an idea and a portrait, and a set a description."""

from django.db import migrations, models

import games.models.buttons


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0017_summarise_series"),
    ]

    operations = [
        migrations.AddField(
            model_name="button",
            name="idea",
            field=models.CharField(blank=True, help_text="How its recipe plays.", max_length=300),
        ),
        migrations.AddField(
            model_name="button",
            name="line",
            field=models.CharField(blank=True, help_text="One line of character.", max_length=300),
        ),
        migrations.AddField(
            model_name="button",
            name="portrait",
            field=models.CharField(
                blank=True,
                help_text="The face on its badge, such as pomp-driven-none-none-tan-teal.",
                max_length=100,
                validators=[games.models.buttons.validate_portrait],
            ),
        ),
        migrations.AddField(
            model_name="buttonset",
            name="description",
            field=models.TextField(blank=True, max_length=2000),
        ),
        migrations.AddField(
            model_name="buttonset",
            name="featured_skills",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="buttonset",
            name="is_original",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
