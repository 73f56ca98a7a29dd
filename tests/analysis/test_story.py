from dataclasses import replace

import pytest
from records import random_record
from wording import faults_of

from triktrak import Position, Roll
from triktrak.analysis.passes import review_game
from triktrak.analysis.review import Choice, Decision, GameReview, Subject
from triktrak.analysis.story import Story
from triktrak.language import LANGUAGES, speaking
from triktrak.rules.game import Colour, Result
from triktrak.rules.outcome import Ending
from triktrak.rules.record import Record, RecordedGame
from triktrak.rules.variants import BACKGAMMON, RULESETS

WHITE, BLACK = Colour
WON = Result(WHITE, 1, Ending.BORNE_OFF)


def story(chances, result=WON, players=("Ann", "Bo"), reader=None, luck=0.0):
    """White starts. Each turn has White's chance after it, or a pair with that of a better play."""
    game, decisions = RecordedGame(Position.start(BACKGAMMON), WHITE), []
    for turn, chance in enumerate(chances):
        colour, choices = game.mover, []
        for each in chance if isinstance(chance, tuple) else (chance,):
            win = each if colour is WHITE else 1 - each
            choices.append(Choice("", 2 * win - 1, 2, win, {1: win}, {1: 1 - win}, None))
        place = "backgammon", False, "", "race"
        made = tuple(choices), len(choices) - 1, True, 0.0 if turn else luck
        decisions.append(Decision(turn, colour, Subject.PLAY, *place, *made))
        game = game.after(game.position.legal_plays(Roll(2, 1))[0])
    record = Record(BACKGAMMON, 0, players, (replace(game, concession=result),))
    return Story(record, 1, GameReview(2, tuple(decisions), luck, None), reader)


def test_a_comeback_is_told():
    told = story([0.5, 0.4, 0.35, 0.22, 0.71, 0.8], Result(WHITE, 4, Ending.ALL_HOME, 2), luck=0.5)
    assert told.sentences == [
        "Ann won 4 points with a gammon, on a cube of 2.",
        "Bo had the upper hand for a time, peaking at 78% to win on move 2.",
        "The turning point came on move 3, when Ann threw 2-1, and the chance of winning rose "
        "from 22% to 71%.",
        "The dice favoured Ann.",
    ]
    assert told.turning_point.place == 4


@pytest.mark.parametrize(
    ("last", "words"),
    [(0.7, "Bo threw a poor 2-1"), ((0.35, 0.7), "Bo misplayed 2-1"), ((0.65, 0.7), "a poor")],
)
def test_a_mistake_is_blamed_only_if_it_did_more_than_the_roll(last, words):
    said = story([0.3, last]).turning_words()
    assert words in said and said.endswith("fell from 70% to 30%.")


@pytest.mark.parametrize(
    ("chances", "place"),
    [
        ([0.55, 0.6, 0.9], None),  # the winner always led
        ([0.48, 0.56, 0.7], None),  # an even game that drifted
        ([0.1, 0.9, 0.3, 0.45, 0.6], 4),  # the first comeback did not last
        ([0.3, 0.7, 0.45], None),  # the loser resigned while ahead
    ],
)
def test_a_game_turns_only_when_the_winner_takes_the_lead_for_good(chances, place):
    swing = story(chances).turning_point
    assert (swing and swing.place) == place


def test_skill_is_compared_only_over_enough_decisions():
    slip = [(0.65, 0.6)]
    assert story(slip + [0.6] * 14).sentences[1:] == ["Bo never had more than 40% to win."]
    assert story(slip + [0.6] * 15).sentences[-1] == "Overall, Bo played better."
    assert story(slip + [0.6] * 15, luck=1).sentences[-1].endswith("but had the worse dice.")
    assert story([0.6] * 16, luck=0.2).sentences[-1] == "Both sides played about equally well."


def test_against_a_bot_the_person_is_you_and_only_the_persons_mistakes_are_listed():
    chances = [(0.5, 0.45), (0.1, 0.4), (0.4, 0.2), 0.2, (0.3, 0.28), 0.3, (0.3, 0.2)]
    told = story(chances, Result(BLACK, 1, None), ("", "triktrak expert"), WHITE)
    assert told.sentences[:2] == [
        "Black won 1 point by resignation.",
        "You never had more than 45% to win.",
    ]
    assert (told.costliest, story(chances).costliest) == ([2, 6, 0], [1, 2, 6])


def test_a_game_with_no_winner_has_no_turning_point():
    told = story([0.3, 0.8], result=None)
    assert told.sentences[0] == "The game was not finished." and not told.turning_point
    assert told.sentences[1].startswith("Ann had the upper hand for a time, peaking at 80%")


@pytest.mark.parametrize("rules", ["backgammon", "triktrak", "long-nardy", "plakoto"])
def test_real_stories_read_well_in_each_language(engine, rules):
    record = replace(random_record(3, RULESETS[rules], engine, length=0), players=("", ""))
    for number, game in enumerate(record.games[:2], 1):
        review = review_game(engine, game, 0)
        for language in LANGUAGES:
            with speaking(language):
                for reader in (None, *Colour):
                    said = Story(record, number, review, reader).sentences
                    assert 2 <= len(said) <= 4
                    assert not [text for text in said if faults_of([text], language)]
