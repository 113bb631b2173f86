from collections.abc import Iterator

from benchmarks.installation import use_home
from benchmarks.rows import Row, Trial
from benchmarks.timing import command


def measure(trial: Trial) -> Iterator[Row]:
    """Of all that the part has stored."""
    file = trial.folder / "backup"
    saving = command("backup", file)
    size = f"{file.stat().st_size / 1e6:,.0f} MB"
    yield Row("Back up", size, command=saving)
    use_home(trial.folder / "restored")
    yield Row("Restore", size, command=command("restore", file))
