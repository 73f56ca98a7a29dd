"""`triktrak serve`, and `triktrak` alone."""

from typing import Annotated

import typer

_USUAL_HOST, _USUAL_PORT = "127.0.0.1", 1248


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets in everyone on your network.")
    ] = _USUAL_HOST,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="If it is busy, the next is taken.")
    ] = _USUAL_PORT,
    database: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="A file, sqlite:///FILE or postgresql://HOST/NAME.  [default: your data folder]",
        ),
    ] = None,
    url: Annotated[
        str | None,
        typer.Option(
            "--url", metavar="URL", help="Where others find it, if that is a proxy or another name."
        ),
    ] = None,
    browser: Annotated[bool, typer.Option("--open", help="Open the board in the browser.")] = False,
    new_link: Annotated[
        bool,
        typer.Option(
            "--new-link",
            help="Print a new link to your own games, and revoke the others. "
            "In a club, also print a new link for an organiser.",
        ),
    ] = False,
    club: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Found a club here, and print its organiser's link."),
    ] = None,
) -> None:
    """Run the server of the browser board."""
    from ..server.run import run_server

    run_server(host, port, database, url, browser, new_link, club)
