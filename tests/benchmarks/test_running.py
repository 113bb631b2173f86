import shutil

from typer.testing import CliRunner

from benchmarks import __main__ as running
from benchmarks import manual
from benchmarks.rows import Row, Trial
from benchmarks.timing import Timing


def failing(trial):
    yield Row("Before", "", command=Timing(1))
    raise RuntimeError("The page has changed.")


def working(trial):
    yield Row("After", "", command=Timing(2))


def two_steps(trial):
    yield from trial.attempt(failing)
    yield from trial.attempt(working)


def test_a_failure_is_reported_and_costs_only_the_rest_of_its_step(tmp_path, monkeypatch):
    for name in ("RESULTS", "PERFORMANCE"):
        monkeypatch.setattr(manual, name, shutil.copy(getattr(manual, name), tmp_path / name))
    parts = {"starting": (failing, (1,)), "formats": (two_steps, (1,)), "samples": (working, (1,))}
    monkeypatch.setattr(running, "PARTS", parts)

    result = CliRunner().invoke(running.app, ["--update"])

    assert result.exit_code == 1
    assert "The page has changed." in result.stderr
    assert result.stderr.splitlines()[-1].startswith("FAILED")
    sections = [manual.section_of(manual.RESULTS.read_text(), part) for part in parts]
    found = [[word in text for word in ("Before", "After", "Incomplete")] for text in sections]
    assert found == [[True, False, True], [True, True, True], [False, True, False]]


def test_a_large_job_is_timed_by_the_command_alone_unless_all_are_asked_for(tmp_path):
    def row(scale, is_variant=False, **options):
        trial = Trial(tmp_path, scale, None, None, None, **options)
        others = {"page": lambda: "page", "api": lambda: "api"}
        return trial.job_row("", "", **others, command="command", is_variant=is_variant)

    every = Row("", "", "page", "api", "command")
    assert row(1) == row(10, every_interface=True) == every
    assert row(10) == row(1, is_variant=True) == Row("", "", command="command")
