import json
from dataclasses import replace

import numpy as np
import pytest
from harness.needs import ROOT
from support import position
from tables import Series

from triktrak import Roll
from triktrak.formats.match_files import write_record
from triktrak.rules.game import Cause, SeriesResult
from triktrak.rules.situation import Situation
from triktrak.rules.variants import RULESETS
from triktrak.series.actions import Kind
from triktrak.series.dice import Dice
from triktrak.series.records import record_of


def finished(rules="tavli", **terms):
    series = Series(rules=RULESETS[rules], to_games=3, **terms)
    for _ in range(2):
        series.play(6).resign(1).do(Kind.START)
    return series.play(6).resign(1).table


@pytest.fixture
def verify(command, tmp_path):
    def check(document, *options):
        (path := tmp_path / "match.json").write_text(json.dumps(document))
        status, out, errors = command("verify", path, "--json", *options)
        return status, [each["code"] for each in json.loads(out)["faults"]] if out else errors

    return check


def document_of(table):
    return json.loads(write_record(record_of(table), "json"))


@pytest.mark.parametrize("rules", ["tavli", "backgammon", "long-nardy", "triktrak"])
def test_an_honest_record_passes(verify, rules):
    table = finished(rules)
    assert verify(document_of(table), "--seal", table.setup.dice.seal.upper()) == (0, [])


@pytest.mark.parametrize("is_in_play", [True, False])
def test_a_forfeit_is_not_proved_and_is_no_fault(is_in_play, command, tmp_path):
    record = record_of(finished("backgammon"))
    *games, last = record.games
    cause = Cause.TIME if is_in_play else None
    games.append(replace(last, concession=last.concession._replace(forfeit=cause)))
    result = SeriesResult(last.result.winner, Cause.TIME)
    record = replace(record, games=tuple(games), stated_result=result)
    (path := tmp_path / "match.json").write_text(write_record(record, "json"))
    status, out, _ = command("verify", path, "--json")
    conceded = ["unproved_result"] * (2 if is_in_play else 3)
    unproved = [*conceded, "unproved_forfeit", "unproved_end", "unproved_names"]
    assert (status, [each["code"] for each in json.loads(out)["not_proved"]]) == (0, unproved)


def test_a_record_that_was_set_up_passes(verify):
    start = Situation(position("24:5 13:10", "24:5 13:10"), Roll(6, 6))
    assert verify(document_of(finished("triktrak", start=start))) == (0, [])


def test_a_changed_seed_salt_or_seal_fails(verify):
    document = document_of(finished())
    forged = Dice("f" * 64)
    for change, faults in (
        ({"seed": forged.seed}, {"seal", "roll"}),
        ({"seed": forged.seed, "seal": forged.seal}, {"roll"}),
        ({"seed": "\ud800"}, {"seal", "roll"}),
        ({"salts": ["0" * 32]}, {"roll"}),
    ):
        status, found = verify(document | {"dice": document["dice"] | change})
        assert (status, set(found) - {"starter"}) == (1, faults)
    assert verify(document, "--seal", forged.seal) == (1, ["seal"])
    assert verify(document, "--salt", "a1" * 16) == (1, ["salt"])
    assert verify(document, "--seal", document["dice"]["seal"][:16])[0] == 2
    document["games"][-1]["result"] = None
    assert "unfinished" in verify(document)[1]


def test_any_one_changed_roll_fails(verify):
    table = finished("backgammon")
    for game in range(3):
        for turn in range(6):
            document = document_of(table)
            played = document["games"][game]["turns"][turn]
            played["roll"] = "21" if played["roll"] != "21" else "65"
            assert verify(document)[0] == 1


def test_a_legal_play_of_another_roll_is_named(command, tmp_path):
    record = record_of(finished())
    game = record.games[-1].before(5)
    roll = next(r for r in (Roll(6, 6), Roll(5, 5)) if r != record.games[-1].plays[5].roll)
    game = game.after(game.position.legal_plays(roll)[0]).resigned(1)
    forged = replace(record, games=(*record.games[:-1], game))
    (path := tmp_path / "match.json").write_text(write_record(forged, "json"))
    status, out, _ = command("verify", path)
    assert (status, f"Game 3, turn 6: {roll.spoken} was played" in out) == (1, True)


def test_the_seed_stays_sealed_until_the_series_is_over(verify):
    document = document_of(Series(to_games=2).play(4).resign(1).table)
    status, errors = verify(document)
    assert ("dice" in document, status, "no seed to check" in errors) == (False, 2, True)


def test_the_dice_are_those_of_the_manuals_example():
    dice, manual = (
        Dice("5eed" * 16, ("a1" * 16, "b2" * 16)),
        (ROOT / "docs/dice.md").read_text("utf-8"),
    )
    throws = dice._throw("opening", 1, 0), dice._throw("turn", 1, 0), dice._throw("turn", 1, 1)
    assert dice.seal[:16] in manual and str(throws) in manual


def chi_squared(counts):
    return float(((counts - counts.mean()) ** 2).sum() / counts.mean())


@pytest.mark.parametrize("count", [100_000, pytest.param(10_000_000, marks=pytest.mark.soak)])
def test_rolls_and_pairs_of_rolls_are_even(count):
    throws = np.fromiter(
        (
            6 * first + second - 7
            for series in range(count // 1000)
            for dice in [Dice(f"{series:064x}", ("a" * 32, "b" * 32))]
            for game in range(1, 11)
            for turn in range(100)
            for first, second in [dice._throw("turn", game, turn)]
        ),
        np.int64,
    )
    singles = chi_squared(np.bincount(throws, minlength=36))
    # The opponent's next roll, and one's own, in pairs that do not overlap.
    fours = throws.reshape(-1, 4)
    pairs = [
        chi_squared(np.bincount((36 * fours[:, a] + fours[:, b]).ravel(), minlength=36 * 36))
        for a, b in (([0, 2], [1, 3]), ([0, 1], [2, 3]))
    ]
    print("chi-squared:", singles, pairs)
    # The 0.1th and 99.9th percentiles, for 35 and for 1,295 degrees of freedom.
    assert 14.7 < singles < 66.6
    assert all(1143 < each < 1458 for each in pairs)
