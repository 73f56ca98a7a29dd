"""The tavli match: three games in turn. A position on its own is one of the first."""

from dataclasses import replace

from .backgammon import PORTES
from .fevga import FEVGA
from .plakoto import PLAKOTO

TAVLI = replace(PORTES, name="tavli", rotation=(PORTES, PLAKOTO, FEVGA))
