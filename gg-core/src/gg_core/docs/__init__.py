"""Search and pages over a catalogue, limited to what one agent holds."""

from gg_core.docs.agent_docs import AgentDocs
from gg_core.docs.entries import CatalogueIndex, Kind
from gg_core.docs.pages import results_page
from gg_core.docs.searching import Query, search

__all__ = ["AgentDocs", "CatalogueIndex", "Kind", "Query", "results_page", "search"]
