"""A damaged file gives a result or a `HuwicError`. HUWIC_FUZZ_ROUNDS=5000 looks for longer."""

import os
from contextlib import suppress
from random import Random

import pytest

from huwic_base.errors import HuwicError
from tests.hostile.mutation import mutated
from tests.hostile.readers import READERS, corpus, corpus_preview

ROUNDS = int(os.environ.get("HUWIC_FUZZ_ROUNDS", "60"))


@pytest.mark.filterwarnings("ignore::UserWarning:openpyxl")
@pytest.mark.parametrize("name", READERS)
def test_a_damaged_file_is_read_or_refused(name, tmp_path):
    read, valid = READERS[name]
    path = tmp_path / name
    path.write_bytes(valid)
    read(path)
    is_slow = read in (corpus, corpus_preview) or name.endswith("xlsx")
    for seed in range(ROUNDS // 5 if is_slow else ROUNDS):
        path.write_bytes(mutated(valid, Random(f"{name} {seed}")))  # A failure leaves it there.
        with suppress(HuwicError):
            read(path)
