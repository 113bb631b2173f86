from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("induction", "0015_unfinished_jobs")]

    operations = [
        migrations.AddField(
            model_name="inventory", name="findings_basis", field=models.TextField(default="")
        ),
    ]
