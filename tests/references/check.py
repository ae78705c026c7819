"""Checks the suites' references against NumPy and PyTorch. Arguments name tasks: layers/topk."""

import importlib
import sys
import traceback
from pathlib import Path

import oracle

for module in sorted(Path(__file__).parent.glob("oracles/*.py")):
    importlib.import_module(f"oracles.{module.stem}")

tasks = sys.argv[1:] or sorted(
    f"{suite}/{file.parent.name}"
    for suite in ("layers", "scenarios")
    for file in (oracle.ROOT / "tasks" / suite).glob("*/task.toml")
)
failed = []
for task in tasks:
    try:
        oracle.check_task(task)
    except Exception:
        failed.append(task)
        print(f"{task}:\n{traceback.format_exc()}")
print(f"{len(tasks) - len(failed)} of {len(tasks)} references agree", *failed, sep="\n  not: ")
sys.exit(bool(failed))
