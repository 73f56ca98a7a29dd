"""The stored ladder against a plain calculation, which shares no code with it."""

import json
import random
from datetime import date, timedelta
from decimal import Decimal

import pytest

from triktrak.service.club import results, sheets
from triktrak.store.club.results import Facts


def plain_ratings(matches):
    rating, experience = {}, {}
    for _, winner, loser, length in sorted(matches, key=lambda match: match[0]):
        for name in (winner, loser):
            rating.setdefault(name, Decimal(1500)), experience.setdefault(name, 0)
        root = Decimal(length).sqrt()
        underdog = 1 / (10 ** (abs(rating[winner] - rating[loser]) * root / 2000) + 1)
        loser_had = underdog if rating[loser] < rating[winner] else 1 - underdog
        for name, sign in ((winner, 1), (loser, -1)):
            k = max(1, 5 - Decimal(experience[name]) / 100)
            rating[name] += sign * 4 * k * root * loser_had
            experience[name] += length
    return {
        name: (pytest.approx(float(rating[name]), abs=1e-8), experience[name]) for name in rating
    }


def random_matches(dice, count, people):
    names = [f"Player {number}" for number in range(people)]
    days = [date(2020, 1, 7) + timedelta(weeks=week) for week in range(1 + count // 40)]
    return [
        (dice.choice(days), *dice.sample(names, 2), dice.choice([1, 3, 5, 7, 11, 25]))
        for _ in range(count)
    ]


def as_sheet(matches):
    rows = (",".join(map(str, match)) for match in matches)
    return "\n".join(["date,winner,loser,length", *rows])


def test_ten_thousand_results_through_the_commands(command, tmp_path):
    matches = random_matches(random.Random(1), 10_000, 150)
    (sheet := tmp_path / "old.csv").write_text(as_sheet(matches))
    assert json.loads(command("club", "import", sheet, "--json")[1])["added"] == 10_000
    status, first, _ = command("club", "ladder", "--json")
    players = json.loads(first)["players"]
    assert status == 0 and players == sorted(players, key=lambda each: -each["rating"])
    found = {each["name"]: (each["rating"], each["experience"]) for each in players}
    assert found == plain_ratings(matches)
    assert command("club", "export", out := tmp_path / "out.csv")[0] == 0
    assert command("club", "import", out)[1] == "Results added: 0. Already there: 10000.\n"
    assert command("club", "ladder", "--json")[1] == first


def test_the_commands_say_what_is_wrong_and_lose_nothing(command, tmp_path):
    assert command("club", "ladder") == (0, "The club has no results yet.\n", "")
    status, _, error = command("club", "import", sheet := tmp_path / "old.csv")
    assert status == 2 and "old.csv" in error
    sheet.write_text(text := "date,winner,loser,length\n2024-05-06,Ann,[bold]Bo,5\n")
    command("club", "import", sheet, "--rules", "tavla")
    assert "--rules with tavla" in command("club", "ladder")[1]
    assert "[bold]Bo" in command("club", "ladder", "--rules", "tavla")[1]
    assert command("club", "export", sheet)[0] == 2 and sheet.read_text() == text


@pytest.mark.both_databases
def test_ratings_are_right_after_any_corrections(tuesdays):
    dice, olga = random.Random(2), tuesdays.olga.caller
    sheet = as_sheet(random_matches(dice, 200, 8))
    sheets.import_results(olga, sheet.encode(), "backgammon", None)
    ids = {name: rung.id for name, rung in tuesdays.ladder().items()}
    truth = {
        each.id: (each.day, each.winner.name, each.loser.name, each.length)
        for each in tuesdays.results(limit=1000)
    }
    for match in random_matches(dice, 200, 8)[:40]:
        stated = Facts(match[0], ids[match[1]], ids[match[2]], match[3], "backgammon")
        key, what = dice.choice([*truth]), dice.choice(["enter", "correct", "strike"])
        if what == "enter":
            truth[results.enter(olga, stated, 99)[0].id] = match
        elif what == "correct":
            results.correct(olga, key, stated)
            truth[key] = match
        else:
            results.strike(olga, key)
            del truth[key]
        if dice.random() < 0.5:  # so that some changes are rated together
            found = {name: (r.rating, r.experience) for name, r in tuesdays.ladder().items()}
            assert found == plain_ratings(match for _, match in sorted(truth.items()))
