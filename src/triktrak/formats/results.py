"""The result of a series in files: its words in a text match, and its check against the games."""

import re
from dataclasses import replace

from ..rules.game import Cause, Colour, SeriesResult
from ..rules.record import FileWarning, Record
from .transcript import Transcript

_WINNERS = {"white": Colour.WHITE, "black": Colour.BLACK, "nobody": None}
_CAUSES = {
    "on points": Cause.SCORE,
    "on time": Cause.TIME,
    "by forfeit": Cause.LEAVING,
    "by claim": Cause.CLAIM,
}
_TAG = re.compile(
    rf"({'|'.join(_WINNERS)}) wins ({'|'.join(_CAUSES)})(?: (in|after) game ([0-9]{{1,9}}))?"
)


def write_result_tag(record: Record) -> str | None:
    """Return words like `Black wins on time in game 3`, or None if the score shows the result."""
    if not (result := record.stated_result or record.forfeit):
        return None
    winner = result.winner.value.title() if result.winner else "Nobody"
    how = next(words for words, cause in _CAUSES.items() if cause is result.cause)
    last = record.games[-1].result
    when = "in" if last and last.forfeit else "after"
    return f"{winner} wins {how} {when} game {len(record.games)}"


def read_result_tag(text: str, transcript: Transcript) -> bool:
    """Put the result of a tag into a transcript, and return whether the tag was understood."""
    if not (found := _TAG.fullmatch(text.strip().lower())):
        return False
    if found[4] and int(found[4]) != len(transcript.games):  # the file may be cut short
        transcript.warnings.append(FileWarning("other_result", None, None, {}))
        return True
    transcript.result = result = SeriesResult(_WINNERS[found[1]], _CAUSES[found[2]])
    if result.is_forfeit and found[3] == "in" and transcript.games:
        last = transcript.games[-1]
        last.forfeit, last.winner = result.cause, last.winner or result.winner
    return True


def with_result(record: Record, stated: SeriesResult | None, warnings: list[FileWarning]) -> Record:
    """Return the record with the result that its file states, unless its games contradict it."""
    if not stated or stated == record.result:
        return record
    if _is_possible(stated, record):
        return replace(record, stated_result=stated)
    warnings.append(FileWarning("other_result", None, None, {}))
    return record


def _is_possible(stated: SeriesResult, record: Record) -> bool:
    if record.result:
        return False
    if stated.is_forfeit:
        return stated.winner is not None
    # Only a session can end on points without reaching a length, as a series of three games does.
    return not record.is_unfinished and stated == SeriesResult.by_score(*record.score)
