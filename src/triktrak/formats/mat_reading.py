"""Reading text matches in the style of Jellyfish, `.mat` and `.txt`, and typed score sheets."""

import re
from collections.abc import Iterator

from ..rules.errors import excerpt
from ..rules.record import FileWarning
from .limits import LimitCounter
from .mat_cells import Columns, read_row
from .mat_rows import GameText, number_in
from .results import read_result_tag
from .transcript import GameTranscript, Transcript, named_rules, stated_cube

TAGS = {
    "event": "Event",
    "round": "Round",
    "place": "Site",
    "date": "EventDate",
    "annotator": "Transcriber",
}

_RULE_TAGS = ("variation", "crawford", "jacoby", "beaver", "raccoon", "cubelimit")
_READ_TAGS = {
    *map(str.lower, TAGS.values()),
    *_RULE_TAGS,
    "player1",
    "player2",
    "date",
    "matchlength",
}
_GALAXY_MONEY = 16  # the length that Backgammon Galaxy writes for a game for money
_LONGEST_LINE = 600
_QUOTE = "[\"'“”„‟‘’‚«»]"
_TAG = re.compile(rf";? ?\[ ?([a-z][a-z0-9 ]*?) ?{_QUOTE}(.*){_QUOTE} ?\]", re.I)
_LENGTH = re.compile(
    r"\b(?:([0-9]{1,6}) ?-? ?(?:points?|pts?\.?) ?-? ?match|match (?:to|length:?) ([0-9]{1,6})"
    r"|money (?:session|game)|unlimited \w+)\b",
    re.I,
)
_GAME = re.compile(
    r"game ?(?:#|no\.? ?)?[0-9]+(?: of [0-9]+)?(?: ?\([^()]*\)| - [^:]*)? ?[:.]?", re.I
)
_SCORES = re.compile(r"(?=.*: ?[0-9]{1,9}$)(.*?) ?: ?([0-9]{1,9}) (.*?) ?: ?([0-9]{1,9})")


def has_match_heading(text: str) -> bool:
    return any(_GAME.fullmatch(line) or _LENGTH.match(line) for line in _tidy_lines(text))


def has_rolls(text: str) -> bool:
    """Tell whether any line is a row with a roll and its moves."""
    for line in _tidy_lines(text):
        row = read_row(0, line)
        if row and any(cell.is_roll and re.search(r"\w[-/]\w", cell.rest) for cell in row.cells):
            return True
    return False


def read_text_matches(text: str, counter: LimitCounter) -> list[Transcript]:
    """Return a transcript for each of the matches that a text holds."""
    readers = [reader := _MatchReader(counter)]
    for number, raw in enumerate(text.split("\n"), 1):
        if not (line := _tidy(raw)):
            continue
        if reader.has_rows and _LENGTH.match(line) and not _SCORES.fullmatch(line):
            readers.append(reader := _MatchReader(counter, reader.later_tags))
        reader.read(number, line, raw)
    return [each.finished() for each in readers if each.games or each is readers[0]]


def _tidy(line: str) -> str:
    return " ".join(line[: 10 * _LONGEST_LINE].split())[:_LONGEST_LINE]


def _tidy_lines(text: str) -> Iterator[str]:
    return (_tidy(line[0]) for line in re.finditer(r"\S[^\n]*", text))


class _MatchReader:
    def __init__(self, counter: LimitCounter, tags: dict[str, str] | None = None) -> None:
        self.later_tags: dict[str, str] = {}  # the tags of the next match
        self.games: list[GameText] = []
        self.has_rows = False
        self._counter, self._tags, self._transcript = counter, tags or {}, Transcript()
        self._heading = GameText(GameTranscript())  # the comments above the first game
        self._length: int | None = None
        self._has_length_line = self._is_sheet = False

    def read(self, number: int, line: str, raw: str) -> None:
        game = self.games[-1] if self.games else self._heading
        awaits_scores = not (game.rows or game.notes.score) and not re.match(r";\s|1 ?\)", line)
        if tag := _TAG.fullmatch(line):
            (self.later_tags if self.has_rows else self._tags)[tag[1]] = tag[2]
        elif _GAME.fullmatch(line):
            self._begin_game(number)
        elif awaits_scores and self.games and (scores := _SCORES.fullmatch(line)):
            game.notes.score, game.notes.line = (int(scores[2]), int(scores[4])), number
            if not any(self._transcript.players):
                self._transcript.players = scores[1], scores[3]
        elif line.startswith((";", "#")):
            game.add_comment_line(number, raw.strip()[1:].strip())
        elif row := read_row(number, raw.rstrip()[: 10 * _LONGEST_LINE], self._is_sheet):
            (game if self.games else self._begin_game(number)).rows.append(row)
            self.has_rows, self._is_sheet = True, self._is_sheet or row.is_bare
            for _ in row.cells:
                self._counter.count_turn()
        elif not self.has_rows and (length := _LENGTH.search(line)):
            # A line that begins with the length counts for more than a sentence that holds one.
            if not (length.start() and self._has_length_line):
                self._length = int(length[1] or length[2] or 0)
                self._has_length_line = not length.start()
        elif (game.rows or game.notes.score) and re.search(r"[^\W0-9]", line):
            values = {"text": excerpt(line)}
            self._transcript.warnings.append(
                FileWarning("unread_line", len(self.games), number, values)
            )

    def _begin_game(self, number: int) -> GameText:
        self._counter.count_game()
        game = GameText(GameTranscript(number))
        if not self.has_rows and not (self.games and self.games[-1].notes.score):
            # Any `Game 3` so far was only a title.
            game.comment_lines = (self.games.pop() if self.games else self._heading).comment_lines
        self.games.append(game)
        return game

    def finished(self) -> Transcript:
        transcript = self._transcript
        tags = {_key(name): value for name, value in self._tags.items()}
        is_on = {name: value.strip().lower() in ("on", "yes") for name, value in tags.items()}
        options = is_on.get("jacoby", False), is_on.get("beaver", False)
        limit = number_in(tags.get("cubelimit", ""))
        transcript.rules = named_rules(tags.get("variation", ""))
        transcript.cube = stated_cube(*options, limit, is_on.get("raccoon", True))
        transcript.has_crawford_rule = is_on.get("crawford", True)
        transcript.details = {name: tags.get(tag.lower(), "") for name, tag in TAGS.items()}
        transcript.details["date"] = transcript.details["date"] or tags.get("date", "")
        if not any(transcript.players):
            transcript.players = tags.get("player1", ""), tags.get("player2", "")
        if self._length is None:
            self._length = number_in(tags.get("matchlength", ""))
        columns = Columns([game.rows for game in self.games])
        transcript.games = [game.filled_in(columns) for game in self.games]
        has_result = read_result_tag(tags.get("result", ""), transcript)
        read = _READ_TAGS | {"result"} if has_result else _READ_TAGS
        transcript.leave_out_fields(name for name in self._tags if _key(name) not in read)
        transcript.length = 0 if self._is_galaxy_money() else self._length or 0
        if self._length is None:
            transcript.warnings.append(FileWarning("no_length", None, None, {}))
        if "beaver" not in tags:
            transcript.allow_its_beavers()
        return transcript

    def _is_galaxy_money(self) -> bool:
        site = _key(self._transcript.details["place"])
        return "backgammongalaxy" in site and self._length == _GALAXY_MONEY and len(self.games) == 1


def _key(name: str) -> str:
    return "".join(name.lower().split())
