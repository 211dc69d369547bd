"""The text of a search view."""

from __future__ import annotations

import json

from gg_core.docs import entry_line
from gg_core.plugins.docs.searching import KINDS, Page


def results_page(page: Page) -> str:
    query = page.query
    asked = [
        query.text.strip() and json.dumps(query.text[:200], ensure_ascii=False),
        query.modules and f"in {', '.join(query.modules)[:2000]}",
        query.type and f"using the type {query.type[:200]}",
        query.kind and f"{query.kind}s only",
    ]
    end = query.offset + len(page.entries)
    if page.entries:
        held = f"{query.offset + 1}-{end} of {page.total}"
    else:
        held = f"none past offset {query.offset}, of {page.total}" if page.total else "no hits"
    lines = [f"Searched {', '.join(str(part) for part in asked if part) or 'everything'}: {held}."]
    if page.loose:
        lines.append("Nothing has every word, so these have some of them.")
    if end < page.total:
        lines.append(f"The next page is at offset {end}.")
    for kind in KINDS:
        if hits := [entry_line(entry) for entry in page.entries if entry.kind == kind]:
            lines += ["", f"{kind.capitalize()}s:", *hits]
    return "\n".join(lines)
