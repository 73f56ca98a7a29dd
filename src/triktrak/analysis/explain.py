"""Putting facts into a coach's words, in the current language.

Facts are stored, so everything about their wording is decided here, when they are read. A fact's
text is `why.CODE`, or `why.CODE.FORM` where its numbers or the game call for other words.
"""

from collections.abc import Iterable
from typing import Any

from ..language import say
from ..rules.numbering import Lines, point_names
from ..rules.ruleset import Ruleset
from .review import Decision, Fact
from .wording import are_alike, is_nil, percent, percents, win_name

_ALL_ROLLS = 36
_CUBE_ADVICE = {"market", "wait", "underdog", "cash", "too_good", "too_good_take", "beaver"}
_SHARED_FORMS = {("wins", form): "level" for form in ("alike", "lost", "won")}
_SHARED_FORMS["too_good_take", "barely"] = "too_good"
_HARDLY_A_CHANGE, _BORDERLINE = 0.005, 0.002


def explain(
    facts: Iterable[Fact], rules: Ruleset, lines: Lines = None, is_redouble: bool = False
) -> list[str]:
    """Return a sentence for each fact, the main reason first. Points are named in `lines`."""
    double = say("phrase.redouble" if is_redouble else "phrase.double")
    sentences = []
    for fact in _main_reason_first(facts):
        values = _worded(fact, lines)
        text = say(f"why.{_text_code(fact, rules)}", double=double, **values)
        if fact.code in ("big_wins", "big_losses"):
            text = say(f"phrase.{_trend(fact.values)}", change=text, **values)
        sentences.append(text)
    return sentences


def explain_decision(decision: Decision, lines: Lines) -> list[str]:
    if not decision.facts:
        return []
    situation = decision.situation
    cube = situation.stakes.cube
    return explain(decision.facts, situation.rules, lines, bool(cube and cube.owner == "on_roll"))


def _main_reason_first(facts: Iterable[Fact]) -> list[Fact]:
    """What to do with the cube comes before its figures. The opponent's rolls never lead."""
    ordered = sorted(facts, key=lambda fact: fact.code not in _CUBE_ADVICE)
    return [*ordered[1:], ordered[0]] if ordered and ordered[0].code == "rolls" else ordered


def _text_code(fact: Fact, rules: Ruleset) -> str:
    if not (form := _form(fact, rules)):
        return fact.code
    return f"{_SHARED_FORMS.get((fact.code, form), fact.code)}.{form}"


def _form(fact: Fact, rules: Ruleset) -> str | None:
    values = fact.values
    match fact.code:
        case "makes" | "prime" if rules.is_parallel:
            return "parallel"
        case "runs" if values["mine"] < values["theirs"]:
            return "ahead"
        case "stays" | "race" if values["mine"] > values["theirs"]:
            return "behind"
        case "race" if values["mine"] == values["theirs"]:
            return "level"
        case "rung":
            return win_name(rules, values["best"] + 1)
        case "wins" | "level" if are_alike(values["win"], values["other_win"]):
            win = values["win"]
            return "lost" if is_nil(win) else "won" if is_nil(1 - win) else "alike"
        case "big_wins" | "big_losses":
            is_top = values["score"] == max(rules.stakes)
            return win_name(rules, values["score"]) or ("top" if is_top else None)
        case "take" | "their_take" if is_nil(values["needs"]):
            return "free"
        case "pass" | "their_pass" if is_nil(values["has"]):
            return "hopeless"
        case "take" | "their_take" | "pass" | "their_pass":
            return "close" if abs(values["has"] - values["needs"]) <= _BORDERLINE else None
        case "market" | "wait" if not values["ways"]:
            return "none"
        case "underdog" if is_nil(values["win"]):
            return "hopeless"
        case "too_good" | "too_good_take" if is_nil(values["big"]):
            return "barely"
        case "too_good" | "too_good_take" | "taker_gammons" | "doubler_gammons":
            return win_name(rules, 2)
    return None


def _trend(values: dict[str, Any]) -> str:
    lost = values["win"] - values["other_win"]
    return (
        "as_many_wins"
        if abs(lost) < _HARDLY_A_CHANGE
        else "fewer_wins"
        if lost > 0
        else "more_wins"
    )


def _worded(fact: Fact, lines: Lines) -> dict[str, Any]:
    """Return the values as text. Two counts are told by their gap, which is never 0."""
    code, values = fact.code, fact.values
    worded = {name: percent(v) if isinstance(v, float) else v for name, v in values.items()}
    for pair in (("win", "other_win"), ("big", "other_big"), ("needs", "has")):
        if pair[1] in values:
            worded |= zip(pair, percents(*(values[name] for name in pair)), strict=True)
    if "best" in values:
        worded["count"] = abs(values["best"] - values["made"])
    if points := values.get("points"):
        names = point_names(lines)
        worded |= {"points": _all_of(names[point] for point in points), "count": len(points)}
    match code:
        case "shots" | "safe":
            worded["shots"] = _of_all_rolls("shots", values["made"])
        case "pin_shots" | "no_pin_shot":
            worded["shots"] = _of_all_rolls("pins", values["made"])
        case "market" | "wait":
            worded["rolls"] = _of_all_rolls("rolls", values["ways"])
        case "prime":
            worded["gap"], worded["count"] = worded["count"], values["best"]
        case "race":
            worded["count"] = abs(values["mine"] - values["theirs"])
        case "underdog":
            worded["win"], _ = percents(values["win"], 0.5)
    return worded


def _of_all_rolls(what: str, ways: int) -> str:
    return say(f"phrase.{what}.all" if ways == _ALL_ROLLS else f"phrase.{what}", count=ways)


def _all_of(names: Iterable[str]) -> str:
    *first, last = names
    return say("phrase.and", first=", ".join(first), last=last) if first else last
