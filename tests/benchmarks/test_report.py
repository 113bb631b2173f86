import pytest

from benchmarks.report import table
from benchmarks.rows import API, Peer, Row
from benchmarks.timing import Timing


def test_sizes_stand_together_and_a_peer_is_compared_with_its_like():
    peer = Peer("Other", Timing(6), like=API)
    rows = [
        Row("Import", "small", api=Timing(2, 80), command=Timing(3), peers=[peer]),
        Row("Read", "small", api=Timing(0.0042, slowest=0.03)),
        Row("Import", "large", api=Timing(20, 90)),
    ]
    assert table(rows).splitlines() == [
        "| Feature | Input | API | Command | Peer, and our speed-up |",
        "| --- | --- | --: | --: | --- |",
        "| Import | small | 2.0 s, 80 MB | 3.0 s | Other: 6.0 s; **3.0×** |",
        "|  | large | 20.0 s, 90 MB |  |  |",
        "| Read | small | 4.2 ms (30) |  |  |",
    ]


@pytest.mark.parametrize("theirs", [{"items": 9}, {}])
def test_a_peer_that_did_other_work_is_not_compared(theirs):
    ours = Timing(1, result={"items": 10})
    row = Row("Import", "", command=ours, peers=[Peer("Other", Timing(2, result=theirs))])
    with pytest.raises(RuntimeError, match="do not agree on items"):
        row.agreeing_on("items")
