"""The tavli match, which plays three games in turn. A lone position counts as portes."""

from dataclasses import replace

from .backgammon import PORTES
from .fevga import FEVGA
from .plakoto import PLAKOTO

TAVLI = replace(PORTES, name="tavli", rotation=(PORTES, PLAKOTO, FEVGA))
