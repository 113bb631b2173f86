from django.db import migrations, models

CHOICES = [("ADJ", "Adjectives"), ("NOUN", "Nouns"), ("VERB", "Verbs")]


class Migration(migrations.Migration):
    dependencies = [("induction", "0008_stored_relations")]

    operations = [
        migrations.AddField(
            model, "pos", models.CharField(choices=CHOICES, default="ADJ", max_length=10)
        )
        for model in ("run", "sweep", "storedspace", "inventory")
    ]
