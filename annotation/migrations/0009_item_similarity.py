from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("annotation", "0008_usages_of_retired_senses")]

    operations = [migrations.AddField("item", "similarity", models.FloatField(null=True))]
