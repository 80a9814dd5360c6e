"""The figures of docs/speed.md: `python -m benchmarks.speed ../shared`. Needs the benchmarks extra."""

import argparse
import os
from pathlib import Path

os.environ["OMP_NUM_THREADS"] = "1"  # before NumPy loads

from benchmarks.speed import job, solvers, stages

PARTS = {"solvers": solvers.run, "stages": stages.run, "job": job.run}

command = argparse.ArgumentParser(description=__doc__)
command.add_argument("shared", type=Path)
command.add_argument("--only", choices=PARTS, nargs="+", default=list(PARTS))
command.add_argument("--articles", type=int, default=2225, help="how many of load.jsonl.gz the job reads")
command.add_argument("--sentences", type=int, default=6, help="how many of each length the ILP solves")
command.add_argument("--plot", type=Path, default=Path("docs/images/solve-time.png"))
arguments = command.parse_args()
for part in arguments.only:
    print(f"\n{part}")
    PARTS[part](arguments)
