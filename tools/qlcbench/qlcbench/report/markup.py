# SPDX-License-Identifier: GPL-2.0
"""HTML in which a plain string is always text."""

import html
from collections.abc import Iterable
from typing import Union

from ..units import printable


class Html:
    def __init__(self, source: str) -> None:
        self.source = source


Content = Union[str, Html, Iterable["Content"]]
VOID = ("img", "meta")


def source(content: Content) -> str:
    if isinstance(content, Html):
        return content.source
    if isinstance(content, str):
        return html.escape("\n".join(map(printable, content.split("\n"))))
    return "".join(map(source, content))


def tag(element: str, *content: Content, **attributes: str) -> Html:
    """Write `class_` for class, and `http_equiv` for http-equiv."""
    opening = element + "".join(f' {key.rstrip("_").replace("_", "-")}="{source(value)}"'
                                for key, value in attributes.items() if value)
    return Html(f"<{opening}>" + ("" if element in VOID else f"{source(content)}</{element}>"))


def table(head: Iterable[Html], rows: Iterable[Html]) -> Html:
    return tag("div", tag("table", tag("thead", tag("tr", head)), tag("tbody", rows)),
               class_="scroll")
