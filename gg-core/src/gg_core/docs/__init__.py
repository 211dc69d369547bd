"""The entries of an arm's catalogue that one agent may read, and the page of each."""

from gg_core.docs.agent_docs import AgentDocs as AgentDocs
from gg_core.docs.agent_docs import VisibleEntries as VisibleEntries
from gg_core.docs.entries import CatalogueIndex as CatalogueIndex
from gg_core.docs.entries import Entry as Entry
from gg_core.docs.entries import Kind as Kind
from gg_core.docs.entries import dotted as dotted
from gg_core.docs.entries import words_of as words_of
from gg_core.docs.pages import entry_line as entry_line
