from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("induction", "0010_nerkor_citation")]

    operations = [
        migrations.AddField("run", "version", models.PositiveSmallIntegerField(default=1)),
        migrations.AlterField("run", "version", models.PositiveSmallIntegerField(default=2)),
    ]
