"""The Jinja templates in this folder. Every value put into one is escaped, unless it is Markup."""

import jinja2
import mistune
from markupsafe import Markup

from ...core.messages import counted


class _PrintRenderer(mistune.HTMLRenderer):
    """Leaves out headings, as the page has its own, and the addresses of links."""

    def heading(self, text: str, level: int, **attributes: object) -> str:
        return ""

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return text


def _markdown(text: str) -> Markup:
    to_html = mistune.create_markdown(renderer=_PrintRenderer(escape=True), plugins=["table"])
    return Markup(to_html(text))


_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__, ""),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_ENVIRONMENT.filters.update(counted=counted, markdown=_markdown)


def render(template: str, /, **values: object) -> bytes:
    """Return the page in UTF-8."""
    return _ENVIRONMENT.get_template(template).render(values).encode(errors="replace")
