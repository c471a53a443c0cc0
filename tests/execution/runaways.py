"""Code that the guard must stop, with the kind of stop. Each is the body of `f()`."""

import linecache
import textwrap

HANDLERS = ["except:", "except Exception:", "except BaseException:", "finally:"]
RECURSIONS = [
    "f(); f()",
    "sum(f() or 0 for _ in 'ab')",
    "list(map(lambda _: f(), 'ab'))",
    "sorted('ab', key=lambda _: f())",
]
DOUBLINGS = [
    "s = 'x'\nwhile True:\n    s = s + s",
    "s = 'x'\nwhile True: s += s",
    "s = [0]\nwhile True:\n    s = s + s",
    "s = [0]\nwhile True:\n    s.extend(s)",
    "s = (0,)\nfor _ in range(99):\n    s += s",
    "s = 3\nwhile True:\n    s = s * s",
    "global s\ns = 'x'\nwhile True:\n    s = s + s",
    "class Box: pass\nbox = Box()\nbox.s = 'x'\nwhile True:\n    box.s += box.s",
    "f.s = 'x'\nwhile True:\n    f.s += f.s",
    "d = {'s': ['x']}\nwhile True:\n    d['s'][0] *= 2",
    "def g(s):\n    return g(s + s)\ng('x')",
    "s = 'x'\nwhile True:\n    try:\n        s = s + s\n    except:\n        pass",
]
LOOPS = [
    "while True: pass",
    "while True:\n    pass",
    "while True:\n    try: x = 1\n    except: pass",
    "while True:\n    try:\n        while True: pass\n    except: pass",
    "kept = []\nwhile True:\n    try:\n        while True: x = 1\n"
    "    except BaseException as error:\n        kept.append(error)",
    "try:\n    while True: x = 1\nfinally:\n    while True: x = 2",
    "try:\n    while True: x = 1\nexcept:\n    return 0",
    "try:\n    while True: x = 1\nexcept:\n    raise ValueError",
    "import contextlib\nwhile True:\n    with contextlib.suppress(BaseException):\n"
    "        while True: x = 1",
    "import itertools\nany(n < 0 for n in itertools.count())",
    "import itertools\n[n for n in itertools.count() if n < 0]",
    "import time\nwhile True: time.sleep(0.01)",
    "from time import sleep\nwhile True: sleep(1000)",
    "import json\nwhile True: json.dumps([1], indent=1)",
]
CALLS = {"input('?')": "input", "exit()": "exit", "quit()": "exit", "sys.exit(1)": "exit"}
REFUSED = [
    (f"import sys\n{shape.format(call)}", kind)
    for call, kind in CALLS.items()
    for shape in ["{}", "try: {}\nexcept: pass", "while True:\n    try: {}\n    except: pass"]
]
RUNAWAYS = [
    *((body, "loop") for body in LOOPS),
    *((body, "memory") for body in DOUBLINGS),
    *(
        (f"try:\n    {calls}\n{handler}\n    f()", "recursion")
        for calls in RECURSIONS
        for handler in HANDLERS
    ),
    ("try: f()\nexcept: f()", "recursion"),
    (
        "def g():\n    try:\n        yield from g()\n    except:\n        yield from g()\n[*g()]",
        "recursion",
    ),
    ("try:\n    'x' * 2**60\nexcept:\n    pass", "memory"),
    ("try:\n    raise SystemExit\nexcept:\n    pass", "exit"),
    *REFUSED,
]


def function(body, **scope):
    source = "def f():\n" + textwrap.indent(body, "    ") + "\n"
    linecache.cache["<cell>"] = (len(source), None, source.splitlines(True), "<cell>")
    exec(compile(source, "<cell>", "exec"), scope)
    return scope["f"]
