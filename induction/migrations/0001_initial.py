from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Corpus',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(db_collation='hu-x-icu', max_length=64, unique=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('folder', models.CharField(max_length=200)),
                ('language', models.CharField(max_length=8)),
                ('licence', models.CharField(blank=True, max_length=200)),
                ('citation', models.TextField(blank=True)),
                ('tokens', models.PositiveBigIntegerField()),
                ('sentences', models.PositiveBigIntegerField()),
                ('documents', models.PositiveBigIntegerField(default=1)),
                ('occurrences', models.PositiveBigIntegerField()),
                ('pair_types', models.PositiveBigIntegerField()),
            ],
            options={
                'verbose_name': 'corpus',
                'verbose_name_plural': 'corpora',
                'ordering': ['name'],
                'abstract': False,
            },
        ),
    ]
