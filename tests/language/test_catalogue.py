import ast
import json
import re
import string

import pytest
from babel import Locale
from harness.needs import ROOT

from triktrak import IllegalPlayError, Position, Roll
from triktrak.analysis.mistakes import Grade
from triktrak.api.learning import words as words_of_the_pages
from triktrak.engine.levels import LEVELS
from triktrak.language import LANGUAGES, catalogue, first_known, say, speaking
from triktrak.rules.game import Cause
from triktrak.rules.outcome import Ending
from triktrak.rules.variants import RULESETS, TRIKTRAK
from triktrak.rules.variants.house import house_choices

SOURCES = [path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py")]
SCRIPTS = "".join(path.read_text("utf-8") for path in (ROOT / "ui").rglob("*.js"))
OTHER_LANGUAGES = [language for language in LANGUAGES if language != "en"]


def test_every_code_in_the_source_has_words():
    prefixes = {"say": "", "tell": "play.", "ask": "play.", "confirm": "play.", "error": "error."}
    used = set()
    for node in (node for source in SOURCES for node in ast.walk(ast.parse(source))):
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
            name = getattr(node.func, "id", getattr(node.func, "attr", ""))
            prefix = "error." if name.endswith("Error") else prefixes.get(name)
            if prefix is not None and re.fullmatch(r"[a-z_.]+", str(node.args[0].value)):
                used.add(prefix + node.args[0].value)
    assert len(used) > 80
    assert used - set(catalogue()) == set()


def test_every_code_in_the_board_has_words():
    used = set(re.findall(r'"((?:web|play|advice)\.[a-z_.]+)"', SCRIPTS))
    used |= {f"{prefix}.{name}" for prefix in ("rules", "about", "web.play") for name in RULESETS}
    used |= {f"level.{level}" for level in LEVELS} | {f"web.advice.{grade}" for grade in Grade}
    used |= {f"web.ladder.{ending.value}" for ending in TRIKTRAK.endings[:-1]}
    used |= {f"ending.{ending.value}" for ending in Ending if ending is not Ending.DRAW}
    forfeits = [cause for cause in Cause if cause is not Cause.SCORE]
    used |= {f"{prefix}{cause}" for prefix in ("ending.", "record.by_") for cause in forfeits}
    for call in ("double", "redouble", "take", "pass", "beaver", "raccoon"):
        used |= {f"call.{call}", f"called.{call}", f"called.{call}.you"}
    for field, words in (each for r in RULESETS.values() for each in house_choices(r).items()):
        used |= {f"web.house.{field}", *(f"house.{word}" for word in words)}
    assert len(used) > 100
    assert used - set(words_of_the_pages("en")) == set()


def test_the_catalogue_has_no_words_for_the_board_that_it_never_uses():
    families = tuple(re.findall(r"`(web\.[a-z_.]+)\$\{", SCRIPTS))
    codes = [code for code in catalogue() if code.startswith("web.") and not code.endswith(".you")]
    assert [c for c in codes if f'"{c}"' not in SCRIPTS and not c.startswith(families)] == []


def test_no_code_is_in_two_topics():
    topics = (ROOT / "src" / "triktrak" / "language" / "en").glob("*.json")
    assert sum(len(json.loads(path.read_bytes())) for path in topics) == len(catalogue())


def forms(entry):
    return [entry] if isinstance(entry, str) else list(entry.values())


def placeholders(entry):
    return {
        name for text in forms(entry) for _, name, _, _ in string.Formatter().parse(text) if name
    }


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_no_entry_is_missing_and_none_asks_for_an_unknown_value(language):
    english, other = catalogue(), catalogue(language)
    assert list(other) == list(english)
    for code, entry in other.items():
        assert all(forms(entry)), code
        assert placeholders(entry) <= placeholders(english[code]), code
        if not code.startswith(("lesson.", "ending.")):
            assert placeholders(entry) == placeholders(english[code]), code


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_plural_has_the_forms_of_its_language(language):
    needed = set(map(Locale(language).plural_form, range(200)))
    plurals = {
        code: entry for code, entry in catalogue(language).items() if isinstance(entry, dict)
    }
    assert [code for code, entry in plurals.items() if set(entry) != needed] == []


def test_plurals_and_alternatives():
    assert [say("play.to_points", count=count) for count in (1, 2)] == [
        "The series is to 1 point.",
        "The series is to 2 points.",
    ]
    assert say("error.bad_stake", choices=(1, 2, 3), text="{x}").endswith(
        "1, 2 or 3 points, not {x}"
    )
    with speaking("ru"):
        counted = [say("web.points", count=count) for count in (1, 4, 8, 11, 21)]
    assert counted == ["1 очко", "4 очка", "8 очков", "11 очков", "21 очко"]


def test_the_library_speaks_english_whatever_the_locale(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ru")
    with pytest.raises(IllegalPlayError, match="both dice"):
        Position.start().parse_play("8/5", Roll(3, 1))


@pytest.mark.parametrize(
    ("tags", "language"),
    [("hu_HU.UTF-8", "hu"), ("de-DE, RU;q=0.8, en", "ru"), ("C", "en"), ("", "en"), ("rup", "en")],
)
def test_the_first_known_language_is_spoken(tags, language):
    assert first_known(tags.split(",")) == language


@pytest.mark.parametrize("text", ["bar/22 22/21", "бар/21", "SOROMPÓ/21"])
def test_the_bar_has_its_name_in_each_language(text):
    start = Position.from_points({25: 1}, {6: 2})
    assert str(start.parse_play(text, Roll(3, 1))) == "bar/21"
