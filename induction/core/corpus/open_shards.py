"""Keeping shards open during a draw, which reads the same ones many times."""

import os
from collections.abc import Collection

from induction.core.corpus.index import CorpusIndex

_MAX_DESCRIPTORS = 4096
_DESCRIPTORS_A_SHARD = 3


def keep_open(corpora: Collection[CorpusIndex]) -> None:
    """Lets these corpora keep shards open, on up to half of the process's file descriptors."""
    descriptors = min(os.sysconf("SC_OPEN_MAX"), _MAX_DESCRIPTORS) // 2
    for index in corpora:
        index.keep_open(descriptors // _DESCRIPTORS_A_SHARD // len(corpora))
