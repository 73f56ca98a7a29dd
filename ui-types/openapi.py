"""Print the OpenAPI document from which `make lint` generates the pages' types."""

import json
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from triktrak.api.changes import Change
from triktrak.server.addresses import Addresses
from triktrak.server.app import create_app
from triktrak.store.sqlite import SqliteFile

with TemporaryDirectory() as folder, closing(SqliteFile(Path(folder, "games.sqlite"))) as database:
    app = create_app(database, Addresses())

# OpenAPI cannot describe a socket, so its message is given as the answer of a route.
app.add_api_route("/socket", lambda: None, response_model=Change)
document = app.openapi()

# An answer has all its fields, even those with defaults. Only requests forbid unknown fields.
for schema in document["components"]["schemas"].values():
    if "properties" in schema and schema.get("additionalProperties") is not False:
        schema["required"] = list(schema["properties"])

print(json.dumps(document))
