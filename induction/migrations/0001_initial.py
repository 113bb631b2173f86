import django.contrib.postgres.fields
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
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
                ('documents', models.PositiveBigIntegerField()),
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
        migrations.CreateModel(
            name='Vectors',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(db_collation='hu-x-icu', max_length=64, unique=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('folder', models.CharField(max_length=200)),
                ('words', models.PositiveIntegerField()),
                ('dimensions', models.PositiveSmallIntegerField()),
                ('source', models.TextField()),
                ('training', models.JSONField(null=True)),
                ('warnings', models.JSONField(default=list)),
            ],
            options={
                'verbose_name': 'set of vectors',
                'verbose_name_plural': 'sets of vectors',
                'ordering': ['name'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Inventory',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(db_collation='hu-x-icu', max_length=64, unique=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('language', models.CharField(max_length=8)),
                ('vague_nouns', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), default=list, size=None)),
                ('corpora', models.ManyToManyField(related_name='inventories', to='induction.corpus')),
                ('vectors', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='induction.vectors')),
            ],
            options={
                'verbose_name': 'inventory',
                'verbose_name_plural': 'inventories',
                'ordering': ['name'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Batch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('action', models.CharField(max_length=30)),
                ('size', models.PositiveIntegerField()),
                ('is_undone', models.BooleanField(default=False)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL)),
                ('inventory', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='batches', to='induction.inventory')),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='Run',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(db_collation='hu-x-icu', max_length=64, unique=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('folder', models.CharField(max_length=200)),
                ('method', models.CharField(max_length=20)),
                ('parameters', models.JSONField()),
                ('figures', models.JSONField()),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='runs', to='induction.corpus')),
                ('vectors', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='runs', to='induction.vectors')),
            ],
            options={
                'verbose_name': 'run',
                'ordering': ['name'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Adjective',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lemma', models.TextField(db_collation='hu-x-icu')),
                ('content', models.JSONField()),
                ('appraised', models.JSONField(default=dict)),
                ('version', models.PositiveIntegerField(default=0)),
                ('search_key', models.TextField()),
                ('promise', models.FloatField(default=0)),
                ('frequency', models.PositiveBigIntegerField(default=0)),
                ('state', models.CharField(choices=[('open', 'Not reviewed'), ('started', 'Started'), ('polysemous', 'Polysemous'), ('not_polysemous', 'Not polysemous'), ('set_aside', 'Set aside')], max_length=20)),
                ('word_class', models.CharField(blank=True, max_length=20)),
                ('findings', django.contrib.postgres.fields.ArrayField(base_field=models.CharField(max_length=3), default=list, size=None)),
                ('sense_count', models.PositiveIntegerField(default=0)),
                ('noun_count', models.PositiveIntegerField(default=0)),
                ('passes_rules', models.BooleanField(default=False)),
                ('reviewer', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL)),
                ('inventory', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='adjectives', to='induction.inventory')),
                ('run', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='induction.run')),
            ],
            options={
                'ordering': ['-promise', 'lemma'],
            },
        ),
        migrations.CreateModel(
            name='Sweep',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(db_collation='hu-x-icu', max_length=64, unique=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('method', models.CharField(max_length=20)),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='sweeps', to='induction.corpus')),
                ('vectors', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='sweeps', to='induction.vectors')),
            ],
            options={
                'verbose_name': 'sweep',
                'ordering': ['name'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='SweepPoint',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('parameters', models.JSONField()),
                ('outcome', models.CharField(choices=[('done', 'Done'), ('capped', 'Stopped at the cap'), ('empty', 'Nothing to compare')], max_length=10)),
                ('figures', models.JSONField(null=True)),
                ('reason', models.TextField(blank=True)),
                ('sweep', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='points', to='induction.sweep')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Revision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('version', models.PositiveIntegerField()),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('difference', models.JSONField()),
                ('edit', models.JSONField(null=True)),
                ('undoes', models.PositiveIntegerField(null=True)),
                ('adjective', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='revisions', to='induction.adjective')),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL)),
                ('batch', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='revisions', to='induction.batch')),
            ],
            options={
                'ordering': ['-version'],
                'constraints': [models.UniqueConstraint(models.F('adjective'), models.F('version'), name='one_step_a_version')],
            },
        ),
        migrations.CreateModel(
            name='Candidate',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField()),
                ('adjective', models.TextField(db_collation='hu-x-icu')),
                ('search_key', models.TextField()),
                ('standing', models.PositiveSmallIntegerField(choices=[(1, 'One candidate'), (2, 'Ambiguous'), (3, 'Passes the rules')])),
                ('rank', models.PositiveIntegerField()),
                ('confidence', models.FloatField()),
                ('pair_percentages', models.BinaryField()),
                ('members', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), size=None)),
                ('nouns', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), size=None)),
                ('class_numbers', django.contrib.postgres.fields.ArrayField(base_field=models.PositiveIntegerField(), size=None)),
                ('run', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='candidates', to='induction.run')),
            ],
            options={
                'ordering': ['position'],
                'constraints': [models.UniqueConstraint(models.F('run'), models.F('position'), name='one_candidate_a_position')],
            },
        ),
        migrations.AddIndex(
            model_name='adjective',
            index=models.Index(fields=['inventory', '-promise', 'lemma'], name='review_queue'),
        ),
        migrations.AddConstraint(
            model_name='adjective',
            constraint=models.UniqueConstraint(models.F('inventory'), models.F('lemma'), name='one_entry_a_lemma'),
        ),
    ]
