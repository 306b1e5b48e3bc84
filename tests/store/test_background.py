import threading

import pytest

from prdual.store.background import Background


def test_so_many_writes_run_together_and_no_more():
    meeting, ended = threading.Barrier(2, timeout=10), []
    with Background(2) as background:
        for started in range(1, 7):
            background.start(lambda: ended.append(meeting.wait()))
            assert started - len(ended) <= 2
    assert len(ended) == 6


def test_a_failed_write_stops_the_next_and_the_last_one_is_heard_of_too():
    done = []
    with pytest.raises(ZeroDivisionError), Background(1) as background:
        background.start(lambda: 1 / 0)
        background.start(lambda: done.append(1))
    assert not done
    with pytest.raises(ZeroDivisionError), Background(1) as background:
        background.start(lambda: 1 / 0)


def test_no_write_outlives_a_failed_block():
    done = []
    with pytest.raises(KeyError), Background(1) as background:
        background.start(lambda: done.append(threading.Event().wait(0.05)))
        raise KeyError
    assert done
