from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("annotation", "0009_item_similarity")]

    operations = [
        migrations.CreateModel(
            "DraftShortcuts",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("items_version", models.JSONField()),
                ("baselines", models.JSONField()),
                (
                    "campaign",
                    models.OneToOneField("annotation.campaign", models.CASCADE, related_name="+"),
                ),
            ],
        )
    ]
