"""Deleting a thing that nothing depends on."""

from django.db import transaction
from django.utils.translation import gettext as _

from huwic_base.errors import Refused, first_few
from huwic_base.jobs.models import ACTIVE, Job
from huwic_base.models import Named

MAX_LISTED = 8


@transaction.atomic
def delete_unless_used(thing: Named) -> None:
    thing.lock_identity(shared=False)
    check_unused(thing)  # before locking the row, which a job may hold for long
    thing.refresh_from_db(from_queryset=type(thing).objects.select_for_update())
    check_unused(thing)
    thing.delete()


def check_unused(thing: Named) -> None:
    jobs = Job.objects.filter(state__in=ACTIVE, uses__contains=[thing.identity])
    users = [_("job “{title}”").format(title=job.title) for job in jobs]
    named = _("{kind} “{name}”")
    users += sorted(
        named.format(kind=row._meta.verbose_name, name=row) for row in _dependents(thing)
    )
    if users:
        message = _("“{name}” cannot be deleted while these depend on it: {users}.")
        raise Refused(message.format(name=thing.name, users=first_few(users, MAX_LISTED)))


def _dependents(thing: Named) -> list[Named]:
    """The named things that refer to it. Rows without a name are its parts, and go with it."""
    return [
        row
        for relation in thing._meta.related_objects
        if isinstance(model := relation.related_model, type) and issubclass(model, Named)
        for row in model.objects.filter(**{relation.field.name: thing})
        if row.needs_its_sources
    ]
