import pytest

from triktrak import IllegalPlayError, Position, Roll
from triktrak.language import LANGUAGES, say, speaking
from triktrak.rules.place_words import in_spoken_words

ENTERING = Position.from_points({25: 2, 13: 1}, {6: 2, 1: 1})
BEARING_OFF = Position.from_points({3: 3, 1: 1}, {23: 1, 6: 2})


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("lines", [None, "white", "black"])
def test_what_is_shown_can_be_typed_back_whatever_language_is_spoken(language, lines):
    for start in (ENTERING, BEARING_OFF):
        for roll in (Roll(3, 1), Roll(3, 3), Roll(2, 1)):
            for play in start.legal_plays(roll):
                with speaking(language):
                    shown = in_spoken_words(play.notation(lines=lines))
                for typed in (shown, shown.upper(), shown.replace("(2)", " x2")):
                    assert start.parse_play(typed, roll, lines=lines) == play


@pytest.mark.parametrize("language", LANGUAGES)
def test_so_can_the_words_for_no_move(language):
    with speaking(language):
        shown = say("advice.no_play")
    assert ENTERING.parse_play(shown, Roll(6, 6)).steps == ()


@pytest.mark.parametrize("typed", ["3/выбросх3 1/двор", "3/ki(3) 1/udvar"])
def test_older_words_and_a_count_may_be_mixed_in(typed):
    assert str(BEARING_OFF.parse_play(typed, Roll(3, 3))) == "3/off(3) 1/off"


def test_only_what_a_player_reads_is_translated():
    with speaking("ru"):
        play = ENTERING.parse_play("sorompo/22 бар/23", Roll(3, 2))
        assert (str(play), in_spoken_words(str(play))) == ("bar/23 bar/22", "бар/23 бар/22")
        with pytest.raises(IllegalPlayError, match="бар/20") as refused:
            ENTERING.parse_play("bar/20 bar/22", Roll(3, 1))
    assert refused.value.values["source"] == "bar"
