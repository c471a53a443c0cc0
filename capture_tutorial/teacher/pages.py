"""Fill in Jinja templates. Every value put into one is escaped, unless it is Markup."""

import jinja2
import mistune
from markupsafe import Markup

from ..core.messages import counted


class _PrintRenderer(mistune.HTMLRenderer):
    """Leaves out headings, as the page has its own, and the addresses of links."""

    def heading(self, text: str, level: int, **attributes: object) -> str:
        return ""

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return text


def _markdown(text: str) -> Markup:
    to_html = mistune.create_markdown(renderer=_PrintRenderer(escape=True), plugins=["table"])
    return Markup(to_html(text))


class Templates:
    """Those in one package's folder `templates`."""

    def __init__(self, package: str) -> None:
        self._environment = jinja2.Environment(
            loader=jinja2.PackageLoader(package),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self._environment.filters.update(counted=counted, markdown=_markdown)

    def render(self, template: str, /, **values: object) -> bytes:
        """Return the page in UTF-8."""
        return self._environment.get_template(template).render(values).encode(errors="replace")
