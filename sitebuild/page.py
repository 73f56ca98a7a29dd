"""What makes the site an app: its page, its manifest and icons, and its service worker."""

import base64
import hashlib
import json
import posixpath
import re
from html import escape

from triktrak.language import LANGUAGES, catalogue
from triktrak.render.app_icons import ICONS, app_icon, app_manifest, head_tags

from .tools import digest

Files = dict[str, bytes]

_POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval' '{import_map}'; style-src 'self';"
    " img-src 'self' blob:; font-src 'self'; connect-src 'self'; worker-src 'self';"
    " manifest-src 'self'; base-uri 'none'; form-action 'none'"
)


def with_app(site: Files, ui: Files, on_demand: set[str]) -> Files:
    """Return the whole site. The service worker fetches all of it but the files `on_demand`."""
    ui, site = dict(ui), dict(site)
    ui["device/check.js"] = _filled(ui["device/check.js"], _words_of_the_check())
    folder = f"ui-{digest(*ui.values())}"
    template, worker = ui.pop("index.html").decode(), ui.pop("device/service-worker.js")
    site |= {f"{folder}/{name}": content for name, content in ui.items()}
    icons = {}
    for name in ICONS:
        icon = app_icon(ui["icon.svg"].decode(), name)
        icons[name] = f"files/{digest(icon)}-{name}.png"
        site[icons[name]] = icon
    page, manifest = _page(template, ui, folder, icons), app_manifest(icons)
    version = {
        "page": page,
        "manifest": manifest,
        "hashes": {url: _integrity(content) for url, content in site.items()},
        "onDemand": sorted(on_demand),
    }
    return site | {
        "index.html": page.encode(),
        "manifest.json": manifest.encode(),
        "service-worker.js": _filled(worker, version),
    }


def _page(template: str, ui: Files, folder: str, icons: dict[str, str]) -> str:
    template = template.replace("/static/host", "/static/device/host")
    imports = json.loads(_import_map(template))["imports"]
    head = [
        *head_tags("manifest.json", icons),
        '<link rel="stylesheet" href="/static/styles/device.css" />',
        '<script defer src="/static/device/check.js"></script>',
        *(f'<link rel="modulepreload" href="/static/{name}" />' for name in _modules(ui, imports)),
    ]
    page = _before(template, '<script type="module"', head).replace("/static/", f"./{folder}/")
    policy = _POLICY.format(import_map=_integrity(_import_map(page).encode()))
    page = _before(
        page, "<title>", [f'<meta http-equiv="Content-Security-Policy" content="{policy}" />']
    )
    lines = "".join(
        f'<p lang="{name}">{escape(catalogue(name)["site.needs_javascript"])}</p>'
        for name in LANGUAGES
    )
    return re.sub("<noscript>.*</noscript>", f'<noscript class="page">{lines}</noscript>', page)


def _before(page: str, mark: str, tags: list[str]) -> str:
    start, rest = page.split(mark)
    return start + "\n    ".join([*tags, mark]) + rest


def _import_map(page: str) -> str:
    return page.split('<script type="importmap">')[1].split("</script>")[0]


def _modules(ui: Files, imports: dict[str, str]) -> list[str]:
    """Return what main.js imports, at any depth, so that a browser can fetch it all at once."""
    found = ["main.js"]
    for module in found:
        source = ui[module].decode()
        for name in re.findall(
            r'^(?:import|(?:import|export|\}) [^"\n]*from) "(.*)";', source, re.M
        ):
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(module), name))
            if (path := imports.get(name, beside).removeprefix("/static/")) not in found:
                found.append(path)
    return found[1:]


def _words_of_the_check() -> dict[str, dict[str, object]]:
    return {
        name: {
            code: text
            for code, text in catalogue(name).items()
            if code.startswith(("web.check.", "web.start."))
        }
        for name in LANGUAGES
    }


def _filled(script: bytes, value: object) -> bytes:
    start, rest = script.split(b'JSON.parse("the build fills this in")')
    return start + json.dumps(value, ensure_ascii=False).encode() + rest


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
