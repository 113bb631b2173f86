"""Give earlier events their job and their author, and tell switching on from setting a role."""

from datetime import timedelta

from django.db import migrations

# A request's event was written as the request ended, moments after what it did.
MOMENTS = timedelta(seconds=5)


def complete(apps, schema_editor):
    events = apps.get_model("accounts", "AuditEvent").objects.order_by("pk")

    def just_after(time):
        return events.filter(created_at__range=(time, time + MOMENTS))

    jobs = apps.get_model("jobs", "Job").objects.exclude(user=None).order_by("pk")
    for job_id, user_id, created_at in jobs.values_list("pk", "user", "created_at"):
        requests = just_after(created_at).filter(user=user_id, action__startswith="POST ", job=None)
        events.filter(pk__in=requests.values("pk")[:1]).update(job=job_id)

    switched_off = set()
    for event in events.filter(action__in=["role", "switched off"], user=None):
        name = event.subject.rpartition(":")[0]
        if event.action == "switched off":
            switched_off.add(name)
        elif name in switched_off:
            switched_off.remove(name)
            event.action = "switched on"
        request = just_after(event.created_at).filter(action="POST user-detail").first()
        event.user_id = request and request.user_id
        event.save()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_audit_event_job")]

    operations = [migrations.RunPython(complete, migrations.RunPython.noop)]
