from django.apps.registry import Apps
from django.db import migrations

_UNFINISHED = ("waiting", "running")


def begin_again(apps: Apps, _editor: object) -> None:
    """Parts that are done followed the former rules, and must not be merged with later ones."""
    jobs = apps.get_model("jobs", "Job").objects.filter(state__in=_UNFINISHED, foreground=False)
    parts = apps.get_model("jobs", "Part").objects.filter(job__in=jobs)
    parts.exclude(phase="plan").delete()
    parts.update(state="waiting", stage="", fraction=None)
    jobs.update(state="waiting")


def rescale_min_likeness(apps: Apps, _editor: object) -> None:
    """A queued run or sweep has its parameters filled in, the former default included."""
    jobs = apps.get_model("jobs", "Job").objects.filter(state__in=_UNFINISHED)
    for job in jobs.filter(kind__in=("induce", "sweep"), arguments__method="classes"):
        for point in job.arguments.get("points") or [job.arguments["parameters"]]:
            point["min_likeness"] = min(round(point["min_likeness"] + 0.2, 6), 0.99)
        job.save(update_fields=["arguments"])


class Migration(migrations.Migration):
    dependencies = [("induction", "0014_has_suggestion"), ("jobs", "0004_forms")]

    operations = [
        migrations.RunPython(begin_again, migrations.RunPython.noop),
        migrations.RunPython(rescale_min_likeness, migrations.RunPython.noop),
    ]
