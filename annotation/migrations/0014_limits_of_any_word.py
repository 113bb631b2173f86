from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotation", "0013_parts_of_speech"),
    ]

    operations = [
        migrations.AlterField(
            model_name="adjectiveyield",
            name="limit",
            field=models.CharField(
                choices=[
                    ("full", "It has as many as were asked for"),
                    ("nouns", "Its senses have no more collocates"),
                    ("sentences", "Its other collocates have no good, unused sentence here"),
                    ("unattested", "The corpora do not have it with its other collocates"),
                    ("quota", "Its other sentences would overrun a quota"),
                    ("suspended", "A distinction between its senses is suspended"),
                    ("similarity", "Its other collocates are too alike or unlike to be matched"),
                    ("one_sense", "It has only one accepted sense"),
                ],
                max_length=15,
            ),
        ),
    ]
