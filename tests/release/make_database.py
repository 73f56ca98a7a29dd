"""Drives the release's server to fill a database, and keeps its rows and the server's answers.

The fixtures are frozen. Run this only to add a kind of thing to them, with the release's source:

    PYTHONPATH=tests:benchmarks python -m release.make_database RELEASE/src
"""

import gzip
import json
import re
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from harness.postgres import Cluster
from harness.serving import first_play, wait_for

from triktrak import Cube, Match, Position, Roll

from .stored import FOLDER, MATCH, SHARING, Player, Table, serve

TO_THE_END = 1000  # turns
A_CENTURY = 100 * 365 * 24 * 3600 * 1000  # milliseconds
TWO_PEOPLE = {"white": {"name": "Ann"}, "black": {"name": "Zoë O'Neil"}}
RACE = Position.from_points({8: 1, 6: 2, 5: 2, 3: 1}, {7: 1, 6: 2, 4: 2, 3: 1})
CUBELESS_RACE = {"rules": "backgammon", "cube": False, "start": RACE.xgid(Roll(2, 1))}
UNFINISHED_MATCH = """
 5 point match

 Game 1
 Éva : 0                        Борис : 0
  1) 42: 13/7                   31: 8/5 6/5
  2) 61: 8/2 8/7                64: 24/14
"""
UNREVIEWED_MATCH = MATCH.replace("Ann", "Di ").replace("Bo", "Ed")
# Each table comes after those that it refers to.
SQL_TABLES = (
    "alembic_version players local_keys uptime series seats actions games matches reviews cards"
)


class Script(Table):
    def until(self, colour, due=None):
        """Play on until a player must act, and if `due` is given, must do just that."""
        while (table := self.settled())["awaited"] != colour or due not in (None, table["due"]):
            assert not table["game"]["result"], "the dice ended the game too soon: run this again"
            if table["due"] == "roll":
                self.act(table["awaited"], "roll")
            else:
                self.play()
        return self

    def resign(self, colour, points):
        other = "black" if colour == "white" else "white"
        return self.until(colour).act(colour, "resign", points=points).act(other, "accept")

    def ask(self, route, **details):
        table = self.settled()
        asked = {"version": table["version"], "colour": table["awaited"], **details}
        self.players[table["awaited"]].post(f"{self.path}/{route}", asked)
        return self


class Club:
    """Everything that is made, with the names by which the tests know it."""

    def __init__(self, path):
        self.path, self.tables, self.matches, self.drills = path, {}, {}, []
        self.players = {name: Player("", name) for name in ("local", "Ann", "Bo", "Cy", "Di")}
        self.local, self.ann, self.bo, self.cy, self.di = self.players.values()

    def connect(self, server):
        for player in self.players.values():
            player.url = server.url

    def sql(self, statement):
        with closing(sqlite3.connect(self.path, timeout=60)) as database, database:
            return database.execute(statement).fetchall()

    def named(self, name, key, white, black=None):
        self.tables[name] = {"id": key, "white": white.name, "black": (black or white).name}
        return Script(key, white, black)

    def open(self, name, player, **terms):
        return self.named(name, player.post("/tables", terms)["id"], player)

    def live(self, name, white, black, **terms):
        return self.named(name, white.invite(black, **terms), white, black)

    def upload(self, name, player, text):
        answer = player.ask("POST", "/matches?name=club.mat", content=text.encode())
        self.matches[name] = {"id": answer.json()["matches"][0]["id"], "player": player.name}

    def review(self, name, player):
        key = player.post(f"/tables/{self.tables[name]['id']}/review")["id"]
        self.matches[name] = {"id": key, "player": player.name}

    def let_time_pass(self, minutes):
        self.sql(f"UPDATE uptime SET total = total + {60_000 * minutes}")

    def wait_for_reviews(self):
        for match in self.matches.values():
            player, path = self.players[match["player"]], f"/matches/{match['id']}"
            while not player.get(path)["is_final"]:
                time.sleep(0.5)

    def answer_drills(self, player, name, count):
        for _ in range(count):
            if card := player.get(f"/drills?player={name}")["card"]:
                moves = card["turn"] and first_play(card | {"version": 0, "awaited": ""})["moves"]
                body = {"moves": moves} if moves else {"course": card["courses"][0]}
                player.post(f"/drills/{card['id']}", body)
                self.drills.append((player, f"/drills/{card['id']}", body))


def play_alone(club):
    """Play on a private server, where everything is the local player's."""
    me = club.local
    table = club.open("resigned to a bot, with help", me, to_games=1).play(2)
    table.until("white", "play").act("white", "undo").ask("hint").play()
    table.ask("check", moves=first_play(table.settled())["moves"])
    table.act("white", "resign", points=2).settled()
    club.review("resigned to a bot, with help", me)

    hopeless = Position.from_points({6: 5, 5: 3}, {2: 2, 1: 2}).xgid(Roll(2, 1))
    table = club.open("a race that was finished", me, **CUBELESS_RACE | {"start": hopeless})
    table.act("white", "finish")
    wait_for(lambda: table.read()["is_over"])
    club.named("swapped dice", me.post(f"{table.path}/swapped")["id"], me).play(TO_THE_END)

    terms = {"rules": "backgammon", "seats": TWO_PEOPLE}
    table = club.open("a beaver", me, **terms, to_games=2, jacoby=True, beavers=True).play(2)
    table.until("white", "roll").ask("cube-hint").act("white", "double").act("black", "beaver")
    if table.settled()["due"] == "cube_answer":
        table.act("white", "take")
    table.play().until("white").act("white", "resign", points=4).act("black", "refuse")
    table.resign("white", 8).start().until("white", "roll")
    table.act("white", "double").act("black", "pass")
    club.review("a beaver", me)

    sure = Position.from_points({3: 2, 2: 1}, {6: 6})
    start = sure.xgid(Roll(2, 1), cube=Cube(2, "on_roll"), match=Match(7, (5, 3)))
    club.open("a match from a set-up start", me, **terms, start=start).play(TO_THE_END)

    table = club.open("a tavli rotation", me, rules="tavli", seats=TWO_PEOPLE, to_points=3)
    table.play(2).resign("white", 1).start().play(2).resign("black", 2).start()
    table.play(2).resign("black", 1)
    club.review("a tavli rotation", me)

    for rules in ("long-nardy", "hypergammon", "nackgammon", "tavla+1-2-4-8+opening-dice"):
        club.open(f"unfinished {rules}", me, rules=rules, cube=False).play().settled()
    club.open("open-ended, between games", me, seats=TWO_PEOPLE).play(2).resign("black", 4)
    club.upload("imported by the local player", me, MATCH)
    club.wait_for_reviews()
    club.answer_drills(me, "Ann", 1)


def play_together(club):
    """Play on a shared server. The table that runs out of time comes first: time passes for all."""
    ann, bo, cy = club.ann, club.bo, club.cy
    match = {"rules": "backgammon", "to_points": 5}
    table = club.live("the leader lost on time", ann, bo, **match, live={"clock": "tournament"})
    table.play(3).resign("black", 2).start().play(2).until("white")
    club.let_time_pass(11)
    wait_for(lambda: table.read()["is_over"])
    club.review("the leader lost on time", ann)

    table = club.live("claimed", cy, ann, **match).play(2).resign("white", 1).start().until("black")
    club.let_time_pass(3)
    wait_for(lambda: table.read()["away"].get("black"))
    table.act("white", "claim")
    club.review("claimed", cy)

    table = club.live("won by the score", ann, bo, **match | {"to_points": 3}, live={"hints": True})
    table.play(2).until("white", "play").ask("hint").resign("black", 2).start()
    table.play(2).resign("black", 1)
    bo.post(f"{table.path}/say", {"phrase": "good_game"})
    club.review("won by the score", bo)
    key = bo.post(f"{table.path}/rematch")["id"]
    bo.join(key, "white")
    ann.join(key, "black")
    club.named("an unfinished rematch", key, bo, ann).play(2)

    table = club.live("the leader left in a game", bo, cy, to_points=15).play(2).resign("black", 4)
    table.start().play(2).act("white", "forfeit")

    table = club.live("left while doubled", ann, cy, **match).play(2).until("white", "roll")
    table.act("white", "double").act("black", "forfeit")

    table = club.live("the leader left between games", bo, ann, **match).play(2).resign("white", 1)
    table.act("black", "forfeit")
    club.review("the leader left between games", bo)

    table = club.live("open-ended, left by the leader", cy, bo).play(2).resign("black", 2)
    table.act("white", "forfeit")

    table = club.live("level", ann, bo, to_games=2).play(2).resign("black", 1)
    table.start().play(2).resign("white", 1)
    club.review("level", ann)

    terms = {"clock": "casual", "is_public": True}
    table = club.live("unfinished, with a clock", ann, cy, **match, live=terms).play(2)
    table.resign("white", 1).start().play(3)
    club.review("unfinished, with a clock", ann)

    club.named("an invitation", ann.invite(to_points=7), ann)
    club.open("unfinished, against a bot", bo, **match).play(2).settled()
    club.upload("imported", ann, MATCH)
    club.upload("imported unfinished", cy, UNFINISHED_MATCH)
    club.wait_for_reviews()
    club.answer_drills(ann, "Ann", 1)
    club.answer_drills(cy, "Éva", 10)
    # So that no answered drill falls due, on whatever day the tests are run.
    club.sql(f"UPDATE cards SET due = due + {A_CENTURY}")


def paths_of(club, player):
    """Yield each path at which a player can read something that is stored."""
    yield from ("/games?limit=200", "/games?only_open=true", "/matches", "/players")
    for name, table in club.tables.items():
        if player.name not in (table["white"], table["black"]):
            continue
        if name == "an invitation":
            yield f"/invitations/{table['id']}"
            continue
        game = player.get(path := f"/tables/{table['id']}")["game"]
        yield from (path, f"{path}/dice")
        yield from (f"{path}/games/{n}" for n in range(1, game["number"] + 1))
        if game["result"] or game["number"] > 1:
            yield f"{path}/record.json"
    for match in player.get("/matches"):
        yield from (path := f"/matches/{match['id']}", f"{path}/file.json")
        yield from (f"{path}/games/{n}" for n in range(1, match["games"] + 1))
    for person in player.get("/players"):
        yield from (f"/{route}?player={person['name']}" for route in ("progress", "drills"))


def answers_to(club, *players):
    gets = [(player, path, None) for player in players for path in paths_of(club, player)]
    return [
        {"player": player.name, "path": path, "body": body, "answer": answer}
        for player, path, body in gets + [each for each in club.drills if each[0] in players]
        for answer in [player.post(path, body) if body else player.get(path)]
    ]


def literal(value, is_boolean):
    if value is None:
        return "NULL"
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return str(bool(value)).upper() if is_boolean else repr(value)


def rows_of(club):
    """Yield statements that SQLite and PostgreSQL both understand."""
    for table in SQL_TABLES.split():
        _, names, types, *_ = zip(*club.sql(f"PRAGMA table_info({table})"), strict=True)
        for row in club.sql(f"SELECT * FROM {table} ORDER BY rowid"):
            values = map(literal, row, (kind == "BOOLEAN" for kind in types))
            columns = ", ".join(f'"{name}"' for name in names)
            yield f"INSERT INTO {table} ({columns}) VALUES ({', '.join(values)});\n"


def write_schemas(club, source):
    made = club.sql("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
    text = "".join(f"{statement};\n" for (statement,) in made)
    (FOLDER / "sqlite.sql").write_text(re.sub(r" +\n", "\n", text), "utf-8")
    with closing(Cluster()) as cluster:
        serve(location := cluster.new_database(), PYTHONPATH=source).kill()
        made = re.findall(r"(?ms)^(?:CREATE|ALTER) .*?;\n", cluster.dump_schema(location))
    (FOLDER / "postgresql.sql").write_text("".join(made), "utf-8")


def pack(name, text):
    (FOLDER / f"{name}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def main(source, folder):
    club = Club(Path(folder, "games.sqlite"))
    with serve(club.path, PYTHONPATH=source) as server:
        club.connect(server)
        play_alone(club)
    with serve(club.path, *SHARING, PYTHONPATH=source) as server:
        link = next(line for line in server.process.stdout if "/me#" in line)
        club.local.secret = re.search(r"#(\w+)", link)[1]
        club.local.headers["Authorization"] = f"Bearer {club.local.secret}"
        club.connect(server)
        play_together(club)
        answers = answers_to(club, club.local, club.ann, club.bo, club.cy)
    # With an empty cache the engine is still compiling when the server is killed.
    with serve(club.path, *SHARING, PYTHONPATH=source, TRIKTRAK_CACHE=folder) as server:
        club.connect(server)
        club.upload("unreviewed", club.di, UNREVIEWED_MATCH)
        answers += answers_to(club, club.di)
    assert club.sql("SELECT count(*) FROM reviews WHERE review IS NULL") == [(2,)]
    assert club.sql("SELECT version_num FROM alembic_version") == [("4",)], "it is not the release"

    FOLDER.mkdir(exist_ok=True)
    secrets = {name: player.secret for name, player in club.players.items()}
    index = {"secrets": secrets, "tables": club.tables, "matches": club.matches}
    pack("answers.json", json.dumps(index | {"answers": answers}, ensure_ascii=False))
    pack("rows.sql", "".join(rows_of(club)))
    write_schemas(club, source)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], scratch)
