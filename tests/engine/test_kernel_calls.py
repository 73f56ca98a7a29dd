"""How Python's values reach a kernel's machine code, and come back."""

import pickle
import sys
import threading
from typing import NamedTuple

import numpy as np
import pytest

from triktrak.engine.kernels.compiler import kernel
from triktrak.engine.kernels.search import write_equities
from triktrak.engine.kernels.vectors import fetch_and_add

RECORD = np.dtype([("first", np.int32), ("second", np.float64)])


class Pair(NamedTuple):
    left: object
    right: object


class OtherPair(NamedTuple):
    right: object
    left: object


@kernel
def corner(array):
    return array[1, 2], array.shape[0], array.size


@kernel
def same(value):
    return value


def test_each_kind_of_array_is_read_as_numpy_reads_it():
    plain = np.arange(24).reshape(4, 6)
    frozen = plain.copy()
    frozen.flags.writeable = False
    views = [plain[::2, ::2], plain[::-1], plain.T, plain[1:]]
    arrays = [plain, frozen, plain.astype(np.uint8), plain / np.float32(4), *views]
    for array in [*arrays, *arrays, pickle.loads(pickle.dumps(plain))]:
        assert corner(array) == (array[1, 2], len(array), array.size)


def test_numbers_keep_their_values_and_kinds():
    for value in (True, np.False_, -3, 2**63 - 1, np.uint8(200), 0.1, np.float32(0.5), (1, 2.5)):
        found = same(value)
        assert found == value
        assert isinstance(found, float) == isinstance(value, float | np.floating)
    assert kernel(lambda number: number > 1)(2) is True
    assert kernel(lambda number: None)(2) is None


def test_records_and_named_tuples_are_passed_by_their_fields():
    @kernel
    def move(pair):
        pair.left.second = pair.right[0].first

    records, others = np.zeros(3, RECORD), np.array([(7, 0)], RECORD)
    move(Pair(records[1], others))
    move(OtherPair(others, records[2]))
    assert records["second"].tolist() == [0, 7, 7]


def test_what_a_kernel_cannot_take_is_refused():
    @kernel
    def clear(array):
        array[0] = 0

    clear(np.ones(1, np.uint8))
    frozen = np.frombuffer(b"\1", np.uint8)
    with pytest.raises(Exception, match="readonly"):
        clear(frozen)
    assert frozen[0] == 1
    with pytest.raises(TypeError, match="takes no list"):
        clear([1])
    with pytest.raises(Exception, match="argument"):
        clear()
    with pytest.raises(OverflowError):
        same(2**64)


def test_an_index_out_of_bounds_raises_where_bounds_are_checked(monkeypatch):
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    third = kernel(lambda array: array[2])
    assert third(np.arange(3)) == 2
    with pytest.raises(RuntimeError, match="out of bounds"):
        third(np.arange(2))


def test_a_call_keeps_no_reference():
    arrays = np.zeros((2, 3)), np.zeros((2, 3), np.int8)
    watched = [*arrays, *(array.dtype for array in arrays)]
    assert [*map(corner, arrays)] == [(0, 2, 6)] * 2
    before = [*map(sys.getrefcount, watched)]
    results = [corner(array) for array in arrays * 100]
    assert [*map(sys.getrefcount, watched)] == before
    assert sys.getrefcount(results.pop()) == sys.getrefcount(tuple(results))


def test_python_runs_while_a_kernel_does():
    @kernel
    def wait_for_python(flags):
        fetch_and_add(flags, 0, 1)
        looks = 0
        while not fetch_and_add(flags, 1, 0) and looks < 10**9:
            looks += 1
        flags[2] = flags[1]

    wait_for_python(np.ones(3, np.int64))
    flags = np.zeros(3, np.int64)
    thread = threading.Thread(target=wait_for_python, args=(flags,))
    thread.start()
    while not flags[0]:
        pass
    flags[1] = 1
    thread.join()
    assert flags[2] == 1


def test_a_kernel_that_holds_an_address_of_this_process_is_refused():
    large = np.arange(10**6)
    with pytest.raises(NotImplementedError, match="must stand alone"):
        kernel(lambda at: large[at])(1)


def test_a_kernel_is_pickled_by_its_name():
    assert pickle.loads(pickle.dumps(write_equities)) is write_equities
