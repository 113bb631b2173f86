from django.db import migrations, models

LINK_INVENTORIES = """
INSERT INTO annotation_campaign_inventories (campaign_id, inventory_id)
SELECT id, inventory_id FROM annotation_campaign WHERE inventory_id IS NOT NULL
"""
NAME_INVENTORIES = """
UPDATE annotation_adjectiveyield SET inventory = coalesce(campaign.origin ->> 'inventory', '')
FROM annotation_campaign campaign WHERE campaign.id = campaign_id
"""


class Migration(migrations.Migration):
    dependencies = [("annotation", "0012_indexes_for_large_campaigns")]

    operations = [
        migrations.AddField(
            "campaign",
            "inventories",
            models.ManyToManyField("induction.inventory", related_name="campaigns"),
        ),
        migrations.AddField("itemusage", "preverb_start", models.PositiveIntegerField(null=True)),
        migrations.AddField("itemusage", "preverb_end", models.PositiveIntegerField(null=True)),
        migrations.AddField("draftshortcuts", "by_pos", models.JSONField(default=dict)),
        migrations.AddField("adjectiveyield", "pos", models.CharField(default="ADJ", max_length=10)),
        migrations.AddField(
            "adjectiveyield", "inventory", models.TextField(default=""), preserve_default=False
        ),
        migrations.AlterModelOptions("adjectiveyield", {"ordering": ["lemma", "pos", "draw"]}),
        migrations.RunSQL([LINK_INVENTORIES, NAME_INVENTORIES, "SET CONSTRAINTS ALL IMMEDIATE"]),
        migrations.RemoveField("campaign", "inventory"),
    ]
