"""Entering a match through the API's endpoints, with a fake evaluator."""

import io
import json
from contextlib import closing
from dataclasses import replace

import pytest
from fakes import PipCounter
from records import random_record

from triktrak import Position, Roll
from triktrak.api import entering as api
from triktrak.browser.routes import STUDYING, call_endpoint, find_endpoint
from triktrak.formats.fingerprint import game_digest
from triktrak.rules.errors import TriktrakError
from triktrak.rules.game import Call
from triktrak.rules.variants import RULESETS
from triktrak.series import entry
from triktrak.service import entering
from triktrak.store.backup import BackupRepository
from triktrak.store.drafts import DraftRepository
from triktrak.store.schema import drafts
from triktrak.store.sqlite import SqliteFile

OPENING = ("31: 8/5 6/5", "64: 8/2 6/2", "21: 13/11 6/5", "52: 13/8 13/11")


class Typist:
    def __init__(self, caller, *plays, **terms):
        self.caller, self.view = caller, api.begin_draft(caller, api.NewDraft(**terms))
        self.type(*plays)

    def do(self, kind, at=None, inserts=False, **change):
        spot = vars(self.view.end) if at is None else {"game": 1, "at": at}
        fields = {"version": self.view.version, "change": {"kind": kind, **change}, **spot}
        sent = api.DraftChange(**fields, inserts=inserts)
        self.view = api.change_draft(self.caller, self.view.id, sent)
        return self

    def type(self, *plays, **options):
        for play in plays:
            dice, text = play.split(":")
            roll = None if dice == "??" else [*map(int, dice)]
            self.do("typed", roll=roll, text=text, in_lines=False, **options)
        return self

    @property
    def fault(self):
        return self.view.fault and (self.view.fault.at, self.view.fault.message)

    def finish(self):
        return self.caller.matches.load(api.finish_draft(self.caller, self.view.id).id)[1]


@pytest.fixture
def caller(run):
    """Its plain functions need no event loop."""
    found = []

    async def keep(caller):
        caller.service.reviews.wake = lambda *_, **__: None
        found.append(caller)

    run(keep)
    return found[0]


def refusal(work, *arguments, **keywords):
    with pytest.raises(TriktrakError) as caught:
        work(*arguments, **keywords)
    return caught.value.code


@pytest.mark.soak
@pytest.mark.parametrize("name", RULESETS)
def test_a_random_match_of_any_game_is_entered_as_it_was_played(caller, name):
    record = random_record(3, RULESETS[name], length=3)
    cube, crawford = bool(record.games[0].first_stakes.cube), record.has_crawford_rule
    typist = Typist(caller, rules=name, length=3, cube=cube, crawford=crawford)
    for game in record.games:
        if typist.view.starter is not game.starter:
            typist.do("swap")
        for turn in range(len(game.plays) + 1):
            for said in game.calls_at(turn):
                typist.do(said.call.value)
            for play in game.plays[turn : turn + 1]:
                moves = [{"source": step.source, "die": step.die} for step in play.steps]
                typist.do("play", roll=play.roll.dice[:2], moves=moves)
        if (result := game.result) and result.reason == "resigned":
            typist.do("resign", colour=result.winner.other, stake=result.points // result.cube)
    assert [*map(game_digest, typist.finish().games)] == [*map(game_digest, record.games)]


def test_a_correction_keeps_what_is_still_legal_and_marks_the_rest(caller):
    typist = Typist(caller, *OPENING, "11: 5/4(3) 6/5")
    assert not typist.type("21: 13/10", at=3).fault and typist.view.end.at == 5
    typist.type("31: 24/20", at=0)
    assert typist.fault[0] == 4 and "5" in typist.fault[1] and len(typist.view.lines) == 5
    assert refusal(typist.finish) == "draft_has_fault"
    assert not typist.type(OPENING[0], at=0).fault


def test_a_checker_goes_another_way_when_a_correction_blocks_its_stop(caller):
    moves = [{"source": 24, "die": 6}, {"source": 18, "die": 4}]
    typist = Typist(caller, "21: 13/10").do("play", roll=[6, 4], moves=moves)
    assert not typist.type("61: 13/7 8/7", at=0).fault
    assert typist.view.lines[1].play.in_points == "24/14"


def test_turns_and_calls_are_deleted_and_inserted(caller):
    typist = Typist(caller, *OPENING).do("delete", at=1)
    assert typist.fault[0] == 1 and "missing" in typist.fault[1]
    assert not typist.type(OPENING[1], at=1, inserts=True).fault
    assert "answered" in typist.do("double", at=2, inserts=True).fault[1]
    assert not typist.do("take", inserts=True).fault and typist.view.stakes.cube.value == 2
    assert typist.do("pass", at=3).fault == (4, "The game is over in this position.")
    assert typist.do("cut").view.end.game == 2


def test_scores_and_the_crawford_game_follow_a_correction(caller):
    typist = Typist(caller, OPENING[0], length=3).do("resign", colour="black", stake=1)
    typist.type(OPENING[0]).do("double").do("take")
    typist.do("resign", at=1, colour="black", stake=2)
    assert typist.view.is_crawford and vars(typist.view.end) == {"game": 2, "at": 1}
    terms = api.NewDraft(length=3, crawford=False)
    assert not api.set_draft_terms(caller, typist.view.id, terms).fault
    typist.view = api.set_draft_terms(caller, typist.view.id, api.NewDraft(length=2))
    assert "match was over" in typist.fault[1]
    assert "no end" in typist.do("delete", at=1).fault[1]


def test_an_illegal_play_and_an_unseen_roll_are_stored_with_an_imports_warnings(caller):
    typist = Typist(caller)
    assert refusal(typist.type, "31: 13/7 8/7")
    assert refusal(typist.type, "31: 13/12", stood=True) == "impossible_move"
    assert refusal(typist.type, "33: 8/5(2) 6/3(2)") == "opening_double"
    assert refusal(typist.type, "??: ") == "no_roll_fits"
    typist.type("31: 13/7 8/7", stood=True).type("??: 13/8", "??: 8/5 6/5").do("double").do("pass")
    record = typist.finish()
    codes = [each.code for each in record.warnings]
    assert codes == ["illegal_play", "roll_guessed", "roll_guessed", "unfinished"]
    assert [*map(str, record.games[0].plays)] == ["13/7 8/7", "13/8", "8/5 6/5"]
    assert str(record.games[0].plays[2].roll) == "31"  # and not the rarer 1-1
    assert record.games[0].calls[-1].call is Call.PASS and not api.list_drafts(caller)


@pytest.mark.parametrize("name", ["plakoto", "fevga", "long-nardy"])
def test_an_illegal_play_stands_in_games_with_no_bar(caller, name):
    record = Typist(caller, rules=name).type("31: 24/19", stood=True).type("21: 24/21").finish()
    assert [*map(str, record.games[0].plays)] == ["24/19", "24/21"]


def test_drafts_are_private_limited_and_safe_from_a_second_tab(caller, monkeypatch):
    typist = Typist(caller, OPENING[0])
    old = typist.view
    typist.type(OPENING[1]).view = old
    assert refusal(typist.type, OPENING[1]) == "stale"
    charged = []
    guest = replace(caller, owner="a" * 64, charge=charged.append)
    assert refusal(api.read_draft, guest, old.id, api.SpotQuery()) == "no_such_draft"
    assert refusal(api.delete_draft, guest, old.id) == "no_such_draft"
    monkeypatch.setattr(entering, "MOST_DRAFTS", 1)
    monkeypatch.setattr(entry, "MOST_LINES", 1)
    assert refusal(Typist(guest, OPENING[0]).type, OPENING[1]) == "draft_too_long"
    assert refusal(Typist, guest) == "too_many_drafts" and charged


@pytest.mark.both_databases
def test_drafts_come_back_from_a_backup_once(caller, tmp_path):
    typist, database = Typist(caller, *OPENING, white="Ann"), caller.service.store.database
    damaged = Typist(caller).view.id
    with database.writing() as connection:
        connection.execute(drafts.update().filter_by(id=damaged), {"entry": {}})
    assert DraftRepository(database).all()[damaged] is None
    saved = DraftRepository(database).load(typist.view.id)
    BackupRepository(database).back_up(file := io.BytesIO(), {})
    with closing(SqliteFile(tmp_path / "other.sqlite")) as other:
        for _ in range(2):
            BackupRepository(other).restore(io.BytesIO(file.getvalue()))
        assert DraftRepository(other).all() == {saved.id: saved}
    typist.do("delete", at=3)
    BackupRepository(database).restore(io.BytesIO(file.getvalue()))
    assert sorted(it.entry.size for it in DraftRepository(database).all().values() if it) == [3, 4]


def test_the_host_with_no_server_offers_the_best_plays_first(run):
    async def scenario(caller):
        async def call(route, body, **given):
            endpoint = find_endpoint(route, STUDYING)
            return await call_endpoint(caller, endpoint, given, json.dumps(body).encode())

        key, spot = [(await call("POST /drafts", {})).id], {"game": 1, "at": 0}
        change = {"kind": "typed", "roll": [1, 3], "text": "24/23 13/10"}
        await call("POST /drafts/{key}/changes", {"version": 0, **spot, "change": change}, key=key)
        offer = await call("POST /drafts/{key}/plays", {**spot, "roll": [3, 1]}, key=key)
        ranked = PipCounter().rank(Position.start(), Roll(3, 1))
        assert [play.in_points for play in offer.plays] == [str(each.play) for each in ranked]
        assert offer.plays[offer.entered].in_points == change["text"]
        assert (await call("GET /drafts/{key}", {}, key=key, game=["1"], at=["9"])).spot.at == 1

    run(scenario)
