"""Usages that still have a retired sense begin to wait for an adjudicator."""

from django.db import migrations
from django.db.models import Q


def follow_retirements(apps, schema_editor):
    Item = apps.get_model("annotation", "Item")
    SampleSense = apps.get_model("annotation", "SampleSense")
    for sense in SampleSense.objects.filter(retired=True, merged_into=None):
        senses = SampleSense.objects.filter(word=sense.word_id)
        # Splits were not recorded, but one that began a coarse group named it after the sense.
        if sense.coarse == sense.name:
            senses.filter(coarse=sense.name, number__gt=sense.number).update(split_from=sense)

        labels, merged = [], [sense]
        while merged:
            labels += [each.label for each in merged]
            merged = list(senses.filter(merged_into__in=merged))
        imported = Q(resolution="imported", sample_item__imported_labels__has_any_keys=labels)
        items = Item.objects.filter(Q(final_label__in=labels) | imported, sample_item__word=sense.word_id)
        items.filter(resolution__in=["unanimous", "single"]).update(resolution="outdated")
        items.filter(resolution__in=["adjudicated", "imported"]).update(resolution="reopened")


class Migration(migrations.Migration):
    dependencies = [("annotation", "0007_retagging")]

    operations = [migrations.RunPython(follow_retirements)]
