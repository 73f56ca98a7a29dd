"""Every route of a shared server, as a stranger and as the players themselves."""

import json
import re

from records import SHORT
from serving import Member, ServerProcess, first_play, mover_at, play_turns, wait_for
from tables import Series

from triktrak.web.visitors import _hashed

NAME = "Wolfgang"  # it stands only in what is private


def bodies(table):
    """Between them, these are well formed for each route that takes the ID of something."""
    asker = {"version": table["version"], "colour": table["awaited"]}
    play = first_play(table)
    return [
        *({}, asker, play, {"salt": "0" * 16}, {"phrase": "hello"}, {"course": "roll"}),
        *(asker | {"moves": play["moves"]}, asker | {"kind": "roll"}, {"moves": play["moves"]}),
    ]


def walk(club, visitor, keys, tables, methods):
    """Yields each answer. A new secret for each request would be a new stranger each time."""
    for template, routes in club.http.get("/openapi.json").json()["paths"].items():
        for method in set(map(str.upper, routes)) & methods if template != "/healthz" else ():
            for key in keys if "{key}" in template else [""]:
                path = template[4:].format(
                    key=key, number=1, extension="json", language="en", name="moving"
                )
                for body in (
                    bodies(tables.get(key) or tables[keys[0]]) if method == "POST" else [None]
                ):
                    yield (
                        key,
                        visitor().ask(
                            method,
                            path,
                            body,
                            params={"player": NAME} if "{" not in template else None,
                        ),
                    )


def test_no_route_gives_away_a_secret_a_seed_or_a_private_game(club):
    ann, bo = Member(club.url, "Ann"), Member(club.url, "Bo")
    play_turns(live := ann.invite(bo, to_points=15), ann, bo, turns=2)
    waiting = ann.invite(live={"is_public": True})
    private = ann.post("/tables", {"seats": {"white": {"name": NAME}, "black": {}}})["id"]
    local = Series(98765432123456789, name=NAME).save(club.archive)
    upload = ann.ask("POST", "/matches", content=SHORT.replace("Ann", NAME))
    match = upload.json()["matches"][0]["id"]
    card = wait_for(lambda: ann.get(f"/drills?player={NAME}")["card"])["id"]
    mover, table = mover_at(live, ann, bo)
    mover.act(live, "resign", points=1), ({ann, bo} - {mover}).pop().act(live, "accept")
    ann.post(f"/tables/{live}/actions", {"kind": "start", "version": table["version"] + 2})
    tables = {live: mover_at(live, ann, bo)[1], private: mover_at(private, ann)[1]}
    hidden = [club.archive.load(key).setup.dice.seed for key in (live, waiting, private, local)]
    hidden += [text for each in (ann, bo) for text in (each.secret, _hashed(each.secret))]
    own, keys = (private, local, match, card), (live, waiting, private, local, match, card)

    heard, answered = [], set()
    for key in (live, waiting, private, local):
        for member in (ann, Member(club.url)):
            with member.socket(key) as socket:
                heard.append(text := socket.recv())
            if member is not ann and key in own:
                assert json.loads(text)["error"]["code"] == "no_such_game"
    for key, answer in walk(
        club, lambda: Member(club.url), keys, tables, {"GET", "POST", "DELETE"}
    ):
        heard.append(answer.text)
        assert NAME not in answer.text and not any(each in answer.text for each in own)
        assert answer.status_code in ((404, 422) if key in own else range(200, 500)), answer.url
        if key in own and answer.status_code == 404:
            answered.add(re.sub("|".join(own), "", answer.request.method + answer.url.path))
    paths = club.http.get("/openapi.json").json()["paths"]
    assert len(answered) == sum(len(routes) for path, routes in paths.items() if "{key}" in path)
    for key in (live, private):
        assert ann.get(f"/tables/{key}")["version"] == tables[key]["version"]

    review = ann.post(f"/tables/{live}/review")["id"]
    for _, answer in walk(club, lambda: ann, (live, waiting, private, review), tables, {"GET"}):
        assert answer.status_code < 429
        heard.append(answer.text)
    assert any(NAME in text for text in heard)
    assert not [each for each in hidden for text in heard if each in text]


def test_local_games_stay_with_whoever_has_the_printed_link(archive):
    key = Series().save(archive)
    with ServerProcess("serve", "--port", 0, "--url", "https://club.test/") as server:
        assert "https://club.test/" in server.process.stdout.readline()
        [secret] = re.findall(r"https://club.test/me#(\w+)", server.process.stdout.readline())
        assert Member(server.url).get("/games") == server.http.get("/api/games").json() == []
        owner = Member(server.url, secret=secret)
        assert [game["table"] for game in owner.get("/games")] == [key]
        owner.headers |= {"Host": "club.test", "Origin": "https://club.test"}
        assert owner.post("/tables")["id"] in [game.setup.id for game in archive.games()]
