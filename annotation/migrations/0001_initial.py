import django.contrib.postgres.fields
import django.db.models.deletion
import django.db.models.expressions
import django.db.models.functions.comparison
import django.db.models.functions.math
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('accounts', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Campaign',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(db_collation='hu-x-icu', max_length=64, unique=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('task', models.CharField(choices=[('pairs', 'Sentence pairs'), ('senses', 'Sense tagging')], default='pairs', max_length=10)),
                ('state', models.CharField(choices=[('draft', 'Draft'), ('open', 'Open'), ('paused', 'Paused'), ('closed', 'Closed')], default='draft', max_length=10)),
                ('language', models.CharField(default='hu', max_length=10)),
                ('seed', models.BigIntegerField(default=0)),
                ('origin', models.JSONField(default=dict)),
                ('size', models.PositiveIntegerField(default=0)),
                ('scale', models.CharField(choices=[('binary', 'Same or different'), ('durel', 'DURel’s four degrees of relatedness')], default='binary', max_length=10)),
                ('criterion', models.CharField(choices=[('substitution', 'The same near-synonyms can stand in both sentences'), ('dictionary', 'A dictionary would give both under one numbered sense')], default='substitution', max_length=15)),
                ('overlap', models.PositiveSmallIntegerField(default=2)),
                ('overlap_percent', models.PositiveSmallIntegerField(default=100)),
                ('tie_break', models.CharField(choices=[('adjudicator', 'An adjudicator decides'), ('presupposed', 'The presupposed label decides')], default='adjudicator', max_length=15)),
                ('gold_percent', models.PositiveSmallIntegerField(default=10)),
                ('repeat_percent', models.PositiveSmallIntegerField(default=0)),
                ('hide_names', models.BooleanField(default=False)),
                ('guidelines_version', models.PositiveIntegerField(default=0)),
            ],
            options={
                'verbose_name': 'campaign',
                'ordering': ['name'],
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Item',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('ordinal', models.PositiveIntegerField()),
                ('lemma', models.TextField(db_collation='hu-x-icu')),
                ('pos', models.CharField(max_length=10)),
                ('external_id', models.TextField(blank=True)),
                ('overlap', models.PositiveSmallIntegerField(null=True)),
                ('presupposed', models.CharField(blank=True, max_length=100)),
                ('distinction', models.TextField(blank=True)),
                ('method', models.CharField(blank=True, max_length=20)),
                ('rank', models.PositiveIntegerField(null=True)),
                ('purpose', models.CharField(choices=[('data', 'Data'), ('training', 'Training'), ('gold', 'Hidden gold')], db_default='data', max_length=10)),
                ('expected', models.CharField(blank=True, db_default='', max_length=100)),
                ('explanation', models.TextField(blank=True, db_default='')),
                ('resolution', models.CharField(choices=[('open', 'Awaiting answers'), ('disputed', 'Awaiting adjudication'), ('discussed', 'Under discussion'), ('unanimous', 'Unanimous'), ('single', 'Single answer'), ('tie_break', 'Settled by the presupposed label'), ('adjudicated', 'Adjudicated'), ('imported', 'Imported as final'), ('dropped', 'Dropped'), ('unannotated', 'Kept unannotated')], max_length=15)),
                ('final_label', models.CharField(blank=True, max_length=100)),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='items', to='annotation.campaign')),
            ],
            options={
                'ordering': ['ordinal'],
            },
        ),
        migrations.CreateModel(
            name='AdjectiveYield',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('draw', models.PositiveSmallIntegerField()),
                ('lemma', models.TextField(db_collation='hu-x-icu')),
                ('kin', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), size=None)),
                ('senses', models.PositiveIntegerField()),
                ('nouns', models.PositiveIntegerField()),
                ('attested', models.PositiveIntegerField()),
                ('same', models.PositiveSmallIntegerField()),
                ('different', models.PositiveSmallIntegerField()),
                ('limit', models.CharField(choices=[('full', 'It has as many as were asked for'), ('nouns', 'Its senses have no more nouns'), ('sentences', 'Its other nouns have no good, unused sentence in these sources'), ('unattested', 'The corpora do not have it with its other nouns'), ('quota', 'Its other sentences would overrun a quota'), ('suspended', 'A distinction between its senses is suspended'), ('one_sense', 'It has only one accepted sense')], max_length=15)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='yields', to='annotation.campaign')),
            ],
            options={
                'ordering': ['lemma', 'draw'],
            },
        ),
        migrations.CreateModel(
            name='CampaignInvitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('adjudicates', models.BooleanField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to='annotation.campaign')),
                ('invitation', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, to='accounts.invitation')),
            ],
        ),
        migrations.CreateModel(
            name='Evaluation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('scores', models.JSONField()),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='evaluations', to='annotation.campaign')),
            ],
            options={
                'ordering': ['-id'],
            },
        ),
        migrations.CreateModel(
            name='Decision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('label', models.CharField(blank=True, max_length=100)),
                ('note', models.TextField(blank=True)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL)),
                ('item', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='decisions', to='annotation.item')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Member',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('annotates', models.BooleanField(default=False)),
                ('adjudicates', models.BooleanField(default=False)),
                ('sees_inventories', models.BooleanField(default=False)),
                ('cursor', models.PositiveIntegerField(default=0)),
                ('taken', models.PositiveIntegerField(default=0)),
                ('trained', models.BooleanField(default=False)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='members', to='annotation.campaign')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='memberships', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Comment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField()),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('item', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='comments', to='annotation.item')),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to='annotation.member')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Assignment',
            fields=[
                ('id', models.BigIntegerField(db_default=django.db.models.functions.comparison.Cast(django.db.models.expressions.CombinedExpression(django.db.models.functions.math.Random(), '*', models.Value(9007199254740991)), models.BigIntegerField()), primary_key=True, serialize=False)),
                ('ordinal', models.PositiveIntegerField()),
                ('kind', models.CharField(choices=[('data', 'Data'), ('training', 'Training'), ('gold', 'Gold'), ('repeat', 'Repeat')], db_default='data', max_length=10)),
                ('turn', models.PositiveIntegerField(null=True)),
                ('leased_until', models.DateTimeField(null=True)),
                ('label', models.CharField(blank=True, db_default='', max_length=100)),
                ('note', models.TextField(blank=True, db_default='')),
                ('answered_at', models.DateTimeField(null=True)),
                ('seconds', models.FloatField(null=True)),
                ('guidelines_version', models.PositiveIntegerField(null=True)),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='assignments', to='annotation.campaign')),
                ('item', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='assignments', to='annotation.item')),
                ('holder', models.ForeignKey(db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='assignments', to='annotation.member')),
            ],
        ),
        migrations.CreateModel(
            name='Release',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('folder', models.CharField(max_length=200)),
                ('version', models.PositiveIntegerField()),
                ('datasheet_json', models.TextField()),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='releases', to='annotation.campaign')),
            ],
            options={
                'ordering': ['-version'],
            },
        ),
        migrations.CreateModel(
            name='Package',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('folder', models.CharField(max_length=200)),
                ('format', models.CharField(max_length=20)),
                ('checksums', models.JSONField()),
                ('release', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='packages', to='annotation.release')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Revision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('label', models.CharField(max_length=100)),
                ('note', models.TextField(blank=True)),
                ('replaced_at', models.DateTimeField(auto_now_add=True)),
                ('assignment', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='revisions', to='annotation.assignment')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Usage',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField()),
                ('text', models.TextField()),
                ('start', models.PositiveIntegerField()),
                ('end', models.PositiveIntegerField()),
                ('target', models.TextField(blank=True)),
                ('noun', models.TextField(blank=True)),
                ('sense', models.TextField(blank=True)),
                ('before', models.TextField(blank=True)),
                ('after', models.TextField(blank=True)),
                ('tokens', models.JSONField(default=list)),
                ('corpus', models.TextField(blank=True)),
                ('source', models.TextField(blank=True)),
                ('document', models.TextField(blank=True)),
                ('sentence_number', models.PositiveIntegerField(null=True)),
                ('score', models.FloatField(null=True)),
                ('faults', models.JSONField(default=list)),
                ('item', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='usages', to='annotation.item')),
            ],
            options={
                'ordering': ['position'],
            },
        ),
        migrations.CreateModel(
            name='Word',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lemma', models.TextField(db_collation='hu-x-icu')),
                ('pos', models.CharField(max_length=10)),
                ('name', models.TextField()),
                ('frequency', models.PositiveBigIntegerField(null=True)),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='words', to='annotation.campaign')),
            ],
            options={
                'ordering': ['pos', 'lemma'],
            },
        ),
        migrations.CreateModel(
            name='Sense',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveSmallIntegerField()),
                ('label', models.CharField(max_length=100)),
                ('senseid', models.CharField(max_length=200)),
                ('name', models.CharField(max_length=200, verbose_name='Name')),
                ('definition', models.TextField(blank=True, verbose_name='Definition')),
                ('examples', models.TextField(blank=True, verbose_name='Examples')),
                ('translation', models.TextField(blank=True, verbose_name='Translation')),
                ('wordnet', models.TextField(blank=True, verbose_name='WordNet id')),
                ('coarse', models.TextField(blank=True, verbose_name='Coarse sense')),
                ('retired', models.BooleanField(default=False)),
                ('merged_into', models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='annotation.sense')),
                ('word', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='senses', to='annotation.word')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Guidelines',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('version', models.PositiveIntegerField()),
                ('text', models.TextField()),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='guidelines', to='annotation.campaign')),
            ],
            options={
                'ordering': ['-version'],
                'constraints': [models.UniqueConstraint(fields=('campaign', 'version'), name='one_version')],
            },
        ),
        migrations.CreateModel(
            name='Instance',
            fields=[
                ('item', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='annotation.item')),
                ('lemmas', models.JSONField(null=True)),
                ('markup', models.TextField(blank=True)),
                ('attributes', models.JSONField(default=dict)),
                ('imported_labels', models.JSONField(default=list)),
                ('imported_annotation', models.CharField(max_length=15)),
                ('word', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='instances', to='annotation.word')),
            ],
        ),
        migrations.AddIndex(
            model_name='item',
            index=models.Index(condition=models.Q(('purpose', 'data'), _negated=True), fields=['campaign', 'purpose'], name='quality_items'),
        ),
        migrations.AddConstraint(
            model_name='item',
            constraint=models.UniqueConstraint(fields=('campaign', 'ordinal'), name='one_ordinal'),
        ),
        migrations.AddConstraint(
            model_name='member',
            constraint=models.UniqueConstraint(fields=('campaign', 'user'), name='one_membership'),
        ),
        migrations.AddConstraint(
            model_name='member',
            constraint=models.UniqueConstraint(fields=('campaign', 'number'), name='distinct_pseudonyms'),
        ),
        migrations.AddIndex(
            model_name='assignment',
            index=models.Index(fields=['campaign', 'ordinal'], name='slots_in_order'),
        ),
        migrations.AddIndex(
            model_name='assignment',
            index=models.Index(condition=models.Q(('holder__isnull', False)), fields=['holder', 'turn'], name='slots_by_turn'),
        ),
        migrations.AddIndex(
            model_name='assignment',
            index=models.Index(condition=models.Q(('answered_at__isnull', True), ('holder__isnull', False)), fields=['holder'], name='slots_held'),
        ),
        migrations.AddConstraint(
            model_name='assignment',
            constraint=models.UniqueConstraint(fields=('item', 'holder', 'kind'), name='one_answer_each'),
        ),
        migrations.AddConstraint(
            model_name='release',
            constraint=models.UniqueConstraint(fields=('campaign', 'version'), name='one_release'),
        ),
        migrations.AddConstraint(
            model_name='package',
            constraint=models.UniqueConstraint(fields=('release', 'format'), name='one_package'),
        ),
        migrations.AddConstraint(
            model_name='usage',
            constraint=models.UniqueConstraint(fields=('item', 'position'), name='one_position'),
        ),
        migrations.AddConstraint(
            model_name='word',
            constraint=models.UniqueConstraint(fields=('campaign', 'lemma', 'pos'), name='one_word'),
        ),
        migrations.AddConstraint(
            model_name='sense',
            constraint=models.UniqueConstraint(fields=('word', 'number'), name='one_sense_number'),
        ),
    ]
