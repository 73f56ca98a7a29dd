// Compiles each .py file in a folder to a .pyc in its place. Only Pyodide's own Python can.

import { loadPyodide } from "pyodide";

const [folder, optimize] = process.argv.slice(2);
const python = await loadPyodide();
python.mountNodeFS("/mounted", folder);
python.runPython(`
import pathlib, py_compile, warnings
warnings.simplefilter("ignore")
for source in [*pathlib.Path("/mounted").rglob("*.py")]:
    if "migrations" not in source.parts:  # Alembic looks for sources
        py_compile.compile(
            source, f"{source}c", source.relative_to("/mounted").as_posix(), True, ${optimize},
            py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        source.unlink()
`);
