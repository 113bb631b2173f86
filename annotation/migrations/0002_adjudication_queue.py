from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotation", "0001_initial"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                condition=models.Q(
                    ("resolution__in", ["disputed", "discussed", "adjudicated", "dropped"])
                ),
                fields=["campaign", "lemma", "ordinal"],
                name="adjudication_queue",
            ),
        ),
    ]
