"""The numbers that make up a training recipe."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Settings:
    """How a net is trained. `docs/training.md` explains the method.

    Checkpoints and recipes store these fields by name, so they keep their names. There, a `reach`
    is the λ of a return, and `scout` is the policy net.
    """

    specialist: bool = False  # whether the run trains a net's specialist, or the net itself
    hidden: tuple[int, ...] = (256, 128, 64)
    rate: float = 0.003
    # The rate is steady for this share of the run, and then falls linearly to near 0.
    steady_share: float = 0.2
    weight_decay: float = 0.05

    # From random weights, TD(λ) comes first, for this many games or this share of the run.
    td_games: int = 100_000
    td_share: float = 0.5
    td_reach: tuple[float, float] = (0.7, 0.2)
    td_window: int = 30_000
    td_batch: int = 1024
    td_reuse: float = 1.0

    taught_share: float = 1.0  # the share of a run that its teacher labels, if it has one
    reach: float = 0.6
    window: tuple[int, int] = (150_000, 400_000)  # groups, at the start and at the end
    games_a_task: int = 4
    batch: int = 768
    reuse: float = 4.0
    rival_weight: float = 0.5
    rival_width: float = 0.02
    reply_reach: float = 0.0  # If above 0, each group is followed through a reply, with this λ.
    dull_share: float = 0.3  # of forced plays and plain races, the share that is learned from
    hard_share: float = 0.15  # the share of games that start from a hard kind of position
    sent_back_share: float = 0.04

    scout_rate: float = 0.005
    scout_batch: int = 8  # games


def for_specialist(settings: Settings) -> Settings:
    """Return a specialist's settings. Its plans take many turns, so its λ is higher."""
    return replace(settings, specialist=True, reach=0.8)


def for_strong_net(settings: Settings) -> Settings:
    """Return the settings for a long run from a strong net, which gains little from 1-ply labels.

    Its labels also change slowly, so they are kept for longer and used more often.
    """
    return replace(
        settings,
        reply_reach=0.8,
        rival_width=0.01,
        window=(500_000, 1_000_000),
        batch=1536,
        reuse=7.0,
    )


# On a GPU a step costs about the same at any size, and fresh games are cheap.
DEVICE_SETTINGS = Settings(batch=4096, reuse=3.0, reach=0.7, window=(400_000, 1_500_000))
