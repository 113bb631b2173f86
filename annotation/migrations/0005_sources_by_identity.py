from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("annotation", "0004_one_kind_of_release_job"), ("induction", "0004_run_records")]

    operations = [
        migrations.AddField(
            "campaign", "corpora", models.ManyToManyField("induction.corpus", related_name="campaigns")
        ),
        migrations.AddField(
            "campaign",
            "inventory",
            models.ForeignKey("induction.inventory", models.SET_NULL, null=True, related_name="campaigns"),
        ),
        migrations.AddField(
            "campaign",
            "released_campaign",
            models.ForeignKey("annotation.campaign", models.PROTECT, null=True, related_name="+"),
        ),
        migrations.AddField("campaign", "item_edits", models.PositiveIntegerField(default=0)),
    ]
