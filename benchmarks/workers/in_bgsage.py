"""Open Sage, through its public interface. It counts one ply more than we do."""

from bgsage import BgBotAnalyzer
from job import JOB, answer_all

analyzer = BgBotAnalyzer(
    eval_level=f"{JOB['plies'] + 1}ply", cubeful=JOB["cubeful"], parallel_threads=1
)


def prepare(case):
    mine, theirs = case["points"]
    board = [mine.get(str(at), 0) - theirs.get(str(25 - at), 0) for at in range(26)]
    board[0] = -board[0]
    cube = {"cube_value": 2, "cube_owner": "player"} if case["owned"] else {}
    return board, case["dice"], cube | {"jacoby": False, "beaver": False}


def answer(board, dice, cube):
    if dice:
        return analyzer.checker_play(board, *dice, **cube).moves[0].board
    found = analyzer.cube_action(board, **cube)
    return found.equity_nd, found.equity_dt


answer_all(prepare, answer)
