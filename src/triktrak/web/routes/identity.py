"""The secret by which a browser is known: keeping it in a cookie, and moving it by a link."""

from fastapi import APIRouter, Response
from fastapi.requests import HTTPConnection
from pydantic import BaseModel, Field

from ...store import player_rows
from ...store.errors import NotFoundError
from ..guard import OWN_PATH
from ..visitors import COOKIE, hashed, is_secret, new_secret, secret_of
from .common import Request, TheHall, TheVisitor

router = APIRouter()

_SECONDS_KEPT = 400 * 24 * 3600  # the most that browsers allow; each visit renews it


class Offered(Request):
    secret: str = ""


class Identity(BaseModel):
    secret: str = Field(description="That of whoever asks.")


@router.post("/me")
def resume(kept: Offered, connection: HTTPConnection, response: Response) -> Identity:
    """Renew the cookie. With none, it holds the secret that the browser kept, or a new one."""
    secret = secret_of(connection) or (kept.secret if is_secret(kept.secret) else new_secret())
    return _become(secret, connection, response)


@router.post("/me/link", status_code=204)
def share(hall: TheHall, visitor: TheVisitor, connection: HTTPConnection) -> None:
    """Make one's secret known, so that a personal link works before anything is stored."""
    hall.charge(visitor.known())
    player_rows.make_known(hall.database, hashed(secret_of(connection)))


@router.post("/me/check", status_code=204)
def check(offered: Offered, hall: TheHall) -> None:
    """Refused unless a personal link's secret is that of a player here."""
    if not (
        is_secret(offered.secret) and player_rows.is_known(hall.database, hashed(offered.secret))
    ):
        raise NotFoundError("unknown_link")


@router.post("/me/switch")
def switch(
    offered: Offered, hall: TheHall, connection: HTTPConnection, response: Response
) -> Identity:
    """Become the player of a personal link."""
    check(offered, hall)
    return _become(offered.secret, connection, response)


def _become(secret: str, connection: HTTPConnection, response: Response) -> Identity:
    """Safari soon purges what a script has stored, but not a cookie that the server has set."""
    response.set_cookie(
        COOKIE,
        secret,
        max_age=_SECONDS_KEPT,
        path=f"{connection.scope[OWN_PATH]}/api",
        secure=connection.headers.get("origin", "").startswith("https:"),
        httponly=True,
        samesite="strict",
    )
    return Identity(secret=secret)
