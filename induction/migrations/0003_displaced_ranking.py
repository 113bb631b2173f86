from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("induction", "0002_imported_history")]

    operations = [
        migrations.AddField(
            model_name="revision", name="displaced", field=models.JSONField(null=True)
        ),
    ]
