from functools import partial

from huwic_base.jobs import runner
from huwic_base.jobs.models import Job, JobState, Phase
from huwic_base.uploads import Files
from induction.core.corpus import building
from induction.corpus.models import Corpus
from induction.corpus.services import add_corpus
from tests.fixtures.corpora import DEMO
from tests.fixtures.processes import kill, wait_until
from tests.induction.corpus import stalling_worker


def contents_of(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def test_two_workers_give_the_same_index_though_one_is_killed(start_worker, tmp_path, monkeypatch):
    text, stalled = tmp_path / "all.conllu", tmp_path / "stalled"
    text.write_bytes(b"".join(path.read_bytes() for path in sorted(DEMO.glob("*.conllu"))))
    shard_bytes = text.stat().st_size // 8
    undisturbed = building.build_index([text], tmp_path / "index", shard_bytes=shard_bytes)

    monkeypatch.setattr(
        building, "plan_parts", partial(building.plan_parts, shard_bytes=shard_bytes)
    )
    job = add_corpus(name="spread", files=Files([text]), user=None)
    runner.drain(job.parts.filter(phase=Phase.PLAN))
    parts = job.parts.filter(phase=Phase.WORK)

    worker = partial(start_worker, HUWIC_JOB_SILENCE_SECONDS="3")
    victim = worker(module=stalling_worker.__name__, STALLED=str(stalled))
    wait_until(lambda: stalled.exists() and parts.filter(state=JobState.DONE).exists())
    worker()
    kill(victim)

    job = wait_until(Job.objects.filter(pk=job.pk).exclude(ended_at=None).first)
    assert job.state == JobState.DONE, job.error
    assert parts.filter(attempt__gt=1).exists()
    assert len({part.worker for part in parts}) > 1
    assert contents_of(Corpus.objects.named("spread").path) == contents_of(undisturbed.folder)
