"""Only Django's record of the models changes. Every table and column keeps its name."""

import django.db.models.deletion
from django.db import migrations, models

NEW_NAMES = {
    "Instance": "SampleItem",
    "Revision": "AnswerRevision",
    "Sense": "SampleSense",
    "Usage": "ItemUsage",
    "Word": "SampleWord",
}

RENAMED_MODELS = [
    operation
    for old, new in NEW_NAMES.items()
    for operation in (
        migrations.AlterModelTable(old, f"annotation_{old.lower()}"),
        migrations.RenameModel(old, new),
    )
]

RENAMED_FIELDS = [
    migrations.RenameField("campaign", "task", "task_name"),
    migrations.AlterField(
        "campaign", "task_name", models.CharField(db_column="task", max_length=10)
    ),
    migrations.RenameField("campaign", "origin", "origin_json"),
    migrations.AlterField(
        "campaign", "origin_json", models.JSONField(db_column="origin", default=dict)
    ),
    migrations.AlterField(
        "sampleitem",
        "item",
        models.OneToOneField(
            on_delete=django.db.models.deletion.CASCADE,
            primary_key=True,
            related_name="sample_item",
            serialize=False,
            to="annotation.item",
        ),
    ),
    migrations.AlterField(
        "sampleitem",
        "word",
        models.ForeignKey(
            on_delete=django.db.models.deletion.CASCADE,
            related_name="sample_items",
            to="annotation.sampleword",
        ),
    ),
]


class Migration(migrations.Migration):
    dependencies = [("annotation", "0002_adjudication_queue")]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[*RENAMED_MODELS, *RENAMED_FIELDS])
    ]
