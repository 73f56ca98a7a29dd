"""A series of games between two seats, as it stands after some actions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import inf

from ..rules.draft import Draft
from ..rules.errors import IllegalPlayError
from ..rules.game import Call, Colour, Result, SeriesResult
from ..rules.internal import board_of, is_forced
from ..rules.position import Play, Position
from ..rules.roll import Roll
from ..rules.stakes import Stakes
from .actions import FORFEITS, Action, Due, Kind
from .clock import GameClock
from .dice import starter_by_right
from .errors import ConflictError
from .game import TableGame, Thrown
from .setup import Seat, Setup

CALLS = (Kind.DOUBLE, Kind.TAKE, Kind.PASS, Kind.BEAVER)
THROWS = (Due.OPENING, Due.THROW)
_CHOICES = (*CALLS, Kind.ROLL, Kind.PLAY, Kind.FINISH)


@dataclass(frozen=True)
class Table:
    setup: Setup
    games: tuple[TableGame, ...] = ()
    version: int = 0  # how many actions led here
    last: Action | None = None
    holders: Mapping[Colour, str] = field(default_factory=dict)  # the players who have joined
    clock: GameClock | None = None

    @property
    def game(self) -> TableGame:
        return self.games[-1]

    @property
    def offer(self) -> int | None:
        """The points that the mover has offered to resign, until the offer is answered."""
        return self.last.points if self.last and self.last.kind is Kind.RESIGN else None

    @cached_property
    def roll(self) -> Roll:
        """The dice that the mover has to play. They are a secret until a PLAY is due."""
        game, start, number = self.game, self.setup.start, len(self.games)
        if game.is_set_up and not game.plays and start and start.roll:
            return start.roll
        if self.setup.own_dice:
            if not game.thrown.roll:
                raise ConflictError("throw_first")
            return game.thrown.roll
        return self.setup.dice.roll_in(game, number, len(game.plays), self._before(number))

    def opening(self, number: int) -> list[tuple[int, int]]:
        """White's and Black's opening dice in a game, ties first; none if they were not thrown."""
        if self.setup.own_dice:
            return list(self.games[number - 1].thrown.opening)
        return self.setup.dice.opening(number) if self._has_opening(number) else []

    def _has_opening(self, number: int) -> bool:
        return not (self.games[number - 1].is_set_up or starter_by_right(self._before(number)))

    def _before(self, number: int) -> TableGame | None:
        return self.games[number - 2] if number > 1 else None

    @property
    def free_seats(self) -> list[Colour]:
        """The seats that the first game waits for. At one screen, one person joins for both."""
        setup = self.setup
        if self.games or not setup.awaits_salt or (self.holders and not setup.live):
            return []
        return [colour for colour in Colour if colour not in (*self.holders, *setup.bots)]

    def is_out_of_time(self, now: int) -> bool:
        colour = self.awaited
        return bool(self.clock and colour and now >= self.clock.deadline(colour))

    @cached_property
    def awaited(self) -> Colour | None:
        """Who must act; nobody between games."""
        if not self.games or self.game.result:
            return None
        return self.game.mover.other if self.offer else self.game.doubled or self.game.mover

    @cached_property
    def due(self) -> Due | None:
        """What the awaited player must do."""
        if not self.awaited:
            return None
        if self.offer or self.game.doubled:
            return Due.OFFER_ANSWER if self.offer else Due.CUBE_ANSWER
        if self.setup.own_dice and self.game.has_rolled and not self.game.thrown.roll:
            is_tied = all(white == black for white, black in self.game.thrown.opening)
            return Due.OPENING if is_tied and self._has_opening(len(self.games)) else Due.THROW
        return Due.PLAY if self.game.has_rolled else Due.ROLL

    @property
    def cube_choices(self) -> list[Kind]:
        """The courses that are open in a cube decision; none at other times."""
        return [kind for kind in (Kind.ROLL, *CALLS) if self.due and not self._objection(kind)]

    def score(self, games: int | None = None) -> dict[Colour, int]:
        """The points won so far, or in the first so many games."""
        score = dict(self.setup.head_start)
        for game in self.games[:games]:
            if (result := game.result) and result.winner:
                score[result.winner] += result.points
        return score

    @cached_property
    def result(self) -> SeriesResult | None:
        """Who has won the series, and why. It is None until the series is over."""
        if not (self.last and self.games and (game := self.game.result)):
            return None
        setup, score = self.setup, self.score()
        if (cause := FORFEITS.get(self.last.kind)) and (loser := self.last.colour):
            # Players who have agreed on no length may stop between games, and the score stands.
            if game.forfeit or not setup.is_open_ended:
                return SeriesResult(loser.other, cause)
        elif max(score.values()) < (setup.to_points or inf) and len(self.games) != setup.to_games:
            return None
        return SeriesResult.by_score(score[Colour.WHITE], score[Colour.BLACK])

    @property
    def is_over(self) -> bool:
        return self.result is not None

    @property
    def is_unfinished(self) -> bool:
        """Whether there is anything to resume. A series with no limit ends between games."""
        return bool(self.awaited or not self.games) or not (
            self.is_over or self.setup.is_open_ended
        )

    @cached_property
    def forced_play(self) -> Play | None:
        """The mover's play, if there is no other."""
        if self.due is not Due.PLAY or not is_forced(self.game.position, self.roll):
            return None
        return self.game.position.legal_plays(self.roll)[0]

    @property
    def is_race(self) -> bool:
        return not self.game.rules.in_contact(board_of(self.game.position))

    @property
    def may_undo(self) -> list[Colour]:
        """The people who have a choice to take back."""
        if self.setup.live or self.offer or not self.awaited:
            return []
        return [colour for colour in Colour if self.game.last_choice(colour) is not None]

    def after(self, action: Action, is_logged: bool = False) -> "Table":
        """Return the table after an action. Raise if the action is out of place or illegal.

        A resignation that `is_logged` stands, even if it is of more than could still be lost.
        """
        self.check_turn(action)
        if action.kind is Kind.RESIGN and not is_logged:
            self.game.check_offer(action.points)
        if action.kind is Kind.JOIN:
            return self._joined(action)
        if action.kind is Kind.STAND:
            return self._vacated(action)
        if action.kind in FORFEITS:
            return self._forfeited(action)
        games = (*(self.games[:-1] if self.awaited else self.games), self._game_after(action))
        clock = self._clock_after(action)
        return Table(self.setup, games, self.version + 1, action, self.holders, clock)

    def _joined(self, action: Action) -> "Table":
        setup, colour = self.setup, action.colour
        assert colour
        seats = {**setup.seats, colour: Seat(action.name)} if setup.live else setup.seats
        dice = replace(setup.dice, salts=(*setup.dice.salts, action.salt))
        holders = {**self.holders, colour: action.player}
        return Table(replace(setup, seats=seats, dice=dice), (), self.version + 1, action, holders)

    def _vacated(self, action: Action) -> "Table":
        """Free a seat, and take its player's salt out of the dice."""
        setup, colour = self.setup, action.colour
        assert colour
        salts = dict(zip(self.holders, setup.dice.salts, strict=True))
        holders = {each: player for each, player in self.holders.items() if each is not colour}
        dice = replace(setup.dice, salts=tuple(salts[each] for each in holders))
        seats = {**setup.seats, colour: Seat()}
        return Table(replace(setup, seats=seats, dice=dice), (), self.version + 1, action, holders)

    def _forfeited(self, action: Action) -> "Table":
        """End the series. A game that is still being played is lost too, as a single game."""
        game, loser = self.game, action.colour
        assert loser
        if not game.result:
            value, passes, calls = game.stakes.value, game.doubled is loser, game.calls
            if passes:
                calls = game.called(Call.PASS).calls
            elif game.doubled:  # the loser's own offer is withdrawn, but a beaver was a take too
                took = calls[-1].call is Call.BEAVER
                calls = (*calls[:-1], *[calls[-1]._replace(call=Call.TAKE)] * took)
            lost = Result(loser.other, value, None, value, passes, forfeit=FORFEITS[action.kind])
            game = replace(game, calls=calls, concession=lost)
        clock = self.clock and self.clock.at(action.at, self.awaited)
        games = (*self.games[:-1], game)
        return Table(self.setup, games, self.version + 1, action, self.holders, clock)

    def _clock_after(self, action: Action) -> GameClock | None:
        setup = self.setup
        if not (setup.live and setup.live.clock):
            return None
        if not self.clock or (action.kind is Kind.START and not setup.to_points):
            return GameClock.started(setup.live.clock, setup.to_points, action.at)
        clock = self.clock.at(action.at, self.awaited)
        return clock if action.kind in (Kind.ROLL, Kind.HINT, Kind.TUTOR) else clock.pressed(action)

    def check_turn(self, action: Action) -> None:
        """Raise unless this is the moment for that player to do that kind of thing."""
        if self.is_over:
            raise ConflictError("series_over")
        if action.kind is Kind.JOIN:
            if action.colour not in self.free_seats:
                raise ConflictError("seat_taken")
        elif action.kind is Kind.STAND:
            if self.games or action.colour not in self.holders:
                raise ConflictError("stale")
        elif self.free_seats or not (self.games or action.kind is Kind.START):
            raise ConflictError("not_started")
        elif action.kind in FORFEITS:
            if not self.setup.live:
                raise ConflictError("not_live")
        elif action.kind is Kind.START:
            if self.awaited:
                raise ConflictError("game_in_progress")
        elif not self.awaited:
            raise ConflictError("between_games")
        elif action.colour is not self.awaited and action.kind is not Kind.UNDO:
            raise ConflictError("out_of_turn")
        elif code := self._objection(action.kind):
            raise ConflictError(code)

    def _objection(self, kind: Kind) -> str | None:
        if live := self.setup.live:
            if kind in (Kind.UNDO, Kind.FINISH):
                return "not_when_live"
            if kind in (Kind.HINT, Kind.TUTOR) and not live.hints:
                return "no_hints"
        if self.due in THROWS:
            return None if kind in (Kind.THROW, Kind.UNDO) else "throw_first"
        if kind is Kind.THROW:
            return "no_throw_due"
        if (kind in (Kind.ACCEPT, Kind.REFUSE)) != bool(self.offer):
            return "offer_pending" if self.offer else "no_offer"
        if kind in CALLS:
            too_late = kind is Kind.DOUBLE and self.due is not Due.ROLL
            return self.game.objection(Call(kind)) or ("already_rolled" if too_late else None)
        if self.due is Due.CUBE_ANSWER:
            return None if kind in (Kind.HINT, Kind.TUTOR, Kind.UNDO) else "double_pending"
        if self.due is Due.ROLL:
            return "roll_first" if kind is Kind.PLAY else None
        return "already_rolled" if kind is Kind.ROLL else None

    def _next_stakes(self, starter: Colour, earlier: TableGame | None) -> Stakes:
        stakes = self.setup.first_stakes()
        if not (earlier and (match := earlier.first_stakes.match)):
            return stakes
        result, last_starter = earlier.result, earlier.starter
        assert result
        after = match.after(result.points if result.winner is last_starter else -result.points)
        stakes = Stakes(stakes.cube, after)
        return stakes if starter is last_starter else stakes.swapped()

    def _new_game(self, number: int, opening: Sequence[tuple[int, int]]) -> TableGame:
        """Begin a game. Until the opening dice differ, White stands in as its starter."""
        earlier, (white, black) = self._before(number), opening[-1] if opening else (0, 0)
        starter = starter_by_right(earlier) or (Colour.BLACK if black > white else Colour.WHITE)
        start = Position.start(self.setup.rules.of_game(number))
        stakes = self._next_stakes(starter, earlier)
        if stakes.cube and not starter_by_right(earlier):
            ties = min(
                sum(white == black for white, black in opening), self.setup.automatic_doubles
            )
            value = min(2**ties, stakes.cube.limit or 2**ties)
            stakes = replace(stakes, cube=replace(stakes.cube, value=value))
        return TableGame(start, starter, stakes)

    def _after_throw(self, dice: tuple[int, int]) -> TableGame:
        game, roll = self.game, Roll(*dice)
        # A person who has entered the wrong dice may take that back, for the bot too.
        person = game.mover.other if game.mover in self.setup.bots else game.mover
        game = game.before_choice(person, Kind.THROW)
        if self.due is Due.THROW:
            return replace(game, thrown=game.thrown._replace(roll=roll))
        opening = (*game.thrown.opening, dice)
        is_played = not (roll.is_double or game.rules.fresh_first_roll)
        begun = self._new_game(len(self.games), opening)
        thrown = Thrown(opening, roll if is_played else None)
        return replace(begun, thrown=thrown, choices=game.choices, helps=game.helps)

    def _game_after(self, action: Action) -> TableGame:
        if action.kind is Kind.START and not self.games and (start := self.setup.start):
            game = replace(start.as_game(TableGame), thrown=Thrown(roll=start.roll))
            return replace(game, rolled_at=0 if start.roll else -1)
        if action.kind is Kind.START:
            number, setup = len(self.games) + 1, self.setup
            return self._new_game(number, () if setup.own_dice else setup.dice.opening(number))
        if action.kind is Kind.THROW:
            assert action.dice
            return self._after_throw(action.dice)
        game, colour = self.game, action.colour
        assert colour
        is_by_person = not (colour in self.setup.bots or game.runs_by_itself)
        if action.kind in _CHOICES and is_by_person and not self.setup.live:
            game = game.before_choice(colour, action.kind)
        match action.kind:
            case Kind.PLAY:
                if action.roll not in (None, roll := self.roll):
                    raise IllegalPlayError("other_dice", dice=action.roll.spoken, roll=roll.spoken)
                game = game.after(Draft.of(game.position, roll, action.moves).finished())
                if self.setup.own_dice:
                    game = replace(game, thrown=game.thrown._replace(roll=None))
                return game
            case Kind.ROLL:
                return replace(game, rolled_at=len(game.plays))
            case kind if kind in CALLS:
                return game.called(Call(action.kind))
            case Kind.RESIGN:
                game.resigned(action.points)  # only to check the stake
                return game
            case Kind.ACCEPT:
                return game.resigned(self.offer or 0)
            case Kind.REFUSE:
                return game
            case Kind.FINISH:
                if not self.is_race:
                    raise ConflictError("not_a_race")
                first = len(game.plays) if game.automatic_from is None else game.automatic_from
                return replace(game, automatic_from=first)
            case Kind.ASK:
                return replace(game, asked_at=len(game.plays))
            case Kind.UNDO:
                wanted = (None, Kind.PLAY) if action.to_last_play else (colour, None)
                if (at := game.last_choice(*wanted)) is None:
                    raise ConflictError("nothing_to_undo")
                game = game.back_to(at)
        return replace(game, helps=game.helps | {action.kind})
