"""Reading jobs, their inputs and workers."""

from collections.abc import Callable

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from huwic_base.accounts.models import User
from huwic_base.errors import NotFound
from huwic_base.jobs.models import ACTIVE, Job, Worker, heartbeat_deadline
from huwic_base.models import NamedModel

HidingRule = Callable[[User], QuerySet[Job]]
_hiding_rules: list[HidingRule] = []


def hides_jobs(rule: HidingRule) -> HidingRule:
    """Lets an app name the jobs that a person must not read, even an admin."""
    _hiding_rules.append(rule)
    return rule


def jobs_for(user: User) -> QuerySet[Job]:
    jobs = Job.objects.select_related("user")
    for hidden_from in _hiding_rules:
        jobs = jobs.exclude(pk__in=hidden_from(user))
    return jobs if user.is_admin else jobs.filter(user=user)


def active_jobs(user: User, *kinds: str) -> QuerySet[Job]:
    """What is under way, for the page that will list its results."""
    jobs = jobs_for(user).filter(state__in=ACTIVE)
    return jobs.filter(kind__in=kinds) if kinds else jobs


def still_there(model: type[NamedModel], pk: int) -> NamedModel:
    """Find again, when a job runs, what it was started on."""
    found = model.objects.filter(pk=pk).first()
    if not isinstance(found, model):
        message = _("The {kind} that this job needs was deleted meanwhile.")
        raise NotFound(message.format(kind=model._meta.verbose_name))
    return found


def served_queues() -> set[str]:
    alive = Worker.objects.filter(heartbeat_at__gte=heartbeat_deadline())
    return set(alive.values_list("queue", flat=True))


def lacks_worker(job: Job) -> bool:
    return job.is_active and not job.foreground and job.queue not in served_queues()
