"""Reading jobs and workers."""

from collections.abc import Callable

from django.db.models import QuerySet

from huwic_base.accounts.models import User
from huwic_base.jobs.kinds import Step
from huwic_base.jobs.models import ACTIVE, Job, Worker, heartbeat_deadline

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


def starter_of(step: Step) -> User | None:
    """Whoever started the job. None if a command did."""
    return User.objects.get(pk=step.user_id) if step.user_id else None


def served_queues() -> set[str]:
    alive = Worker.objects.filter(heartbeat_at__gte=heartbeat_deadline())
    return set(alive.values_list("queue", flat=True))


def lacks_worker(job: Job) -> bool:
    return job.is_active and not job.foreground and job.queue not in served_queues()
