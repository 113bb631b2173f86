from django.contrib.postgres.fields import ArrayField
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("induction", "0006_ruled_spellings")]

    operations = [
        migrations.CreateModel(
            "Preview",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("query", models.JSONField()),
                ("lemmas", ArrayField(models.TextField())),
                ("figures", models.JSONField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "inventory",
                    models.ForeignKey(
                        "induction.inventory", models.CASCADE, related_name="previews"
                    ),
                ),
                (
                    "run",
                    models.ForeignKey("induction.run", models.CASCADE, null=True, related_name="+"),
                ),
            ],
        )
    ]
