"""Asks our own engine, in a process of its own like those of its peers."""

from job import JOB, answer_all

from triktrak import Cube, Engine, Position, Roll

engine, plies = Engine(JOB["net"], threads=JOB["threads"]), JOB["plies"]


def prepare(case):
    cube = (Cube(2, "on_roll") if case["owned"] else Cube()) if JOB["cubeful"] else None
    return Position.from_id(case["id"]), case["dice"] and Roll(*case["dice"]), cube


def answer(position, roll, cube):
    if roll:
        return engine.best(position, roll, plies, cube=cube)
    if JOB["champion"]:
        found = engine.choose_cube(position, "champion", cube=cube)
    else:
        found = engine.cube_decision(position, plies, cube=cube)
    return found.no_double, found.double_take


answer_all(prepare, answer)
