"""Decides by our rollouts who is right where two engines choose different plays."""

from figures import mean

from triktrak import Engine, Play, Position, Trials

GAMES = 144  # for each play; more positions say more than more games would


def report_disagreements(
    engine: Engine, choices: list[tuple[Position, Play, Play]], most: int
) -> None:
    """Roll out each choice, which is a position, our play and gnubg's, and print who is ahead."""
    differing = [choice for choice in choices if choice[1] != choice[2]]
    print(f"\nAt 2 plies the two differ in {len(differing):,} of {len(choices):,} decisions.")
    gains = []
    for seed, (position, ours, theirs) in enumerate(differing[:most]):
        found = engine.rollout_plays(position, [ours, theirs], Trials(GAMES, seed=seed))
        equities = {each.play: each.equity for each in found}
        gains.append(equities[ours] - equities[theirs])
    if len(gains) > 1:
        ahead, behind = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
        print(
            f"In {len(gains)} of them, rolled out {GAMES} times each, our play gains"
            f" {mean(gains, 4)} points. It comes out ahead in {ahead}, and behind in {behind}."
        )
