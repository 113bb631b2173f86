import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("induction", "0007_preview")]

    operations = [
        migrations.CreateModel(
            name="StoredRelations",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("folder", models.CharField(max_length=200)),
                ("pos", models.CharField(max_length=10)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="relations",
                        to="induction.corpus",
                    ),
                ),
            ],
            options={"abstract": False},
        ),
    ]
