"""The words that a club's spreadsheet may use: headings, games and months, in every language."""

import re
import unicodedata
from functools import cache

from ..language import LANGUAGES, catalogue
from ..rules.variants import OTHER_NAMES, RULESETS

# Where a file has two headings for one column, the one that is earlier here is taken.
_HEADINGS = {
    "date": """
        date, dátum, дата, tarih, ημερομηνία, match date, date played, played on, дата матча,
        maç tarihi, ημ/νία, időpont, played, day, when, nap, день, gün, ημέρα""",
    "winner": """
        winner, győztes, nyertes, победитель, kazanan, νικητής, winner name, winner's name,
        won by, выиграл, выигравший, galip, won""",
    "loser": """
        loser, vesztes, проигравший, kaybeden, ηττημένος, χαμένος, loser name, loser's name,
        lost by, looser, проиграл, побеждённый, mağlup, lost""",
    "length": """
        length, hossz, длина, uzunluk, μήκος, match length, meccshossz, meccs hossza,
        mérkőzés hossza, длина матча, maç uzunluğu, μήκος αγώνα, len, match to, played to, to,
        до, матч до, points, pts, pont, pontok, очки, puan, sayı, πόντοι""",
    "rules": """
        rules, szabályok, szabály, правила, kurallar, kural, κανόνες, ruleset, variant, változat,
        вариант, varyant, παραλλαγή, game type, játéktípus, вид игры, oyun türü,
        game, játék, игра, oyun, παιχνίδι""",
}
_GAMES = {"bg": "backgammon", "hyper": "hypergammon", "nack": "nackgammon"}


def folded(text: str) -> str:
    """Return a text without its case and accents."""
    letters = unicodedata.normalize("NFKD", text.casefold()).replace("ı", "i")
    return "".join(each for each in letters if not unicodedata.combining(each))


def _key(text: str) -> str:
    return re.sub(r"[\W_]+", "", folded(text))


def column_of(heading: str) -> tuple[str, int] | None:
    """Return the column that a heading names, and its rank. A remark in brackets may follow."""
    return _columns().get(_key(heading[:100].partition("(")[0]))


def game_of(name: str) -> str | None:
    return _games().get(_key(name[:100]))


@cache
def _columns() -> dict[str, tuple[str, int]]:
    return {
        _key(heading): (column, rank)
        for column, headings in _HEADINGS.items()
        for rank, heading in enumerate(headings.split(","))
    }


@cache
def _games() -> dict[str, str]:
    shown = {catalogue(each)[f"rules.{name}"]: name for each in LANGUAGES for name in RULESETS}
    own = {name: rules.name for name, rules in (OTHER_NAMES | RULESETS).items()}
    return {_key(text): name for text, name in (_GAMES | shown | own).items()}


@cache
def calendar_words(kind: str) -> dict[str, int]:
    """Return the number of each name of the `months` or the `days`, whole or short, folded."""
    from babel import Locale  # slow to import

    return {
        _key(name): number
        for language in LANGUAGES
        for widths in getattr(Locale(language), kind).values()
        for width in ("wide", "abbreviated")
        for number, name in widths[width].items()
    }


def month_of(word: str) -> int | None:
    """Return the month whose name begins with this folded word, if there is only one."""
    months = calendar_words("months")
    if word in months or len(word) < 3:
        return months.get(word)
    numbers = {number for name, number in months.items() if name.startswith(word)}
    return numbers.pop() if len(numbers) == 1 else None
