"""Mounting the API's routes on FastAPI. `api/routing.py` says what their parameters mean."""

import inspect
import mimetypes
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from ..api.routing import Download, Route
from ..rules.errors import FileError
from ..service.core import Service
from .auth import TheCaller

_FILE_BODY = {"requestBody": {"content": {"application/octet-stream": {}}, "required": True}}


def mount(router: APIRouter, route: Route, tag: str) -> None:
    signature = inspect.signature(route.endpoint)
    is_file = signature.return_annotation is Download

    async def endpoint(**arguments: Any) -> Any:
        if inspect.iscoroutinefunction(route.endpoint):
            answer = await route.endpoint(**arguments)
        else:
            answer = await run_in_threadpool(route.endpoint, **arguments)
        return _attachment(answer) if is_file else answer

    vars(endpoint)["__signature__"] = signature.replace(
        parameters=[*map(_with_source, signature.parameters.values())],
        return_annotation=Response if is_file else signature.return_annotation,
    )
    router.add_api_route(
        route.path,
        endpoint,
        methods=[route.method],
        tags=[tag],
        name=route.endpoint.__name__,
        description=inspect.getdoc(route.endpoint),
        status_code=route.status or (204 if signature.return_annotation is None else 200),
        openapi_extra=_FILE_BODY if "upload" in signature.parameters else None,
        **({"response_class": Response} if is_file else dict[str, Any]()),
    )


def _with_source(parameter: inspect.Parameter) -> inspect.Parameter:
    sources = {
        "caller": TheCaller,
        "service": Annotated[Service, Depends(_service)],
        "query": Annotated[parameter.annotation, Query()],
        "upload": Annotated[bytes, Depends(_upload)],
    }
    return parameter.replace(annotation=sources.get(parameter.name, parameter.annotation))


async def _service(request: Request) -> Service:
    service: Service = request.state.service
    return service


async def _upload(request: Request) -> bytes:
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise FileError("multipart")
    return await request.body()


def _attachment(file: Download) -> Response:
    kind = mimetypes.guess_type(file.name)[0] or "application/octet-stream"
    disposition = {"Content-Disposition": f'attachment; filename="{file.name}"'}
    return Response(file.content, 200, disposition, kind)
