"""What runs in an engine worker: it is sent a pickled job, and sends back the outcome."""

import pickle
from functools import cache

from ..engine.engine import Engine
from ..engine.errors import NetError
from ..rules.errors import TriktrakError

_CACHE_MB = 8


@cache
def _engine() -> Engine:
    return Engine(threads=1, cache_mb=_CACHE_MB)


def run(job: bytes) -> bytes:
    """Return a pickle of the job's error, if it had one, and of its answer."""
    try:
        return pickle.dumps((None, pickle.loads(job)(_engine())))
    except (OSError, NetError):  # nets and tables are fetched when they are first opened
        return pickle.dumps((TriktrakError("not_downloaded"), None))
    except TriktrakError as error:
        return pickle.dumps((error, None))
