import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotation", "0014_limits_of_any_word"),
    ]

    operations = [
        migrations.AddField(
            model_name="sampleitem",
            name="is_spread",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.CreateModel(
            name="SenseProposal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("collocates", models.JSONField()),
                ("definition", models.TextField(blank=True)),
                (
                    "word",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="proposals",
                        to="annotation.sampleword",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
    ]
