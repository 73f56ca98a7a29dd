"""What the release stored and answered, as `make_database.py` has kept it."""

import gzip
import json
import time
from pathlib import Path

from harness.serving import Member, ServerProcess, first_play, wait_for

FOLDER = Path(__file__).with_name("database")
SHARING = "--url", "http://club.test"
# Ann blunders with both her first rolls, and loses the match.
MATCH = """
 3 point match

 Game 1
 Ann : 0                        Bo : 0
  1) 31: 6/2                    42: 8/4 6/4
  2) 61: 13/6                   53: 8/3 6/3
  3)  Doubles => 2               Drops
      Wins 1 point

 Game 2
 Ann : 1                        Bo : 0
  1)                            61: 13/7 8/7
  2) 65: 13/2                    Doubles => 2
  3)  Takes                     55: 13/3(2)
  4) 21: 24/21
                                 Wins 4 points and the match
"""


def unpacked(name):
    return gzip.decompress((FOLDER / f"{name}.gz").read_bytes()).decode()


def kept():
    """Return the players' secrets, the IDs of tables and matches by name, and the answers."""
    return json.loads(unpacked("answers.json"))


def serve(location, *options, **environment):
    # The day of a match without a date depends on the time zone.
    line = "serve", "--port", 0, "--database", location, *options
    return ServerProcess(*line, TZ="UTC", LANGUAGE="en", **environment)


class Player(Member):
    def ask(self, *request, **options):
        """Ask again for as long as the server says that the requests come too fast."""
        while (answer := super().ask(*request, **options)).status_code == 429:
            assert answer.json()["error"]["code"] == "too_fast"
            time.sleep(0.5)
        return answer


class Table:
    """A table, and the players who act at it. At one screen, one player acts for both sides."""

    def __init__(self, key, white, black=None):
        self.key, self.path = key, f"/tables/{key}"
        self.players = {"white": white, "black": black or white}

    def read(self, colour="white"):
        return self.players[colour].get(self.path)

    def settled(self):
        """Wait until a person must decide or the game is over, and return the table."""

        def look():
            table = self.read(self.read()["awaited"] or "white")
            return (table["turn"] or table["cube_choices"] or table["game"]["result"]) and table

        return wait_for(look)

    def act(self, colour, kind, **details):
        action = {"kind": kind, "version": self.read()["version"], "colour": colour, **details}
        self.players[colour].post(f"{self.path}/actions", action)
        return self

    def start(self):
        action = {"kind": "start", "version": self.settled()["version"]}
        self.players["white"].post(f"{self.path}/actions", action)
        return self

    def play(self, turns=1):
        """Make the first play on offer so many times, or until the game is over."""
        while turns and not (table := self.settled())["game"]["result"]:
            if table["turn"]:
                self.players[table["awaited"]].post(f"{self.path}/actions", first_play(table))
                turns -= 1
            else:
                self.act(table["awaited"], "roll" if table["due"] == "roll" else "take")
        return self
