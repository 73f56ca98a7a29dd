import threading

import pytest

from triktrak.parallel.cores import share


def test_every_job_is_done_once_and_helpers_take_part():
    done, together = [], threading.Barrier(3)

    def work(job):
        if job < 3:
            together.wait(timeout=60)
        done.append(job)

    share(work, range(100), threads=3)
    assert sorted(done) == list(range(100))


@pytest.mark.parametrize("threads", [1, 3])
def test_a_failure_reaches_the_caller(threads):
    with pytest.raises(ZeroDivisionError):
        share(lambda job: 1 / (job - 50), range(100), threads)
