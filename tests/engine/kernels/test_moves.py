import pytest
from hypothesis import given
from support import ALL_ROLLS, digest, position, positions, random_position, rolls, shared_rows

from triktrak import Position, Roll


def kernel_results(engine, start, roll):
    return [start.after(entry.play) for entry in engine.rank(start, roll, plies=0)]


def check_agreement(engine, start, roll):
    found = kernel_results(engine, start, roll)
    assert len(found) == len(set(found))
    assert set(found) == {start.after(play) for play in start.legal_plays(roll)}


@given(start=positions, roll=rolls)
def test_the_kernel_agrees_with_the_plain_rules(engine, start, roll):
    check_agreement(engine, start, roll)


@pytest.mark.soak
def test_the_kernel_agrees_on_many_positions(engine):
    for seed in range(100_000):
        check_agreement(engine, random_position(seed), ALL_ROLLS[seed % 21])


def test_the_roll_with_the_most_plays_fits(engine):
    spread = position(
        " ".join(f"{p}:1" for p in (*range(24, 11, -2), 11, 9, 8, 7, 6, 5, 4, 3)), "24:1"
    )
    assert len(spread.legal_plays(Roll(1, 1))) > 1500
    check_agreement(engine, spread, Roll(1, 1))


def test_every_row_of_the_legal_plays(engine):
    for row in shared_rows("legal-plays.tsv"):
        results = kernel_results(engine, Position.from_id(row["position"]), Roll.parse(row["roll"]))
        assert (len(results), digest(results)) == (int(row["count"]), row["digest"]), row
