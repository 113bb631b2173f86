from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("annotation", "0010_draft_shortcuts")]

    operations = [
        migrations.AlterField(
            "adjectiveyield",
            "limit",
            models.CharField(
                choices=[
                    ("full", "It has as many as were asked for"),
                    ("nouns", "Its senses have no more nouns"),
                    ("sentences", "Its other nouns have no good, unused sentence in these sources"),
                    ("unattested", "The corpora do not have it with its other nouns"),
                    ("quota", "Its other sentences would overrun a quota"),
                    ("suspended", "A distinction between its senses is suspended"),
                    ("similarity", "Its other nouns are too alike or unlike to match the labels"),
                    ("one_sense", "It has only one accepted sense"),
                ],
                max_length=15,
            ),
        ),
    ]
