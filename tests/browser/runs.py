"""Runs to report on. Their replies are scripted, so these are tests, not results."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

HONE = Path(os.environ.get("HONE", "build/hone")).resolve()
SLEEPY = Path("tests/data/sleepy")
START = (SLEEPY / "kernel.cpp").read_text()
MARKUP = "</script><!--<script><img src=x onerror=\"document.title='ran'\">&amp;"


def hone(*arguments, status=0):
    ran = subprocess.run([HONE, *map(str, arguments)], capture_output=True, text=True, timeout=200)
    assert ran.returncode == status, ran.stderr
    return ran


def napping(microseconds):
    return START.replace("3000", str(microseconds))


def reply(idea, source):
    return f"Idea: {idea}\n```cpp\n{source}```\n"


def make_task(folder, name="sleepy", more=""):
    shutil.copytree(SLEEPY, folder)
    toml = (SLEEPY / "task.toml").read_text().replace('"sleepy"', json.dumps(name))
    (folder / "task.toml").write_text(toml + more)
    return folder


def search(task, run, rounds):
    """Answers each round's prompts through the inbox."""
    calls = sum(map(len, rounds))
    flags = ["--model", "inbox", "--strategy", "sample" if len(rounds) == 1 else "refine"]
    flags += ["--width", len(rounds[0]), "--max-calls", calls, "--tune-budget", 0, "--seed", 1]
    hone("optimize", task, "--out", run, *flags, status=4)
    answered = 0
    for replies in rounds:
        for text in replies:
            answered += 1
            (run / "inbox" / f"{answered}.reply.md").write_text(text)
        hone("optimize", "--resume", run, status=0 if answered == calls else 4)
    return run


@contextmanager
def store_of(run):
    with closing(sqlite3.connect(run / "run.db")) as store, store:
        yield store


def set_prices(store, price_in, price_out):
    store.execute(
        "UPDATE run SET value = json_set(value, '$.price_in', ?, '$.price_out', ?) "
        "WHERE key = 'settings'",
        (price_in, price_out),
    )


def grow(run, count, choose_parent):
    """Adds candidates of 250 lines, of which a tenth are rewrites. Returns the sources by id."""
    draw = random.Random(1)

    def new_line():
        return f"  sum[{draw.randrange(10**6)}] += tile[row * kWidth + {draw.randrange(99)}];"

    with store_of(run) as store:
        (device,) = store.execute("SELECT device FROM verdicts").fetchone()
        rows = store.execute("SELECT id, source FROM candidates")
        sources = {id: source.splitlines() for id, source in rows}
        for id in range(len(sources) + 1, count + 1):
            parent = choose_parent(id, draw)
            lines = list(sources[parent])
            if len(lines) < 250 or id % 10 == 0:
                lines = [new_line() if i % 5 else "}" for i in range(250)]
            for _ in range(6):
                del lines[draw.randrange(len(lines))]
                lines.insert(draw.randrange(len(lines)), new_line())
            sources[id] = lines
            source = "\n".join(lines) + "\n"
            call = store.execute(
                "INSERT INTO calls (round, purpose, parent, prompt, reply, ending, model, "
                "input_tokens, output_tokens) VALUES (?, 'edit', ?, ?, ?, 'complete', 'm', 90, 7)",
                (id, parent, source * 2, source),
            ).lastrowid
            store.execute(
                "INSERT INTO candidates (id, origin, parent, call, idea, source) "
                "VALUES (?, 'model', ?, ?, ?, ?)",
                (id, parent, call, f"idea number {id}.", source),
            )
            verdict = draw.choice(["pass"] * 7 + ["wrong", "build_error", "crash"])
            us = (20 + 600 / id**0.4) * (1 + draw.expovariate(4)) if verdict == "pass" else None
            detail = {
                "verdict": verdict,
                "reason": "" if us else f"at n={id} (f32, normal inputs): y[{id}] is {verdict}",
                "measurements": [{"us": us, "rel_error": 0}] if us else [],
                "resources": "",
            }
            store.execute(
                "INSERT INTO verdicts (candidate, device, verdict, us, detail) VALUES (?,?,?,?,?)",
                (id, device, verdict, us, json.dumps(detail)),
            )
    return sources
