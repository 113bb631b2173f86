from django.db import migrations, models


def record_runs(apps, schema_editor):
    """A run is an inventory's if an adjective refers to it, or a merged sense has its name."""
    runs = apps.get_model("induction", "Run").objects.select_related("corpus", "vectors")
    for inventory in apps.get_model("induction", "Inventory").objects.all():
        for run in runs:
            merged_since = inventory.batches.filter(action="merge", created_at__gte=run.created_at)
            taken = models.Q(run=run)
            if run.created_at <= inventory.created_at or merged_since.exists():
                taken |= models.Q(content__senses__contains=[{"origin": run.name}])
            if inventory.adjectives.filter(taken).exists():
                inputs = {"corpus": run.corpus.name, "vectors": run.vectors and run.vectors.name}
                inventory.run_records.create(
                    name=run.name,
                    made_at=run.created_at,
                    parameters={"method": run.method, **inputs, **run.parameters},
                    figures=run.figures,
                )


class Migration(migrations.Migration):
    dependencies = [("induction", "0003_displaced_ranking")]

    operations = [
        migrations.AlterField(
            "inventory",
            "vectors",
            models.ForeignKey("induction.vectors", models.PROTECT, null=True, related_name="inventories"),
        ),
        migrations.CreateModel(
            "RunRecord",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("inventory", models.ForeignKey("induction.inventory", models.CASCADE, related_name="run_records")),
                ("name", models.TextField(db_collation="hu-x-icu")),
                ("made_at", models.DateTimeField()),
                ("parameters", models.JSONField()),
                ("figures", models.JSONField()),
            ],
            options={
                "ordering": ["name", "made_at"],
                "constraints": [models.UniqueConstraint("inventory", "name", "made_at", name="one_record")],
            },
        ),
        # PostgreSQL builds no index on a table whose new rows still wait to be checked.
        migrations.RunSQL("SET CONSTRAINTS ALL IMMEDIATE", migrations.RunSQL.noop),
        migrations.RunPython(record_runs, migrations.RunPython.noop),
    ]
