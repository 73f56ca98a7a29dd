// Runs Pyodide under Node for `pyodide.py`. It reads a call from each line, and answers in a line.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [runtime, numpy, source, built, workers] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide({ stdout: console.error });

function copy(from, to) {
  pyodide.FS.mkdirTree(to);
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    if (["built", "__pycache__"].includes(entry.name)) continue;
    const paths = [join(from, entry.name), `${to}/${entry.name}`];
    if (entry.isDirectory()) copy(...paths);
    else pyodide.FS.writeFile(paths[1], readFileSync(paths[0]));
  }
}

copy(source, "/app/triktrak");
copy(built, "/app/triktrak/engine/built");
copy(workers, "/app/workers");
pyodide.unpackArchive(new Uint8Array(readFileSync(numpy)), "zip", { extractDir: "/app" });
const answer = pyodide.runPython(`
import pickle, sys, warnings
sys.path.insert(0, "/app")
warnings.simplefilter("error")
def answer(line):
    function, arguments = pickle.loads(bytes.fromhex(line))
    return pickle.dumps(function(*arguments), 4).hex()
answer`);

for await (const line of createInterface({ input: process.stdin })) {
  const before = process.cpuUsage();
  const reply = {};
  try {
    reply.pickle = answer(line);
  } catch (error) {
    reply.error = String(error);
  }
  const { user, system } = process.cpuUsage(before);
  reply.seconds = (user + system) / 1e6;
  reply.megabytes = pyodide._module.HEAPU8.length / 2 ** 20;
  console.log(JSON.stringify(reply));
}
