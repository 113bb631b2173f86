import json
import os
import subprocess
import sys
from datetime import timedelta
from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from playwright.sync_api import expect

from huwic_base import uploads
from huwic_base.accounts.models import Token, User
from huwic_base.errors import Cancelled, HuwicError, NotFound
from huwic_base.jobs import broker, foreground, runner, selectors, services, upkeep
from huwic_base.jobs.heartbeat import Heartbeat
from huwic_base.jobs.models import Job
from huwic_base.jobs.worker import do_part, resend_lost_parts
from tests.fixtures.processes import kill, wait_until
from tests.huwic_base.jobs import trial_kinds

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def trace(tmp_path):
    (tmp_path / "trace").touch()
    return tmp_path / "trace"


@pytest.fixture
def enqueue(trace, admin):
    def enqueue(*numbers, upload="", **more):
        arguments = {"numbers": numbers, "trace": str(trace), **more}
        return services.enqueue(
            "squares", title="Squares", user=admin, arguments=arguments, upload=upload
        )

    return enqueue


@pytest.fixture
def worker(start_worker):
    return partial(start_worker, module=trial_kinds.__name__, HUWIC_JOB_SILENCE_SECONDS="3")


@pytest.fixture
def redis():
    """The broker itself, without the messages of earlier tests."""
    with broker.app.connection_for_write() as connection:
        client = connection.default_channel.client
        client.delete("long")
        yield client


def queued_tasks(redis):
    headers = [json.loads(message)["headers"] for message in reversed(redis.lrange("long", 0, -1))]
    return [(each["task"], each["kwargsrepr"]) for each in headers]


def task_of(part):
    return f"huwic.squares.{part.phase}", repr({"job_id": part.job_id, "part_id": part.pk})


def celery(*arguments):
    """Celery's own command, as the manual gives it."""
    command = [sys.executable, "-m", "celery", "--broker", os.environ["REDIS_URL"], *arguments]
    return subprocess.run([*command, "--timeout", "3"], capture_output=True, text=True).stdout


def ended(job):
    return wait_until(lambda: Job.objects.exclude(ended_at=None).filter(pk=job.pk).first())


def test_a_command_does_every_part_and_keeps_the_result(enqueue, finish_job, settings):
    job = enqueue(1, 2, 3)
    result = finish_job(job)
    assert result["total"] == 14
    assert (settings.STORE_FOLDER / result["folder"]).is_dir()
    assert job.log_lines() == ["Squared 1", "Squared 2", "Squared 3"]
    assert not job.folder.exists()


def test_a_failed_commit_leaves_no_folder_in_the_store(enqueue, finish_job, settings, monkeypatch):
    finish = trial_kinds.Squares.finish

    def finish_with_a_missing_row(self, step, outputs):
        Token.objects.create(user_id=0)  # Foreign keys are checked at the commit.
        return finish(self, step, outputs)

    before = set(settings.STORE_FOLDER.glob("sums/*"))
    monkeypatch.setattr(trial_kinds.Squares, "finish", finish_with_a_missing_row)
    with pytest.raises(HuwicError, match="at the same moment"):
        finish_job(enqueue(1))
    assert set(settings.STORE_FOLDER.glob("sums/*")) == before


def test_a_failure_names_its_cause_and_leaves_nothing(enqueue, finish_job):
    upload = uploads.stage([SimpleUploadedFile("numbers.txt", b"1")])
    job = enqueue(1, -2, upload=upload)
    with pytest.raises(HuwicError, match=r"numbers.txt, line 3: It is negative: \\0"):
        finish_job(job)
    assert not job.folder.exists()
    with pytest.raises(NotFound):
        uploads.folder_of(upload)


def test_a_fault_in_the_finish_takes_its_rows_back(enqueue, finish_job):
    with pytest.raises(HuwicError, match=r"fault in the program.*ZeroDivisionError"):
        finish_job(enqueue(0))
    assert not User.objects.filter(username="sum0").exists()


def test_an_attempt_that_was_given_up_for_dead_counts_for_nothing(enqueue, settings):
    job = enqueue(5)
    runner.drain(job.parts.exclude(phase="finish"))
    presumed_dead = runner.claim(job.parts.all())
    settings.JOB_SILENCE_SECONDS = 0
    upkeep.recover_silent_parts()
    runner.perform(presumed_dead)
    assert not User.objects.filter(username="sum25").exists()
    runner.drain(job.parts.all())
    assert ended(job).result["total"] == 25


def test_running_work_hears_that_it_was_cancelled(enqueue):
    job = enqueue(1)
    with Heartbeat(runner.claim(job.parts.all())) as progress:
        services.cancel(job)
        with pytest.raises(Cancelled):
            wait_until(progress.advance, seconds=10)


def test_the_job_of_a_killed_command_does_not_stay_running(enqueue, client_of, admin, settings):
    job = enqueue(1)
    Job.objects.update(foreground=True)
    runner.claim(job.parts.all())
    settings.JOB_SILENCE_SECONDS = 0
    reply = client_of(admin).get(f"/api/v1/jobs/{job.pk}/").json()
    assert (reply["state"], reply["error"]) == (
        "failed",
        "The command that was doing this job was stopped.",
    )


def test_messages_delivered_twice_to_two_workers_do_the_work_once(enqueue, worker, trace):
    worker(), worker()
    job = enqueue(1, 2, 3, wait=True)
    wait_until(trace.read_text)
    broker.send([*job.parts.all()] * 2)
    trace.with_suffix(".go").touch()
    assert ended(job).result["total"] == 14
    broker.send([*job.parts.all()] * 2)
    assert ended(enqueue(4)).state == "done"
    assert sorted(trace.read_text().split()) == ["1", "2", "3", "4"]


def test_a_later_job_goes_before_one_of_low_priority(redis, enqueue, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(trial_kinds.Squares, "has_low_priority", True)
        chore = enqueue(1)
    assert not broker.is_empty("long")  # or its message would count as lost
    later = enqueue(2)
    with broker.app.connection_for_read() as connection:
        messages = [connection.default_channel.basic_get("long", no_ack=True) for _job in range(2)]
    assert [message.decode()[1]["job_id"] for message in messages] == [later.pk, chore.pk]


def test_each_part_is_one_message_that_names_it(redis, enqueue):
    job = enqueue(1, 2)
    runner.drain(job.parts.all())
    assert [part.phase for part in job.parts.all()] == ["plan", "work", "work", "finish"]
    assert queued_tasks(redis) == list(map(task_of, job.parts.all()))


def test_the_job_of_a_command_sends_nothing(redis, enqueue):
    job = foreground.enqueue_for_command(lambda: enqueue(1, 2))
    job.parts.update(heartbeat_at=timezone.now() - timedelta(seconds=10))
    resend_lost_parts("long")
    assert foreground.run(job)["total"] == 5
    assert queued_tasks(redis) == []


def test_a_part_is_sent_again_only_if_its_message_is_gone(redis, enqueue):
    job = enqueue(1)
    job.parts.update(heartbeat_at=timezone.now() - timedelta(hours=1))
    resend_lost_parts("long")
    assert queued_tasks(redis) == [task_of(job.parts.get())]
    redis.delete("long")
    resend_lost_parts("long")
    assert queued_tasks(redis) == [task_of(job.parts.get())]


def test_a_job_of_an_unknown_kind_fails_and_is_not_sent_for_ever(redis, enqueue):
    job = enqueue(1)
    Job.objects.update(kind="cubes")
    job.parts.update(heartbeat_at=timezone.now() - timedelta(hours=1))
    redis.delete("long")
    resend_lost_parts("long")
    assert "cubes" in Job.objects.get(state="failed").error
    assert queued_tasks(redis) == []


def test_the_late_messages_of_a_cancelled_job_are_skipped(enqueue, trace):
    job = enqueue(1, 2)
    assert do_part(job.pk, job.parts.get().pk) == "done"
    services.cancel(job)
    assert [do_part(job.pk, part.pk) for part in job.parts.all()] == ["skipped"] * 3
    assert trace.read_text() == ""


def test_a_silent_part_is_sent_again(redis, enqueue, settings):
    part = runner.claim(enqueue(1).parts.all())
    redis.delete("long")
    settings.JOB_SILENCE_SECONDS = 0
    upkeep.recover_silent_parts()
    assert queued_tasks(redis) == [task_of(part)]


def test_messages_lost_in_the_middle_of_a_job_are_sent_again(redis, enqueue, worker, trace):
    numbers = range(1, runner.PARTS_AT_ONCE + 3)
    worker()
    job = enqueue(*numbers, wait=True)
    wait_until(lambda: len(trace.read_text().split()) == runner.PARTS_AT_ONCE)
    assert redis.delete("long")
    trace.with_suffix(".go").touch()
    assert ended(job).state == "done"
    assert sorted(map(int, trace.read_text().split())) == list(numbers)


def test_a_job_runs_though_its_message_is_of_an_earlier_version(redis, enqueue, worker):
    job = enqueue(2)
    redis.delete("long")
    broker.app.send_task("huwic.drain", ["long"], queue="long")
    worker()
    assert ended(job).result["total"] == 4


def test_celery_shows_the_running_part_and_can_limit_its_kind(redis, enqueue, worker, trace):
    worker()
    job = enqueue(2, wait=True)
    wait_until(trace.read_text)
    ((task,),) = json.loads(wait_until(lambda: celery("inspect", "active", "--json"))).values()
    assert (task["name"], repr(task["kwargs"])) == task_of(job.parts.get(phase="work"))
    assert "new rate limit set" in celery("control", "rate_limit", task["name"], "10/m")


def test_celerys_events_tell_how_each_part_ended(redis, enqueue, worker):
    worker()
    wait_until(lambda: broker.app.control.enable_events(reply=True, limit=1))
    events, jobs = broker.app.events.State(), []

    def note(event):
        events.event(event)
        if not jobs:  # the worker's heartbeat shows that we are listening
            jobs.append(enqueue(-1))
        receiver.should_stop = sum(task.ready for task in events.tasks.values()) == 2

    with broker.app.connection_for_read() as connection:
        receiver = broker.app.events.Receiver(connection, handlers={"*": note})
        receiver.capture(timeout=60)
    ends = {task.name: task.result or task.exception for task in events.tasks.values()}
    assert ends["huwic.squares.plan"] == "'done'"
    assert "It is negative" in ends["huwic.squares.work"]


def test_another_worker_takes_over_from_a_killed_one(enqueue, worker, trace):
    victim, job = worker(), enqueue(3, wait=True)
    wait_until(trace.read_text)
    kill(victim)
    trace.with_suffix(".go").touch()
    worker()
    assert ended(job).result["total"] == 9
    assert trace.read_text().split() == ["3", "3"]


def test_a_job_that_keeps_killing_its_worker_fails(enqueue, worker, trace):
    worker(HUWIC_JOB_SILENCE_SECONDS="1")
    assert "died 3 times" in ended(enqueue(7, die_on=7)).error
    assert trace.read_text().split() == ["7"] * 3


def test_a_job_waits_out_a_stopped_broker(enqueue, worker, monkeypatch):
    with monkeypatch.context() as patch:
        unreachable = partial(broker.app.connection_for_write, "redis+socket:///no/such/socket")
        patch.setattr(broker.app, "connection_for_write", unreachable)
        job = enqueue(2)
        assert not broker.is_reachable()
    assert selectors.lacks_worker(job)
    worker()
    assert ended(job).state == "done"


def test_the_page_follows_a_job_from_no_worker_to_its_result(
    enqueue, worker, trace, page_of, admin
):
    page, job = page_of(admin), enqueue(2, wait=True)
    page.goto(job.get_absolute_url())
    expect(page.get_by_text("No worker is available")).to_be_visible()
    page.route(page.url, lambda route: route.abort(), times=1)  # The page must ask again.
    worker()
    expect(page.get_by_text("50%")).to_be_visible()
    expect(page.get_by_text("Squared 2")).to_be_visible()

    cancelled = enqueue(3, wait=True)
    other = page_of(admin)
    other.goto(cancelled.get_absolute_url())
    other.get_by_role("button", name="Cancel").click()
    expect(other.get_by_text("Cancelled")).to_be_visible()

    trace.with_suffix(".go").touch()
    expect(page.get_by_role("link", name="sum4")).to_be_visible()
    wait_until(lambda: not cancelled.folder.exists())
    assert not User.objects.filter(username="sum9").exists()


def test_a_command_that_died_between_two_parts_leaves_no_job_running(enqueue):
    job = foreground.enqueue_for_command(lambda: enqueue(1, 2))
    runner.perform(runner.claim(job.parts.all()))
    upkeep.recover_silent_parts()
    assert Job.objects.get().is_active

    job.parts.update(heartbeat_at=timezone.now() - timedelta(hours=1))
    upkeep.recover_silent_parts()
    assert "was stopped" in Job.objects.get().error


def test_a_title_is_in_the_language_of_its_reader(client_of, admin):
    title = "Add the corpus “{name}”"
    job = services.enqueue("squares", title=title, subject="próza", user=None, arguments={})
    english, hungarian = (
        client_of(admin).get(f"/api/v1/jobs/{job.pk}/", HTTP_ACCEPT_LANGUAGE=code).json()["title"]
        for code in ("en", "hu")
    )
    assert english == "Add the corpus “próza”"
    assert "próza" in hungarian
    assert "corpus" not in hungarian


def test_a_stray_file_does_not_stop_the_sweep(enqueue, settings):
    job = enqueue(1)
    services.cancel(job)
    job.folder.mkdir(parents=True)
    (job.folder.parent / ".DS_Store").touch()
    upkeep.delete_leftovers()
    assert not job.folder.exists()
