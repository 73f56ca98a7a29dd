"""Asks Open Sage, through its public interface. It counts one ply more than we do."""

from bgsage import BgBotAnalyzer
from job import JOB, answer_all

analyzer = BgBotAnalyzer(eval_level=f"{JOB['plies'] + 1}ply", cubeful=False, parallel_threads=1)


def prepare(case):
    mine, theirs = case["points"]
    board = [mine.get(str(at), 0) - theirs.get(str(25 - at), 0) for at in range(26)]
    board[0] = -board[0]
    return board, case["dice"]


def answer(board, dice):
    return analyzer.checker_play(board, *dice, jacoby=False, beaver=False).moves[0].board


answer_all(prepare, answer)
