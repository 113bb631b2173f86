from django.contrib.postgres.indexes import HashIndex
from django.db import migrations, models
from django.db.models import F, Index, Q, Value
from django.db.models.functions import Replace


class Migration(migrations.Migration):
    dependencies = [("annotation", "0011_similarity_limits_yields")]

    operations = [
        migrations.AddIndex(
            "assignment",
            Index(
                fields=["campaign", "ordinal"],
                condition=Q(answered_at__isnull=True),
                name="slots_unanswered",
            ),
        ),
        migrations.AddIndex(
            "item",
            Index(
                fields=["campaign"],
                condition=~Q(final_label="") & ~Q(presupposed__in=["", F("final_label")]),
                name="overturned_items",
            ),
        ),
        migrations.AddIndex("item", Index(fields=["lemma", "campaign"], name="items_by_word")),
        migrations.AddIndex(
            "itemusage",
            HashIndex(
                Replace("text", Value(" "), output_field=models.TextField()),
                name="usages_by_sentence",
            ),
        ),
    ]
