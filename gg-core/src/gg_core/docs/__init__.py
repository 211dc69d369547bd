"""The entries of an arm's catalogue that one agent may read, and the page of each."""

from gg_core.docs.agent_docs import AgentDocs, VisibleEntries
from gg_core.docs.entries import CatalogueIndex, Entry, Kind, dotted, words_of
from gg_core.docs.pages import entry_line

__all__ = [
    "AgentDocs",
    "CatalogueIndex",
    "Entry",
    "Kind",
    "VisibleEntries",
    "dotted",
    "entry_line",
    "words_of",
]
