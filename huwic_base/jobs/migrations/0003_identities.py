from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("jobs", "0002_translated_titles")]

    operations = [
        migrations.AddField("job", "uses", models.JSONField(default=list)),
        migrations.AddField("job", "result_identity", models.TextField(blank=True)),
    ]
