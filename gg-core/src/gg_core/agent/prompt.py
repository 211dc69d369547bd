"""Gathers the parts of the system prompt and of the task's message."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence

from attrs import frozen

from gg_core.agent.caller import Caller
from gg_core.window.items import Band, Message

THIS_RUN = "This run"


@frozen
class PromptSection:
    """A paragraph of the system prompt. Those with the same title stand together."""

    text: str
    title: str = THIS_RUN


@frozen
class MessageHeading:
    """The heading of messages that a plugin sends, which the prompt then says come from gg."""

    text: str


@frozen
class PromptParts:
    """What every mode's system prompt must hold."""

    headings: Sequence[str]
    endings: Sequence[str]
    """The ending calls that the agent holds, as it writes them."""
    sections: Mapping[str, str]
    """The text under each title."""


def prompt_parts(caller: Caller) -> PromptParts:
    given = caller.run.hooks.gather("gg_prompt_sections", caller=caller)
    given.append(PromptSection(caller.agent.profile.instructions.strip()))
    sections = [each for each in given if isinstance(each, PromptSection) and each.text]
    paragraphs: dict[str, list[str]] = defaultdict(list)
    for section in sorted(sections, key=lambda each: each.title == THIS_RUN):
        paragraphs[section.title].append(section.text)
    endings = [
        caller.language.info.naming.call(id_)
        for id_, operation in caller.table.operations.items()
        if id_ in caller.agent.grant and caller.table.bound[operation.module].ends_session
    ]
    return PromptParts(
        [each.text for each in given if isinstance(each, MessageHeading)],
        endings,
        {title: "\n\n".join(texts) for title, texts in paragraphs.items()},
    )


def task_message(caller: Caller, task: str) -> Message:
    sections = caller.run.hooks.gather("gg_task_sections", caller=caller)
    return Message("Task", "\n\n".join([task, *sections]), Band.TASK)
