"""Runs in GNU Backgammon's own Python. Each call sleeps, so only its CPU time is counted."""

import gnubg
from job import JOB, answer_all

gnubg.command("set threads 1")
_PLAIN_MONEY = {"jacoby": 0, "beavers": 0, "gammonprice": ((1, 1), (1, 1))}
context = gnubg.evalcontext(int(JOB["cubeful"]), JOB["plies"], 1, 0, 0.0)
context["prune"] = int(JOB["plies"] > 0)


def prepare(case):
    value, owner = (2, 1) if case["owned"] else (1, -1)
    cube = gnubg.cubeinfo(value, owner, 1, 0, (0, 0), 0, 0) | _PLAIN_MONEY
    return gnubg.positionfromid(case["id"]), cube, case["dice"] and tuple(case["dice"])


def answer(board, cube, dice):
    if dice:
        return gnubg.findbestmove(board, cube, context, dice)
    return gnubg.cfevaluate(board, cube, context)[1:3]


answer_all(prepare, answer)
