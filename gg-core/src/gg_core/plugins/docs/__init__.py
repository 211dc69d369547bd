"""The `docs` module, which searches the documentation and closes its views."""

from __future__ import annotations

from attrs import frozen

from gg_core import ApiError, Band, Caller, Message, Toolbox, hookimpl
from gg_core.docs import Kind
from gg_core.plugins.docs.results import results_page
from gg_core.plugins.docs.searching import Query
from gg_core.plugins.docs.searching import search as search_docs

RESULTS_SELECTOR = "search results"
DEFAULT_PAGE_HITS = 20
MAX_PAGE_HITS = 100

toolbox = Toolbox("docs", "Search the documentation of every module.", builtin=True)


@frozen
class Hit:
    """An entry that a search found.

    Attributes:
        key: What `views.open_docs_view` takes.
        kind: What the entry is.
        module: The module that it belongs to.
        name: Its bare name.
        summary: Its one-line brief.
    """

    key: str
    kind: Kind
    module: str
    name: str
    summary: str


@frozen
class SearchPage:
    """One page of a search's hits.

    Attributes:
        total: The hits on all pages.
        offset: The hits before this page.
        hits: Best first.
    """

    total: int
    offset: int
    hits: list[Hit]


@hookimpl
def gg_register_operations() -> list[Toolbox]:
    return [toolbox]


@toolbox.operation()
def search(
    caller: Caller,
    query: str | None = None,
    modules: list[str] | None = None,
    type: str | None = None,
    kind: Kind | None = None,
    offset: int | None = None,
    limit: int | None = None,
) -> SearchPage:
    """Finds functions, types and modules, and shows you the hits on your next turn.

    Each search replaces the view of the last.

    Args:
        query: Words to find in names, signatures and descriptions.
        modules: Only these modules. With no query, lists them.
        type: Only this type, and the functions that take or return it.
        kind: Only entries of this kind.
        offset: The hits to skip.
        limit: The hits on a page: 20 by default, 100 at most.

    Raises:
        invalid-argument: There is neither a query nor a filter, or `limit` is zero.
    """
    if not ((query or "").strip() or modules or type or kind) and offset is limit is None:
        raise ApiError("invalid-argument", "give a `query`, or a filter such as `modules`")
    if limit is not None and limit < 1:
        raise ApiError("invalid-argument", f"`limit` must be at least 1, not {limit}")
    if offset is not None and offset < 0:
        raise ApiError("invalid-argument", f"`offset` must be at least 0, not {offset}")
    docs = caller.language.docs
    size = min(limit or DEFAULT_PAGE_HITS, MAX_PAGE_HITS)
    if caller.origin == "opening":
        size = len(docs.sdk.catalogue.entries)  # The listing is whole, however long.
    asked = Query(query or "", modules or (), type or None, kind, offset or 0, size)
    page = search_docs(docs, asked)
    selector = RESULTS_SELECTOR
    if caller.origin == "opening":
        listed = (docs.sdk.catalogue.by_key[f"gg.{id_}"] for id_ in asked.modules)
        selector = ", ".join(entry.module.path for entry in listed)
    caller.window.open(Message(f"Search: {selector}", results_page(page), Band.SEARCH, selector))
    hits = [Hit(e.key, e.kind, e.module.path, e.name, e.doc.brief) for e in page.entries]
    return SearchPage(page.total, asked.offset, hits)


@toolbox.operation("docview-close")
def close(caller: Caller, key: str) -> int:
    """Closes one documentation view.

    Args:
        key: Any name that opens the view.

    Returns:
        How many views closed, possibly none.

    Raises:
        invalid-argument: The key is empty.
    """
    if not key:
        raise ApiError("invalid-argument", "the key is empty")
    keys = {key, *(entry.key for entry in caller.language.docs.find(key))}
    return caller.window.close(lambda band, selector: band is Band.DOCS and selector in keys)


@toolbox.operation("docview-close")
def close_all(caller: Caller) -> int:
    """Closes every documentation view.

    Returns:
        How many views closed.
    """
    return caller.window.close(lambda band, _: band is Band.DOCS)
