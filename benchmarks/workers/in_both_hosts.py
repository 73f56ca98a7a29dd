"""Questions for our engine, which run alike in this Python and under Pyodide."""

import sys
from pathlib import Path

from triktrak.analysis.passes import review_game
from triktrak.engine.bearoff import solver
from triktrak.engine.bearoff.tables import bearoff_tables
from triktrak.engine.engine import Engine
from triktrak.engine.host import BUILT

_prepared = {}
_opened = []


def ask(questions):
    """Return the answers of a new engine to some functions that take one."""
    engine = Engine(threads=1)
    return [question(engine) for question in questions]


def prepare(rules, questions):
    """Keep some questions and a new engine, so that timing `ask_prepared` times nothing else."""
    solver.forget()
    (engine := Engine(threads=1)).warm_up(rules)
    _prepared.update(engine=engine, questions=questions)


def ask_prepared():
    for question in _prepared["questions"]:
        question(_prepared["engine"])


def review(record, engine):
    return [review_game(engine, game, 2) for game in record.games]


def table_samples(step):
    """Return every `step`-th number of each bear-off table."""
    return [table.ravel()[::step].tolist() for table in bearoff_tables()]


def add_built_file(name, content):
    (BUILT / name).write_bytes(content)


def opened_files():
    """Return the names of the large files that were opened since the last call."""
    found = [path.name for path in _opened if path.suffix in (".zlib", ".safetensors")]
    _opened.clear()
    return found


def watch_files():
    def note(event, arguments):
        if event == "open" and isinstance(arguments[0], str | Path):
            _opened.append(Path(arguments[0]))

    sys.addaudithook(note)
