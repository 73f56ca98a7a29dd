"""Tables whose players are at different screens."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness.serving import Member, first_play, mover_at, play_turns, wait_for

from triktrak.rules.variants import RULESETS
from triktrak.service import limits


@pytest.fixture
def people(club):
    return [Member(club.url, name) for name in ("Ann", "Bo", "Cy")]


def code(answer):
    return answer.json()["error"]["code"]


def test_a_table_waits_for_two_and_the_third_watches(people):
    ann, bo, cy = people
    key = ann.invite(rules="fevga", to_games=1)
    assert ann.join(key)["free_seats"] == ["black"]
    assert ann.refusal(f"/tables/{key}", method="GET") == "not_started"
    assert bo.join(key)["setup"]["live"]["seat"] == "black"
    assert cy.refusal(f"/invitations/{key}/join", {"salt": "0" * 16}) == "seat_taken"
    mover, table = mover_at(key, ann, bo)
    seen = cy.get(f"/tables/{key}")
    assert [seat["name"] for seat in seen["setup"]["seats"].values()] == ["Ann", "Bo"]
    assert (seen["turn"], seen["roll"]) == (None, table["turn"]["roll"])
    for other in {ann, bo, cy} - {mover}:
        assert other.refusal(f"/tables/{key}/actions", first_play(table)) == "not_your_seat"
    assert [len(each.get("/games")) for each in people] == [1, 1, 0]


def test_of_many_who_join_at_once_one_is_seated(people, club):
    key, guests = people[0].invite(), [Member(club.url) for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        path, body = f"/invitations/{key}/join", {"salt": "0" * 16}
        answers = list(pool.map(lambda guest: guest.ask("POST", path, body), guests))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5


def test_the_lobby_lists_public_tables_and_ones_own_invitations(people, pass_time):
    ann, bo, cy = people
    waiting, running = (ann.invite(guest, {"is_public": True}) for guest in (None, bo))
    private, _ = ann.invite(), ann.invite(bo)

    def lobby(member):
        posted = {each["id"]: each["has_begun"] for each in member.get("/lobby")}
        return {key: posted[key] for key in (waiting, running, private, _) if key in posted}

    assert lobby(cy) == {waiting: False, running: True}
    assert lobby(ann) == {waiting: False, running: True, private: False}
    pass_time(20)
    wait_for(lambda: lobby(cy) == {})


@pytest.mark.parametrize("hints", [False, True])
def test_help_is_only_by_agreement_and_a_play_is_never_taken_back(people, hints):
    ann, bo, _ = people
    play_turns(key := ann.invite(bo, {"hints": hints}), ann, bo, turns=2)
    mover, table = mover_at(key, ann, bo)
    asked = {"version": table["version"], "colour": table["awaited"]}
    if hints:
        assert mover.post(f"/tables/{key}/hint", asked)["plays"]
    else:
        moves = {"moves": first_play(table)["moves"]}
        for route, more in (("hint", {}), ("cube-hint", {}), ("check", moves)):
            assert mover.refusal(f"/tables/{key}/{route}", asked | more) == "no_hints"
    assert {code(mover.act(key, kind)) for kind in ("undo", "finish")} == {"not_when_live"}
    assert mover.refusal(f"/tables/{key}/review") == "game_in_progress"


def test_a_player_whose_time_runs_out_loses_the_series(people, pass_time):
    ann, bo, _ = people
    key = ann.invite(bo, {"clock": "tournament"}, to_points=3)
    mover, table = mover_at(key, ann, bo)
    assert table["clock"]["reserves"] == {"white": 360_000, "black": 360_000}
    with ann.socket(key) as socket:
        pass_time(400)
        ended = next(t for text in socket if (t := json.loads(text)["table"])["is_over"])
    assert ended["forfeit"] == {"colour": table["awaited"], "kind": "timeout"}
    assert ended["clock"]["reserves"][table["awaited"]] == 0
    assert code(mover.act(key, "resign", points=1)) == "series_over"


def test_a_win_is_claimed_only_against_a_player_who_has_stayed_away(people, pass_time):
    ann, bo, cy = people
    key = ann.invite(bo)
    if mover_at(key, ann, bo)[0] is ann:
        play_turns(key, ann, bo, turns=1)
    with ann.socket(key) as socket:
        with bo.socket(key) as theirs:
            theirs.recv()
            pass_time(130)
            assert code(ann.act(key, "claim")) == "not_away"
        pass_time(130)
        next(text for text in socket if json.loads(text)["table"]["away"] == {"black": True})
        assert code(bo.act(key, "claim")) == "not_away"
        assert code(cy.act(key, "claim", colour="white")) == "not_your_seat"
        assert ann.act(key, "claim").json()["forfeit"] == {"colour": "black", "kind": "absence"}


def test_a_rematch_is_for_the_same_two_with_fresh_dice(people):
    ann, bo, cy = people
    key = ann.invite(bo, {"clock": "casual"}, rules="tavli", to_points=5)
    assert ann.refusal(f"/tables/{key}/rematch") == "series_in_progress"
    bo.act(key, "forfeit").raise_for_status()
    again = ann.post(f"/tables/{key}/rematch")
    assert bo.get(f"/tables/{key}")["sayings"]["white"]["phrase"] == "rematch"
    assert bo.post(f"/tables/{key}/rematch") == again
    assert again["seal"] != ann.get(f"/invitations/{key}")["seal"]
    assert cy.refusal(f"/invitations/{again['id']}/join", {"salt": "0" * 16}) == "not_your_seat"
    ann.join(again["id"], "black"), bo.join(again["id"], "white")
    setup = ann.get(f"/tables/{again['id']}")["setup"]
    assert (setup["rules"], setup["live"]["clock"], setup["live"]["seat"]) == (
        "tavli",
        "casual",
        "black",
    )


def next_change(socket, is_wanted):
    while not is_wanted(change := json.loads(socket.recv(60))):
        pass
    return change


def test_a_rematch_is_declined_and_withdrawn_and_a_watcher_is_told_where_it_is(people):
    ann, bo, cy = people
    bo.act(key := ann.invite(bo), "forfeit").raise_for_status()
    path = f"/tables/{key}/rematch"
    for member, colour, phrase in ((bo, "black", "declined"), (ann, "white", "withdrawn")):
        ann.join(offered := ann.post(path)["id"], "black")
        seen = bo.get(f"/tables/{key}")["rematch"]
        assert seen == {"id": offered, "offered_by": "white", "is_agreed": False}
        assert [m.get(f"/invitations/{offered}")["may_join"] for m in people] == [
            False,
            True,
            False,
        ]
        assert cy.refusal(path, method="DELETE") == "not_your_seat"
        assert [member.ask("DELETE", path).status_code for _ in range(2)] == [204, 204]
        seen = cy.get(f"/tables/{key}")
        assert (seen["rematch"], seen["sayings"][colour]["phrase"]) == (None, phrase)
        assert ann.refusal(f"/invitations/{offered}", method="GET") == "no_such_game"
    with cy.socket(key) as socket:
        for member in (bo, ann):
            member.join(again := member.post(path)["id"])
        told = next_change(socket, lambda c: (c["table"]["rematch"] or {}).get("is_agreed"))
    assert told["table"]["rematch"] == {"id": again, "offered_by": "black", "is_agreed": True}
    assert bo.refusal(path, method="DELETE") == "rematch_begun"
    assert not cy.get(f"/tables/{again}")["is_over"]


def test_a_full_table_is_listed_as_full_until_its_guest_gives_the_seat_back(people):
    ann, bo, cy = people
    key = ann.invite(live={"is_public": True})
    with ann.socket(key) as socket:
        assert json.loads(socket.recv())["invitation"]["host"] == "white"
    wait_for(lambda: key not in [each["id"] for each in cy.get("/lobby")])
    assert not bo.join(key)["has_begun"]
    assert [each["is_full"] for each in cy.get("/lobby") if each["id"] == key] == [True]
    assert not cy.get(f"/invitations/{key}")["may_join"]
    assert cy.refusal(f"/tables/{key}", method="DELETE") == "no_such_game"
    bo.ask("DELETE", f"/tables/{key}").raise_for_status()
    assert [each["is_full"] for each in ann.get("/lobby") if each["id"] == key] == [False]
    assert cy.get(f"/invitations/{key}")["may_join"]


def test_the_answer_to_a_ping_has_the_running_clock(people, pass_time):
    ann, bo, _ = people
    key = ann.invite(bo, {"clock": "casual"}, to_points=15)
    awaited = mover_at(key, ann, bo)[1]["awaited"]

    def reserve():
        socket.send("ping")
        clock = next_change(socket, lambda change: change["answer"] is not None)["answer"]
        return clock["clock"]["reserves"][awaited] if clock else 4_500_000

    with ann.socket(key) as socket:
        pass_time(130)
        wait_for(lambda: reserve() <= 4_400_000, pause=0.2)


def test_only_players_speak_and_only_in_set_phrases(people):
    ann, bo, cy = people
    path = f"/tables/{(key := ann.invite(bo))}"
    version = mover_at(key, ann, bo)[1]["version"]
    bo.post(f"{path}/say", {"phrase": "good_luck"})
    seen = cy.get(path)
    assert (seen["sayings"]["black"]["phrase"], seen["version"]) == ("good_luck", version)
    assert bo.refusal(f"{path}/say", {"phrase": "<b>"}) == "malformed"
    assert cy.refusal(f"{path}/say", {"phrase": "hello"}) == "not_your_seat"


def test_each_player_reviews_and_deletes_a_table_alone(people):
    ann, bo, cy = people
    play_turns(key := ann.invite(bo, rules="hypergammon", cube=False, to_games=1), ann, bo)
    reviews = [member.post(f"/tables/{key}/review")["id"] for member in (ann, bo)]
    assert bo.get(f"/matches/{reviews[1]}")["people"] == {"white": None, "black": ""}
    assert cy.refusal(f"/tables/{key}", method="DELETE") == "no_such_game"
    ann.ask("DELETE", f"/tables/{key}").raise_for_status()
    assert [(len(m.get("/games")), len(m.get("/matches"))) for m in (ann, bo)] == [(0, 0), (1, 1)]
    bo.ask("DELETE", f"/tables/{key}").raise_for_status()
    assert cy.refusal(f"/tables/{key}", method="GET") == "no_such_game"


def test_a_socket_takes_actions_and_sends_each_turn_once(people):
    ann, bo, _ = people
    play_turns(key := ann.invite(bo), ann, bo, turns=3)
    mover, table = mover_at(key, ann, bo)
    with mover.socket(key) as socket:
        assert json.loads(socket.recv())["table"]["game"]["turns"] == table["game"]["turns"]
        for text in ("{", json.dumps(first_play(table)), json.dumps(first_play(table))):
            socket.send(text)
        changes = (change for text in socket if (change := json.loads(text))["answer"])
        bad, good, repeated = (next(changes) for _ in range(3))
    assert [each["answer"]["error"]["code"] for each in (bad, repeated)] == ["malformed", "stale"]
    game = good["table"]["game"]
    assert (game["turns_left_out"], len(game["turns"])) == (len(table["game"]["turns"]), 1)


def test_a_visitor_has_a_limit_of_tables_and_of_requests(people, monkeypatch):
    ann, bo, cy = people
    monkeypatch.setattr(limits, "UNFINISHED_TABLES", 2)
    keys = [ann.invite(), ann.invite()]
    assert ann.refusal("/tables") == "too_many_tables"
    assert ann.refusal(f"/invitations/{bo.invite()}/join", {"salt": "0" * 16}) == "too_many_tables"
    ann.ask("DELETE", f"/tables/{keys[0]}")
    ann.post("/tables")
    refused = wait_for(
        lambda: next((a for _ in range(400) if (a := cy.ask("GET", "/x")).status_code == 429), None)
    )
    assert (code(refused), bo.ask("GET", "/games").status_code) == ("too_fast", 200)


def test_a_shared_server_wants_a_secret_but_lets_anyone_watch(people, club):
    key = people[0].invite(people[1])
    answer = club.http.post("/api/tables", json={})
    assert (answer.status_code, code(answer)) == (401, "no_secret")
    assert club.http.get("/api/games").json() == []
    assert club.http.get(f"/api/tables/{key}").json()["setup"]["live"]["seat"] is None


@pytest.mark.parametrize("rules", [*RULESETS, "long-nardy+last-roll", "tavla+always-1"])
def test_any_game_can_be_played_by_link(people, rules):
    ann, bo, _ = people
    table = play_turns(ann.invite(bo, rules=rules, cube=False), ann, bo, turns=4)
    assert table["setup"]["rules"] == rules and len(table["game"]["turns"]) >= 4


def test_a_game_waits_for_a_host_who_has_gone_to_send_the_link(people, pass_time):
    ann, bo, _ = people
    key = ann.invite(live={"clock": "tournament", "is_public": True})
    pass_time(3600)
    wait_for(lambda: key not in [each["id"] for each in bo.get("/lobby")])
    assert bo.join(key)["free_seats"] == []
    assert bo.refusal(f"/tables/{key}/actions", {"kind": "start", "version": 2}) == "not_started"
    with bo.socket(key) as socket, ann.socket(key):
        table = next(t for text in socket if (t := json.loads(text)["table"]))
        assert (table["away"], set(table["clock"]["reserves"].values())) == ({}, {240_000})


def test_nobody_is_claimed_against_who_goes_on_playing(people, pass_time):
    ann, bo, _ = people
    key = ann.invite(bo)
    pass_time(130)
    wait_for(lambda: all(ann.get(f"/tables/{key}")["away"].values() or [False]))
    play_turns(key, ann, bo, turns=1)
    assert {code(each.act(key, "claim")) for each in (ann, bo)} == {"not_away"}


def test_a_rematch_that_is_closed_and_offered_again_is_a_new_table(people):
    ann, bo, cy = people
    bo.act(key := ann.invite(bo, {"is_public": True}), "forfeit").raise_for_status()
    ann.join(closed := ann.post(f"/tables/{key}/rematch")["id"])
    assert closed not in [each["id"] for each in cy.get("/lobby")]
    ann.ask("DELETE", f"/tables/{closed}").raise_for_status()
    with ThreadPoolExecutor(2) as pool:
        [again] = set(pool.map(lambda each: each.post(f"/tables/{key}/rematch")["id"], (ann, bo)))
    assert again != closed


def test_deleting_a_table_while_the_other_plays_still_ends_it(people):
    ann, bo, _ = people
    for _ in range(5):
        mover, table = mover_at(key := ann.invite(bo), ann, bo)
        with ThreadPoolExecutor(2) as pool:
            pool.submit(mover.ask, "POST", f"/tables/{key}/actions", first_play(table))
            pool.submit((bo if mover is ann else ann).ask, "DELETE", f"/tables/{key}")
        assert mover.get(f"/tables/{key}")["forfeit"]["colour"] != table["awaited"]
