import time
from itertools import count, islice

import pytest

from induction.core.corpus.threads import map_in_threads


def test_results_keep_their_order_when_the_first_is_slowest():
    def slept(seconds):
        time.sleep(seconds)
        return seconds

    assert list(map_in_threads(slept, [0.05, *[0] * 20])) == [0.05, *[0] * 20]


def test_only_a_few_inputs_are_taken_ahead():
    numbers = iter(range(1000))
    assert list(islice(map_in_threads(str, numbers), 2)) == ["0", "1"]
    assert next(numbers) < 20


def test_an_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(map_in_threads(lambda number: 1 / number, count(-3)))


def test_waiting_inputs_are_dropped_when_the_caller_stops(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    begun = []

    def work(number):
        begun.append(number)
        time.sleep(0.5 if number else 0)

    results = map_in_threads(work, range(10))
    next(results)
    results.close()
    assert max(begun) <= 1
