"""When the site starts and stops its engines' workers, which take most of its memory."""

import json
import shutil
import subprocess

from harness.needs import ROOT, need

# The module runs under Node, with workers and a clock that the test moves by itself.
STAGE = """
const workers = [], seen = [], timers = new Set();
globalThis.setTimeout = (act, ms) => [...timers.add({ act, ms })].at(-1);
globalThis.clearTimeout = (timer) => timers.delete(timer);
Object.defineProperty(globalThis, "navigator", { value: { hardwareConcurrency: 8 } });
globalThis.Worker = class {
    constructor() { workers.push(this); }
    postMessage(job) { this.job = job; }
    terminate() { workers.splice(workers.indexOf(this), 1); }
};
const { runJob, startEngine } = await import(process.argv[1]);
const answer = (at, bytes = 0) => workers[at].onmessage({data: {outcome: workers[at].job, bytes}});
function after(ms) {
    for (const timer of [...timers]) if ((timer.ms -= ms) <= 0 && timers.delete(timer)) timer.act();
    seen.push(workers.map(({ job }) => job ?? ""));
}
startEngine();
"""


def seen_in(steps):
    module = (ROOT / "ui" / "device" / "engines.js").as_uri()
    script = f"{STAGE}{steps}; console.log(JSON.stringify(seen))"
    command = need("Node", shutil.which("node")), "--input-type=module", "-e", script, module
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def test_short_jobs_share_one_worker_even_while_it_starts():
    steps = """const jobs = Promise.all([runJob("a"), runJob("b")]); after(5000);
        answer(0); after(100); answer(0); after(100); answer(0); after(60_000);
        seen.push(await jobs)"""
    assert seen_in(steps) == [[""], ["a"], ["b"], ["b"], ["a", "b"]]


def test_a_job_behind_a_long_one_gets_a_worker_which_stops_when_it_is_idle():
    steps = """answer(0); runJob("long"); runJob("move"); after(1000);
        answer(1); after(0); answer(1); after(60_000)"""
    assert seen_in(steps) == [["long", ""], ["long", "move"], ["long"]]


def test_a_swollen_worker_is_replaced_once_it_is_idle():
    steps = "answer(0); runJob('bear-off'); answer(0, 150e6); after(1000); after(60_000)"
    assert seen_in(steps) == [["bear-off"], [""]]


def test_a_failed_worker_fails_its_jobs_and_the_next_job_starts_another():
    steps = """answer(0); const jobs = Promise.all([runJob("a"), runJob("b")]);
        workers[0].onerror(); seen.push(await jobs); runJob("c"); answer(0); after(0)"""
    assert seen_in(steps) == [[None, None], ["c"]]
