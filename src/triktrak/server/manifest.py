"""The manifest and the icons of a served triktrak, by which a browser can install it."""

from functools import cache
from typing import Annotated

from fastapi import APIRouter, HTTPException, Path, Response

from ..render.app_icons import ICONS, app_icon, app_manifest, counted_icon, head_tags

_MANIFEST = "/manifest.json"
_ICON_URLS = {name: f"/icons/{name}.png" for name in ICONS}


def with_links(page: str) -> str:
    return page.replace("<title>", "\n    ".join([*head_tags(_MANIFEST, _ICON_URLS), "<title>"]))


def router(svg: str) -> APIRouter:
    routes, drawn = APIRouter(include_in_schema=False), cache(app_icon)

    @routes.get(_MANIFEST)
    async def manifest() -> Response:
        return Response(app_manifest(_ICON_URLS), media_type="application/manifest+json")

    @routes.get("/icons/{name}.png")
    def icon(name: str) -> Response:
        if name not in ICONS:
            raise HTTPException(404)
        return Response(drawn(svg, name), media_type="image/png")

    # A page cannot draw this itself, since the content security policy allows no `data:` image.
    @routes.get("/icons/{count}.svg")
    async def icon_with_count(count: Annotated[int, Path(ge=1)]) -> Response:
        return Response(counted_icon(svg, count), media_type="image/svg+xml")

    return routes
