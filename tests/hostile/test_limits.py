import json
import os
import subprocess
import sys
from pathlib import Path

from tests.hostile import oversized


def test_what_would_exhaust_the_machine_is_refused_under_a_cap(tmp_path):
    # Every thread's stack and buffers count towards the cap, and cores differ in number.
    threads = {"POLARS_MAX_THREADS": "2", "OPENBLAS_NUM_THREADS": "1"}
    printed = subprocess.check_output(
        [sys.executable, "-m", "tests.hostile.oversized", tmp_path],
        cwd=Path(__file__).parents[2],
        env=os.environ | threads,
    )
    unexpected = {
        name: refusal
        for name, refusal in json.loads(printed).items()
        if name not in refusal or oversized.CASES[name][2] not in refusal
    }
    assert unexpected == {}
