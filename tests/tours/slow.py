"""The screens of slow games, for the tour of `screens.py`."""

from harness.serving import Member, play_turns, play_until_turn_of


def tour(tour, club):
    own = Member(club.url, "Bo", tour.visitor.request("POST /me", body={})["secret"])
    ann, cy = Member(club.url, "Alexandra Konstantinopoulou"), Member(club.url, "Cy")
    yield tour.at("turns-empty", ".empty", "/turns")

    def begin(host, clock, turns, is_own_turn=True, **terms):
        key = host.invite(own, {"clock": clock}, **terms)
        play_turns(key, host, own, turns=turns)
        play_until_turn_of(*((own, host) if is_own_turn else (host, own)), key)
        return key

    first = begin(ann, "one_day", 9, to_points=15)
    begin(cy, "seven_days", 14, rules="long-nardy", to_games=1)
    waiting = begin(cy, "three_days", 6, False, rules="plakoto", to_points=5)
    between = begin(ann, "three_days", 4, False, rules="portes", to_points=7)
    ann.act(between, "resign", points=1).raise_for_status()
    own.act(between, "accept").raise_for_status()
    cy.act(over := begin(cy, "one_day", 3, to_points=15), "forfeit").raise_for_status()
    cy.join(cy.post(f"/tables/{over}/rematch")["id"])
    invitation = ann.invite(None, {"clock": "three_days", "is_public": True}, to_points=15)
    yield tour.at("turns", ".listed.series", "/turns")
    yield tour.at("first-page-with-turns", ".turns-link", "/")
    yield tour.at("lobby-with-turns", ".listings .listed", "/lobby")
    yield tour.at("slow-invitation", "form", f"/game/{invitation}")
    ann.ask("DELETE", f"/tables/{invitation}").raise_for_status()
    yield tour.at("slow-game", ".place.ready", f"/game/{first}")
    yield tour.at("slow-game-waiting", ".actions .primary", f"/game/{waiting}")
    yield tour.at("slow-game-ended", ".card.result", f"/game/{between}")
