"""Stored matches, and the review of a game."""

from datetime import datetime
from typing import Any, Literal, Self

from pydantic import BaseModel, Field

from ...analysis.error_rates import Performance
from ...analysis.mistakes import scale
from ...analysis.review import FINAL_PLIES, GameReview
from ...analysis.story import Story
from ...engine.levels import DEEP_PLIES
from ...formats.match_files import formats_for
from ...rules.game import Cause, Colour
from ...rules.record import Record
from ...rules.variants.house import from_game
from ...service.study import OpenedMatch, actions_of, story_of
from ...store.decisions import StoredDecision
from ...store.summaries import DamagedMatch, StoredMatch
from .positions import DecisionView, decision_view
from .table import SeriesResultView, series_result_view


class MatchListing(BaseModel):
    id: str
    table: str | None = Field(description="If it was played here.")
    name: str = Field(description="Of its file.")
    time: datetime = Field(description="When it was stored.")
    rules: str
    length: int = Field(description="0 for money.")
    score: dict[Colour, int]
    result: SeriesResultView | None = Field(description="Null unless the match is over.")
    people: dict[Colour, str | None] = Field(
        description='Whose progress it counts towards; "" is whoever plays here without a name.'
    )
    details: dict[str, str]
    players: dict[Colour, Performance] = Field(description="Over the games that are reviewed.")
    games: int
    reviewed: int
    is_final: bool = Field(description="Whether the second look at its mistakes is over too.")

    @classmethod
    def of(cls, match: StoredMatch, **more: Any) -> Self:
        summary, reviewed = match.summary, [game for game in match.games if game]
        return cls(
            id=match.id,
            table=match.series,
            name=summary.name,
            time=match.time,
            rules=summary.rules,
            length=summary.length,
            score=dict(zip(Colour, summary.score, strict=True)),
            result=series_result_view(summary.result),
            people=dict(zip(Colour, summary.people, strict=True)),
            details=summary.details,
            players={colour: match.performance(colour) for colour in Colour},
            games=len(match.games),
            reviewed=len(reviewed),
            is_final=match.is_final,
            **more,
        )


class DamagedListing(BaseModel):
    """A match whose row cannot be read. It can still be deleted."""

    id: str
    is_damaged: Literal[True] = True


class GameListing(BaseModel):
    number: int
    rules: str
    rules_from_here: str = Field(description="Those of a series that goes on from this game.")
    score: dict[Colour, int] = Field(description="Before it.")
    winner: Colour | None
    points: int | None = Field(description="0 in a draw, and null if it is unfinished.")
    forfeit: Cause | None = Field(description="Set if it was lost together with the match.")
    prs: dict[Colour, float | None] | None = Field(description="Null until it is reviewed.")


class FoundDecision(BaseModel):
    match: str
    game: int
    index: int = Field(description="Among that game's decisions.")
    decision: DecisionView


class TurningPoint(BaseModel):
    game: int
    index: int = Field(description="Among that game's decisions.")
    words: str


class WholeMatch(MatchListing):
    warnings: list[str]
    scale: float = Field(description="What PR and the thresholds of mistakes are divided by.")
    formats: list[str] = Field(description="That can hold it.")
    game_list: list[GameListing]
    worst: list[FoundDecision]
    deep_games: int = Field(description="How many games have been judged by short rollouts.")
    is_deepening: bool = Field(description="Whether the others are being judged so now.")
    engines: list[str] = Field(description='That reviewed its games; "" is one that gave no name.')
    is_outdated: bool = Field(description="Whether any of those is not the server's own.")
    turning_point: TurningPoint | None = Field(
        description="Null until it is over and reviewed, and if its weightiest games never turned."
    )


class ReviewView(BaseModel):
    match: MatchListing
    game: GameListing
    decisions: list[DecisionView] | None = Field(description="Null until it is reviewed.")
    comments: dict[int, str] = Field(description="By the number of the action; 0 is the game.")
    actions: list[int | None] = Field(
        description="The action of each decision. Null where a player rolled and did not double."
    )
    is_final: bool
    story: list[str] = Field(description="Up to four sentences. Empty until it is reviewed.")
    turning_point: int | None = Field(description="Among the decisions. Null if it never turned.")
    turning_words: str | None = Field(description="The story's sentence about that.")
    costliest: list[int] = Field(
        description="Up to three mistakes among the decisions, the worst first. Not a bot's."
    )


def match_listing(match: StoredMatch | DamagedMatch) -> MatchListing | DamagedListing:
    return MatchListing.of(match) if isinstance(match, StoredMatch) else DamagedListing(id=match.id)


def whole_match(
    opened: OpenedMatch, worst: list[StoredDecision], turned: Story | None, in_lines: bool | None
) -> WholeMatch:
    match, record, is_deepening = opened
    return WholeMatch.of(
        match,
        deep_games=sum(game.plies == DEEP_PLIES for game in match.games if game),
        is_deepening=is_deepening,
        engines=sorted({game.engine for game in match.games if game}),
        is_outdated=bool(match.outdated),
        warnings=[*map(str, record.warnings)],
        scale=scale(record.rules),
        formats=formats_for(record),
        game_list=[game_listing(match, record, n) for n in range(1, len(match.games) + 1)],
        worst=[found_decision(each, in_lines) for each in worst],
        turning_point=_turning_point(turned) if turned else None,
    )


def _turning_point(story: Story) -> TurningPoint | None:
    swing, words = story.turning_point, story.turning_words(len(story.record.games) > 1)
    if not (swing and words):
        return None
    return TurningPoint(game=story.number, index=swing.place, words=words)


def found_decision(found: StoredDecision, in_lines: bool | None) -> FoundDecision:
    decision = decision_view(found.decision, in_lines)
    return FoundDecision(match=found.match, game=found.game, index=found.place, decision=decision)


def review_view(
    opened: OpenedMatch, number: int, review: GameReview | None, in_lines: bool | None
) -> ReviewView:
    match, record, is_deepening = opened
    story = story_of(opened, number, review) if review else None
    return ReviewView(
        match=MatchListing.of(match),
        game=game_listing(match, record, number),
        decisions=[decision_view(each, in_lines) for each in review.decisions] if review else None,
        comments=dict(record.games[number - 1].comments),
        actions=actions_of(record.games[number - 1], review.decisions) if review else [],
        is_final=bool(review and review.plies >= (DEEP_PLIES if is_deepening else FINAL_PLIES)),
        story=story.sentences if story else [],
        turning_point=story.turning_point.place if story and story.turning_point else None,
        turning_words=story.turning_words() if story else None,
        costliest=story.costliest if story else [],
    )


def game_listing(match: StoredMatch, record: Record, number: int) -> GameListing:
    summary, game = match.games[number - 1], record.games[number - 1]
    return GameListing(
        number=number,
        rules=game.rules.name,
        rules_from_here=from_game(record.rules, number),
        score=dict(zip(Colour, game.score, strict=True)),
        winner=game.result.winner if game.result else None,
        points=game.result.points if game.result else None,
        forfeit=game.result.forfeit if game.result else None,
        prs={c: its.overall.pr for c, its in summary.ratings.items()} if summary else None,
    )
