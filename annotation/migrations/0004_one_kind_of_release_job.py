from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("annotation", "0003_glossary_names"), ("jobs", "0002_translated_titles")]

    operations = [
        migrations.RunSQL(
            """
            UPDATE jobs_job
            SET kind = 'release', arguments = arguments || '{"formats": ["senseval"]}'
            WHERE kind = 'sample_release'
            """,
            migrations.RunSQL.noop,
        )
    ]
