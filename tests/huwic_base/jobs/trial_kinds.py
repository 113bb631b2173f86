"""A kind of job for trying the machinery. Run as a module, this is a worker that knows it."""

import os
import signal
import sys
import time
from pathlib import Path

import django

from huwic_base.errors import BadFile

if __name__ == "__main__":
    django.setup()  # kinds of job import models

from huwic_base.jobs.kinds import JobKind, Outcome


class Squares(JobKind):
    """Adds up squares, a part each. Every attempt leaves a line in the file `trace`."""

    name = "squares"

    def plan(self, step):
        return [{"number": number} for number in step.arguments["numbers"]]

    def work(self, step, part):
        number, trace = part["number"], Path(step.arguments["trace"])
        with trace.open("a") as file:
            file.write(f"{number}\n")
        step.progress.stage("Squaring", 2)
        step.progress.advance()
        step.progress.log(f"Squared {number}")
        while step.arguments.get("wait") and not trace.with_suffix(".go").exists():
            step.progress.advance(0)
            time.sleep(0.02)
        if number == step.arguments.get("die_on"):
            os.kill(os.getpid(), signal.SIGKILL)
        if number < 0:
            raise BadFile("numbers.txt", "It is negative: \0", line=3)
        (step.folder / "square").write_text(str(number * number))
        return {}

    def finish(self, step, outputs):
        from huwic_base.accounts.models import User

        total = sum(int((output.folder / "square").read_text()) for output in outputs)
        made = step.folder / "made"
        made.mkdir()
        User.objects.create(username=f"sum{total}", role="annotator")
        result = {"total": total, "share": 1 / total, "folder": step.keep(made, "sums")}
        return Outcome(result, ("user-list",))


if __name__ == "__main__":
    from huwic_site.processes.child import main

    main(*sys.argv[1:])
