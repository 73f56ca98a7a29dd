"""The cube and the score, in words."""

from ..language import say
from ..rules.game import Colour
from ..rules.stakes import Stakes


def describe_stakes(stakes: Stakes, mover: Colour) -> str:
    """Describe the stakes, which are seen by the mover. A plain game needs no words."""
    cube, match, sentences = stakes.cube, stakes.match, []
    if match:
        white, black = match.score if mover is Colour.WHITE else match.score[::-1]
        sentences.append(say("stakes.score", white=white, black=black, length=match.length))
    if cube and match and match.crawford:
        sentences.append(say("stakes.crawford"))
    elif cube:
        sentences += [say("stakes.post_crawford")] * stakes.is_post_crawford
        owner = {"on_roll": mover.value, "opponent": mover.other.value}.get(cube.owner, "centre")
        sentences.append(say(f"stakes.cube.{owner}", value=cube.value))
        sentences += [say("stakes.jacoby")] * stakes.only_singles_count
    return " ".join(sentences)
