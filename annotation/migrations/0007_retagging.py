import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('annotation', '0006_link_sources'),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name='item',
            name='adjudication_queue',
        ),
        migrations.AddField(
            model_name='samplesense',
            name='added_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='samplesense',
            name='split_from',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='annotation.samplesense'),
        ),
        migrations.AddField(
            model_name='sampleword',
            name='offers_second_look',
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name='item',
            name='resolution',
            field=models.CharField(choices=[('open', 'Awaiting answers'), ('disputed', 'Awaiting adjudication'), ('discussed', 'Under discussion'), ('outdated', 'Awaiting retagging'), ('reopened', 'Awaiting a second look'), ('unanimous', 'Unanimous'), ('single', 'Single answer'), ('tie_break', 'Settled by the presupposed label'), ('adjudicated', 'Adjudicated'), ('imported', 'Imported as final'), ('dropped', 'Dropped'), ('unannotated', 'Kept unannotated')], max_length=15),
        ),
        migrations.AddIndex(
            model_name='item',
            index=models.Index(condition=models.Q(('resolution__in', ['disputed', 'discussed', 'outdated', 'reopened', 'adjudicated', 'dropped'])), fields=['campaign', 'lemma', 'ordinal'], name='adjudication_queue'),
        ),
    ]
