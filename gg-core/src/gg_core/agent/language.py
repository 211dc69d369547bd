"""An agent's arm, with the documentation and the code modules that this agent has."""

from __future__ import annotations

import functools

from attrs import evolve

from gg_core.agent.arms import Arms
from gg_core.agent.caller import AgentInfo
from gg_core.arm.messages import ArmInfo, CodeModule, Rejection
from gg_core.docs.agent_docs import AgentDocs
from gg_core.docs.entries import CatalogueIndex
from gg_core.schema.catalogue import split_brief


class AgentLanguage:
    def __init__(self, arms: Arms, agent: AgentInfo) -> None:
        self.runtime = arms.runtime(agent.profile.language)
        self._arms, self._grant = arms, agent.grant
        self._modules: dict[str, CodeModule] = {}

    @property
    def info(self) -> ArmInfo:
        return self.runtime.arm.info

    @property
    def toolchain(self) -> str | None:
        return self.runtime.toolchain

    @functools.cached_property
    def docs(self) -> AgentDocs:
        return AgentDocs(self._arms.index(self.runtime), self._grant)

    @property
    def modules(self) -> tuple[CodeModule, ...]:
        return tuple(self._modules.values())

    def build(self, name: str, source: str) -> Rejection | None:
        built = self.runtime.build_module(name, source)
        return built if isinstance(built, Rejection) else None

    def load(self, name: str, source: str, prose: str) -> CatalogueIndex | Rejection:
        built = self.runtime.build_module(name, source)
        if isinstance(built, Rejection):
            return built
        self._modules[name], doc = built
        brief, detail = split_brief("\n\n".join(filter(None, (doc.brief, doc.detail, prose))))
        doc = evolve(doc, id=name, brief=brief, detail=detail)
        index = CatalogueIndex([doc], self.info.naming, {}, self.docs.sdk.catalogue)
        self.docs.set_module(name, index)
        return index

    def unload(self, name: str) -> None:
        if self._modules.pop(name, None):
            self.docs.set_module(name, None)
