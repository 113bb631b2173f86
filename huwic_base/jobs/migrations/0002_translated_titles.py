from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial")]

    operations = [
        migrations.RenameField("job", "title", "untranslated_title"),
        migrations.AddField(
            "job", "subject", models.TextField(blank=True, default=""), preserve_default=False
        ),
    ]
