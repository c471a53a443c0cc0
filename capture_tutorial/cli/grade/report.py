"""The report: one HTML file that asks for nothing else, and runs no script."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from html import escape

from ...core.messages import counted
from ...exercises.checker import Status
from .results import Results

_HEAD = '<!doctype html>\n<meta name="generator" content="capture-tutorial grade 1">\n'
_SIGNS: dict[Status, str] = {"passed": "✓", "failed": "✗", "not attempted": "·"}
_SVG_TAG = re.compile(
    r'</?(svg|title|g|rect|circle|text|polygon|polyline)( (?!on|style)[\w:-]+="[^"<>]*")*/?>'
)
_STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; color: #222; background: #fff;
  max-width: 64rem; margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 2.2rem; border-bottom: 1px solid #ccc; }
h3 { margin: 0 0 .3rem; }
.wide { overflow-x: auto; margin-bottom: 1.2rem; }
table { border-collapse: collapse; }
caption { text-align: left; font-weight: bold; padding: .3rem 0; white-space: nowrap; }
th, td { border: 1px solid #ddd; padding: .15rem .6rem; text-align: left; vertical-align: top; }
tbody th { font-weight: normal; }
.marks td { text-align: center; }
tfoot, thead { background: #f4f4f4; }
.passed { background: #d9f0dc; }
.failed { background: #fadcd8; }
article { display: flex; flex-wrap: wrap; gap: 0 2rem; padding: 1rem 0;
  border-bottom: 1px solid #eee; break-inside: avoid; }
article > div { flex: 1 1 20rem; min-width: 0; }
figure { margin: 0; flex: 1 1 24rem; min-width: 0; }
figcaption { color: #555; font-size: .9rem; }
svg { max-width: 100%; height: auto; }
pre { white-space: pre-wrap; overflow-wrap: anywhere; margin: 0 0 .6rem; }
"""


def is_ours(content: bytes) -> bool:
    return not content or content.startswith(_HEAD.encode())


def written(results: Results, title: str) -> bytes:
    parts = [
        f'{_HEAD}<html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">",
        f"<title>Homework: {escape(title)}</title><style>{_STYLE}</style>",
        f"<h1>Homework: {escape(title)}</h1>",
        *_glance(results),
        *_mistakes(results),
        *_troubles(results),
        "</html>\n",
    ]
    return "\n".join(parts).encode(errors="replace")


def _glance(results: Results) -> Iterator[str]:
    key = ", ".join(f"{sign} {status}" for status, sign in _SIGNS.items())
    yield f"<h2>The class</h2><p>{counted(len(results.sheets), 'student')}. {key}.</p>"
    for number, names in results.lessons.items():
        yield '<div class="wide"><table class="marks">'
        yield f"<caption>{escape(results.course.lessons[number].title)}</caption>"
        headings = "".join(f'<th scope="col">{escape(name)}</th>' for name in ["student", *names])
        yield f"<thead><tr>{headings}</tr></thead><tbody>"
        totals: Counter[tuple[str, Status]] = Counter()
        for student in results.sheets:
            marks = [(name, results.mark(student, name).status) for name in names]
            totals.update(marks)
            cells = "".join(f'<td class="{s}" title="{s}">{_SIGNS[s]}</td>' for _, s in marks)
            yield f'<tr><th scope="row">{escape(student)}</th>{cells}</tr>'
        yield "</tbody><tfoot>"
        for status in _SIGNS:
            cells = "".join(f"<td>{totals[name, status]}</td>" for name in names)
            yield f'<tr><th scope="row">{status}</th>{cells}</tr>'
        yield "</tfoot></table></div>"


def _mistakes(results: Results) -> Iterator[str]:
    groups = defaultdict(list)
    for name in results.exercises:
        for student in results.sheets:
            if (mark := results.mark(student, name)).status == "failed":
                groups[name, mark.cause].append((student, mark.detail))
    yield "<h2>The commonest mistakes</h2>"
    if not groups:
        yield "<p>No answer failed.</p>"
    # Those with no name need not be one mistake, so they come last.
    for name, cause in sorted(groups, key=lambda key: (not key[1], -len(groups[key]))):
        who = groups[name, cause]
        said = cause or "Wrong answers with no named cause. They may be different mistakes."
        yield f"<article><div><h3>{escape(name)}: {counted(len(who), 'student')}</h3>"
        yield f"<p>{escape(said)}</p><p>{escape(', '.join(student for student, _ in who))}</p>"
        yield "<details><summary>What the check says to each</summary>"
        yield from (f"<b>{escape(one)}</b><pre>{escape(detail)}</pre>" for one, detail in who)
        yield "</details></div>"
        drawing = results.drawings.get((name, cause))
        # It was drawn in a student's process, so only our painter's own tags are let through.
        if drawing and "<" not in _SVG_TAG.sub("", drawing.svg):
            yield f"<figure>{drawing.svg}<figcaption>{escape(drawing.key)}</figcaption></figure>"
        yield "</article>"


def _troubles(results: Results) -> Iterator[str]:
    yield "<h2>Troubles</h2>"
    if not (troubles := results.troubles):
        yield "<p>None. Cells that no answer depends on were not run.</p>"
        return
    yield '<div class="wide"><table>'
    yield "<thead><tr><th>student</th><th>file</th><th>what happened</th></tr></thead>"
    for trouble in troubles:
        yield f"<tr>{''.join(f'<td>{escape(text)}</td>' for text in trouble)}</tr>"
    yield "</table></div><p>Cells are counted from the top, text cells included.</p>"
