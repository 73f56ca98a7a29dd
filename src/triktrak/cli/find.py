"""`triktrak find`."""

from contextlib import closing
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..language import catalogue, say
from ..rules.errors import InvalidOptionError, excerpt
from ..rules.variants import RULESETS
from .backup import Location
from .common import Json, Language, completing, print_json, speak_chosen

if TYPE_CHECKING:
    from ..store.decisions import StoredDecision
    from ..store.search import Heading

_SUBJECTS = {"play": "play", "checker": "play", "double": "double", "answer": "answer"}
_PATTERN = "Checkers by that side's points. '6:2 5=0 bar' is two or more, exactly none, and any."


def _option(metavar: str, words: str) -> Any:
    return typer.Option(metavar=metavar, help=words, show_default=False)


def find(
    player: Annotated[list[str] | None, _option("NAME", "Who decided. May be repeated.")] = None,
    opponent: Annotated[str | None, _option("NAME", "Against whom.")] = None,
    since: Annotated[str | None, _option("DATE", "The first day, like 2026-01-31.")] = None,
    until: Annotated[str | None, _option("DATE", "The last day.")] = None,
    rules: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The game.  [default: all]", autocompletion=completing(RULESETS)
        ),
    ] = None,
    kind: Annotated[
        str | None, _option("KIND", "play, cube, double, answer, or a kind of position like blitz.")
    ] = None,
    min_cost: Annotated[float | None, _option("X", "The least equity given up.")] = None,
    max_cost: Annotated[float | None, _option("X", "The most.")] = None,
    score: Annotated[
        str | None, _option("KIND", "money, match, crawford or post-crawford.")
    ] = None,
    away: Annotated[int | None, _option("N", "Points that the player needs.")] = None,
    opponent_away: Annotated[int | None, _option("N", "Points that the opponent needs.")] = None,
    cube: Annotated[str | None, _option("PLACE", "none, centre, own or opponent.")] = None,
    cube_value: Annotated[int | None, _option("N", "The cube before any double.")] = None,
    race: Annotated[
        bool | None, typer.Option("--race/--contact", help="Only races, or no races.")
    ] = None,
    min_lead: Annotated[int | None, _option("PIPS", "The least lead; negative if behind.")] = None,
    max_lead: Annotated[int | None, _option("PIPS", "The greatest.")] = None,
    tag: Annotated[list[str] | None, _option("TAG", "A tag. May be repeated.")] = None,
    own: Annotated[str | None, _option("PATTERN", _PATTERN)] = None,
    theirs: Annotated[str | None, _option("PATTERN", "The same for the opponent.")] = None,
    like: Annotated[str | None, _option("ID", "Positions like this, the nearest first.")] = None,
    limit: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=10**9, help="The most to list.  [default: 20; with --json, all]"
        ),
    ] = None,
    collection: Annotated[str | None, _option("NAME", "Add them to this collection.")] = None,
    database: Location = None,
    language: Language = None,
    as_json: Json = False,
) -> None:
    """Search the decisions of your analysed matches, the costliest first."""
    given = {name: value for name, value in locals().items() if value is not None}
    from pydantic import ValidationError

    from ..api.errors import malformed
    from ..api.search import Filters
    from ..formats.collection_file import Note
    from ..service.library import checked_name
    from ..store.decisions import DecisionRepository
    from ..store.library import LibraryRepository
    from ..store.location import open_database

    speak_chosen(language)
    try:
        search = Filters.model_validate(given | _kind(kind)).search()
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["type"].startswith("date"):
            raise InvalidOptionError("bad_date", text=excerpt(fault["input"])) from error
        option = "--" + str(fault["loc"][0]).replace("_", "-")
        raise malformed({**fault, "loc": [option]}) from error
    with closing(open_database(database)) as opened:
        decisions = DecisionRepository(opened)
        search = search._replace(people=decisions.spellings(player) if player else None)
        found = decisions.find(search, limit=limit or (None if as_json else 20))
        headings = decisions.headings([each.match for each in found])
        found = [each for each in found if each.match in headings]
        if collection is not None:
            entries = [(each.decision.situation, Note()) for each in found]
            LibraryRepository(opened).create(checked_name(collection), entries)
    if as_json:
        print_json({"positions": [_fields(each, headings[each.match]) for each in found]})
    else:
        texts = [_words(each, headings[each.match]) for each in found]
        print("\n\n".join(texts) or say("library.nothing_found"))


def _kind(text: str | None) -> dict[str, str | None]:
    if text is None:
        return {}
    name = "_".join(text.lower().replace("-", " ").split())
    if name in _SUBJECTS:
        return {"kind": None, "subject": _SUBJECTS[name]}
    kinds = [code.removeprefix("kind.") for code in catalogue() if code.startswith("kind.")]
    if name not in kinds:
        choices = tuple(each.replace("_", "-") for each in (*_SUBJECTS, *kinds))
        raise InvalidOptionError("unknown_kind", name=excerpt(text), choices=choices)
    return {"kind": name}


def _fields(found: "StoredDecision", heading: "Heading") -> dict[str, Any]:
    decision = found.decision
    return {
        "xgid": decision.situation.xgid,
        "rules": decision.rules,
        "made": None if decision.made is None else decision.choices[decision.made].name,
        "best": decision.choices[0].name,
        "cost": decision.cost,
        "subject": decision.subject,
        "kind": decision.kind,
        "player": heading.players[decision.colour],
        "opponent": heading.players[decision.colour.other],
        "date": heading.day.isoformat(),
        "match": found.match,
        "game": found.game,
        "turn": decision.turn + 1,
    }


def _words(found: "StoredDecision", heading: "Heading") -> str:
    from ..analysis.match_review import Mistake
    from ..render.records import spoken_name

    decision = found.decision
    names = {side: name or say(f"colour.{side.value}") for side, name in heading.players.items()}
    lines = decision.colour.lines(decision.situation.rules.numbered_in_lines)
    mistake = Mistake(found.game, names[decision.colour], decision, lines)
    verdict = (
        say("web.review.best", best=mistake.best) if decision.made is None else mistake.verdict
    )
    match = " - ".join(map(spoken_name, names.values()))
    return f"{heading.day} {match}. {mistake.heading}\n{verdict}\n{decision.situation.as_arguments}"
