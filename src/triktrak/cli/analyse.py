"""`triktrak analyse`."""

import json
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain, islice, tee
from pathlib import Path
from typing import Annotated

import typer

from ..analysis.error_rates import ErrorRate
from ..analysis.match_review import MatchReview, Mistake, number, performance_rows
from ..analysis.mistakes import scale
from ..analysis.player_totals import PlayerTotals
from ..analysis.review import GameReview
from ..engine.levels import MAX_PLIES
from ..files import writing_whole
from ..formats.sources import Finder, Found
from ..language import say
from ..parallel.backend import open_workers
from ..parallel.workers import Workers
from ..render.records import describe_game, record_fields
from ..rules.errors import FileError, InvalidOptionError
from ..rules.game import Colour
from ..rules.record import RecordedGame
from .batch import SOURCE_HELP, Batch, Encoding, IdRules
from .common import (
    BAD_INPUT,
    Json,
    Language,
    ProgressBar,
    Scheduler,
    Threads,
    announcing_compilation,
    make_console,
    note,
    speak_chosen,
)
from .info import heading
from .question import Deep, NetFile

_CACHE_MB = 4  # Few positions come up twice, except within a turn.


def analyse(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help=SOURCE_HELP)],
    plies: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            max=MAX_PLIES,
            help="The deepest search.  [default: 2, and then 3 for mistakes and close calls]",
        ),
    ] = None,
    deep: Deep = False,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write a report, as one file.")
    ] = None,
    top: Annotated[int, typer.Option(metavar="N", min=0, help="Mistakes to print.")] = 3,
    player: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Whose totals to give. Repeat it for each of your names."
        ),
    ] = None,
    keep: Annotated[
        bool, typer.Option("--keep", help="Store the matches, for the board's review and drills.")
    ] = False,
    rules: IdRules = "backgammon",
    encoding: Encoding = None,
    net: NetFile = None,
    threads: Threads = None,
    scheduler: Scheduler = None,
    language: Language = None,
    as_json: Json = False,
) -> None:
    """Judge each play, cube decision and roll of some matches, and explain the mistakes."""
    speak_chosen(language)
    if html and any(html.resolve() == Path(file).resolve() for file in files):
        raise InvalidOptionError("same_file", path=str(html))
    if html and html.is_file() and _holds_a_match(html):  # as after `--html *.mat`
        raise FileError("report_over_match", path=str(html))
    batch, totals = Batch(files, rules, encoding), PlayerTotals(player or (), top)

    def reviewer() -> Callable[[RecordedGame], GameReview]:
        from ..analysis.passes import review_game
        from ..engine.engine import Engine

        engine = Engine(net, threads=threads if scheduler is None else 1, cache_mb=_CACHE_MB)
        return partial(review_game, engine, plies=plies, deep=deep)

    with ExitStack() as cleanup:
        # On this machine one worker is enough, because the engine runs its own threads.
        workers = cleanup.enter_context(open_workers(1, scheduler))
        matches: Iterator[MatchReview] = cleanup.enter_context(
            closing(_reviewed(batch, reviewer, workers, not as_json))
        )
        if keep:
            matches = _kept(matches, cleanup)
        matches = _counted(matches, totals)
        shown = _as_json(matches, totals, batch) if as_json else _as_text(matches, totals, top)
        if html:
            _write_report(shown, totals, html)
        deque(shown, maxlen=0)
    if player and totals.lacks_player:
        note(say("review.nobody", name=player))
    batch.finish()


def _holds_a_match(path: Path) -> bool:
    found = next(Finder().in_path(path))
    return isinstance(found, Found) and not found.record.is_position


def _reviewed(
    batch: Batch,
    reviewer: Callable[[], Callable[[RecordedGame], GameReview]],
    workers: Workers,
    aloud: bool,
) -> Generator[MatchReview, None, None]:
    """Yield each match with its reviews. If `aloud`, print its heading, and each game's PRs."""
    finds = iter(batch)
    if not (first := next(finds, None)):
        return
    finds, ahead = tee(chain([first], finds))
    games = (game for found in ahead for game in found.record.games)
    with closing(workers.map(reviewer(), games)) as results:
        for found in finds:
            record, reviews = found.record, []
            if aloud:
                warnings = (f"! {warning}" for warning in record.warnings)
                print(*heading(found), *warnings, sep="\n", flush=True)
            with announcing_compilation(), ProgressBar(len(record.games)) as bar:
                for count, review in enumerate(islice(results, len(record.games)), 1):
                    reviews.append(review)
                    bar.show(count, found.name)
                    if aloud:
                        prs = (number(ErrorRate.of([review], c).overall.pr, ".1f") for c in Colour)
                        print(f"  {describe_game(record, count)}. PR {' / '.join(prs)}", flush=True)
            yield MatchReview(found.name, record, reviews)


def _kept(matches: Iterator[MatchReview], cleanup: ExitStack) -> Iterator[MatchReview]:
    from ..store.location import open_database
    from ..store.matches import MatchRepository

    stored = MatchRepository(cleanup.enter_context(closing(open_database())))
    for match in matches:
        if not match.record.is_position:
            key = stored.keep(match.record, Path(match.name).name).id
            for count, review in enumerate(match.games, 1):
                stored.save_review(key, count, match.record.games[count - 1], review)
        yield match


def _counted(matches: Iterator[MatchReview], totals: PlayerTotals) -> Iterator[MatchReview]:
    for match in matches:
        if twin := totals.add(match):
            note(f"{match.name}: {say('review.counted_once', name=twin)}")
        yield match


def _as_json(
    matches: Iterator[MatchReview], totals: PlayerTotals, batch: Batch
) -> Iterator[MatchReview]:
    """Print one JSON document, a match at a time, so that no match has to stay in memory."""
    start = opening = '{"matches": ['
    for match in matches:
        fields = {"file": match.name} | record_fields(match.record) | match.fields()
        print(start, json.dumps(fields, indent=2), sep="\n", end="", flush=True)
        start = ","
        yield match
    if start != opening:
        rest = json.dumps({"totals": totals.fields(), "failures": batch.failures}, indent=2)
        print(f"\n],{rest.removeprefix('{')}")


def _as_text(
    matches: Iterator[MatchReview], totals: PlayerTotals, top: int
) -> Iterator[MatchReview]:
    from ..render.advice import figures_table

    console = make_console()

    def show(mistake: Mistake, *source: str) -> None:
        console.print(
            "", *source, mistake.heading, mistake.verdict, " ".join(mistake.why), sep="\n"
        )
        print(mistake.decision.situation.as_arguments)

    for match in matches:
        record = match.record
        if record.is_position:
            print(say("review.only_a_position", position=record.games[0].situation(0).as_arguments))
        else:
            rows = performance_rows(match.performances, record.length > 0)
            console.print("", figures_table(rows))
            if (ratio := scale(record.rules)) != 1:
                console.print(say("review.scaled", ratio=number(ratio, "g")))
        for mistake in sorted(match.mistakes(), key=lambda each: -each.decision.cost)[:top]:
            show(mistake)
        print(flush=True)
        yield match
    if summary := totals.summary():
        console.print(say("review.all_matches"), figures_table(summary.figures))
        console.print(f"\n{summary.name} · {say('review.kinds')}", figures_table(summary.kinds))
        if summary.worst:
            console.print(f"\n{summary.name} · {say('review.worst')}")
        for file, mistake in summary.worst:
            show(mistake, file)


def _write_report(matches: Iterator[MatchReview], totals: PlayerTotals, path: Path) -> None:
    from ..analysis.report import write_report

    try:
        with writing_whole(path) as file:
            if not (first := next(matches, None)):
                raise typer.Exit(BAD_INPUT)
            file.writelines(
                piece.encode() for piece in write_report(chain([first], matches), totals)
            )
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError("cannot_write", path=str(path), reason=error.strerror) from error
    note(say("batch.wrote", path=path))
