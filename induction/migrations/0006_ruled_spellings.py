from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("induction", "0005_stored_space")]

    operations = [
        migrations.AddField("inventory", "ruled_spellings", models.JSONField(default=list)),
    ]
