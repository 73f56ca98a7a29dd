"""Measures the club's pages with 500 members and 50,000 results, against a tenth of each."""

import argparse
import time
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import numpy as np
from figures import mean, print_heading, print_row
from harness.clubs import add_past_swiss, found, old_spreadsheet
from harness.postgres import Cluster
from harness.serving import ServerProcess

from triktrak.store.location import open_database

SIZES = (50, 5_000), (500, 50_000)
RESULTS_FOR_A_TOURNAMENT, ENTRANTS = 250, 16
PAUSE = 0.06  # seconds after each request, so that the server's rate limit is never met


def new_club(stack: ExitStack, location: str, members: int, results: int) -> SimpleNamespace:
    shared = "--url", "http://club.test", "--database", location
    server = stack.enter_context(ServerProcess("serve", "--port", 0, *shared))
    server.wait_for_the_engine()
    with closing(open_database(location)) as database:
        olga = found(database, server.url)
    sheet = old_spreadsheet([f"Player {number}" for number in range(members)], results)
    began = time.perf_counter()
    olga.ask("POST", "/club/spreadsheet", content=sheet).raise_for_status()
    print(f"{results:,} results were imported and rated in {time.perf_counter() - began:.1f} s.")
    keys = [each["id"] for each in olga.get("/club/ladder?rules=backgammon")]
    with closing(open_database(location)) as database, database.writing() as connection:
        for _ in range(results // RESULTS_FOR_A_TOURNAMENT):
            add_past_swiss(connection, keys[:ENTRANTS])
    cup = f"/club/tournaments/{olga.post('/club/tournaments', {'name': 'Cup'})['id']}"
    for key in keys[:ENTRANTS]:
        olga.post(f"{cup}/entrants/{key}")
    olga.post(f"{cup}/rounds/1")
    return SimpleNamespace(olga=olga, member=keys[20], rival=keys[21], cup=cup)


def pages(club: SimpleNamespace) -> dict[str, list[str]]:
    """Return what each page asks for, besides the club itself."""
    member, a_page = club.member, "limit=51"
    return {
        "The ladder": [f"/club/ladder?rules=backgammon&{a_page}", "/club/tournaments?limit=1"],
        "Results": [f"/club/results?{a_page}", "/club/results?is_pending=true"],
        "The form for a result": ["/club/roster"],
        "Members": [f"/club/members?{a_page}"],
        "A member": [
            f"/club/members/{member}",
            f"/club/results?member={member}&rules=backgammon&{a_page}",
        ],
        "Corrections": [f"/club/log?{a_page}"],
        "Tournaments": [
            "/club/tournaments?limit=50",
            "/club/tournaments?is_finished=true&limit=11",
        ],
        "A tournament": [club.cup],
        "Adding a result, and the ladder after it": ["", f"/club/ladder?rules=backgammon&{a_page}"],
    }


def milliseconds(club: SimpleNamespace, paths: list[str]) -> float:
    result = {"day": "2025-06-03", "winner": club.member, "loser": club.rival, "length": 5}
    time.sleep(PAUSE * (len(paths) + 1))
    began = time.perf_counter()
    for path in ("/club", *paths):
        club.olga.get(path) if path else club.olga.post(
            "/club/results", result | {"occurrence": 999}
        )
    return 1000 * (time.perf_counter() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--postgresql", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory())
        cluster = options.postgresql and stack.enter_context(closing(Cluster()))
        clubs = [
            new_club(
                stack, cluster.new_database() if cluster else str(Path(folder, str(at))), *size
            )
            for at, size in enumerate(SIZES)
        ]
        print_heading(["Page", *(f"{size[1]:,} results, ms" for size in SIZES), "Ratio"])
        for name in pages(clubs[0]):
            rounds = range(options.rounds + 1)  # the first only warms up
            times = [[milliseconds(club, pages(club)[name]) for club in clubs] for _ in rounds]
            few, many = np.array(times[1:]).T
            print_row(name, mean(few, 1), mean(many, 1), mean(many / few, 2))


if __name__ == "__main__":
    main()
