"""Run all the benchmarks, or those named: `python start.py benchmark engine click`."""

import sys
from importlib import import_module

NAMES = [
    "engine",
    "parts",
    "records",
    "checker",
    "diagnosis",
    "strength",
    "threats",
    "replies",
    "click",
    "site",
    "shared",
    "grading",
]

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"There is no benchmark {name!r}. Choose from {', '.join(NAMES)}.")
    print(f"\n## {name}\n", flush=True)
    import_module(f".{name}", __package__).main()
