"""The `tasks` module: a list with blockers, which stays in the window."""

from __future__ import annotations

from collections.abc import Mapping

from attrs import evolve, frozen

from gg_core import (
    ApiError,
    Band,
    Caller,
    Message,
    MessageHeading,
    Section,
    State,
    Toolbox,
    check_size,
    hookimpl,
)

MAX_OPEN_TASKS = 200
MAX_TITLE_BYTES = 500
DONE_SHOWN = 10

toolbox = Toolbox("tasks", "Keep a task list in your window.", builtin=True)


@frozen
class Task:
    title: str
    blocked_by: list[int]
    done: bool = False


_TASKS = Section("tasks", Task)


@hookimpl
def gg_register_operations() -> list[Toolbox]:
    return [toolbox]


@hookimpl
def gg_prompt_sections(caller: Caller) -> list[MessageHeading]:
    return [MessageHeading("Tasks")] if caller.agent.holds_module("tasks") else []


@toolbox.operation("tasks")
def add_task(caller: Caller, title: str, blocked_by: list[int] | None = None) -> int:
    """Adds a task to your list.

    Args:
        title: What must be done, in at most 500 bytes.
        blocked_by: The tasks that must be completed first.

    Returns:
        The task's id.

    Raises:
        not-found: A blocker does not exist.
        limit-exceeded: 200 tasks are open.
    """
    tasks = _tasks(caller.state)
    if sum(not task.done for task in tasks.values()) >= MAX_OPEN_TASKS:
        raise ApiError("limit-exceeded", f"at most {MAX_OPEN_TASKS} tasks may be open")
    task = _checked(tasks, None, Task(title, blocked_by or []))
    id_ = caller.state.next_number(_TASKS)
    _save(caller, {id_: task})
    return id_


@toolbox.operation("tasks")
def update_task(
    caller: Caller, id: int, title: str | None = None, blocked_by: list[int] | None = None
) -> None:
    """Changes a task's title or its blockers.

    Args:
        id: The task.
        title: Its new title.
        blocked_by: Its new blockers, in place of the old ones.

    Raises:
        not-found: The task or a blocker does not exist.
        conflict: The task would wait on itself.
    """
    tasks = _tasks(caller.state)
    task = _existing(tasks, id)
    task = task if title is None else evolve(task, title=title)
    task = task if blocked_by is None else evolve(task, blocked_by=blocked_by)
    _save(caller, {id: _checked(tasks, id, task)})


@toolbox.operation("tasks")
def complete_task(caller: Caller, id: int) -> None:
    """Marks a task as done.

    Args:
        id: The task.

    Raises:
        not-found: The task does not exist.
        conflict: One of its blockers is still open.
    """
    tasks = _tasks(caller.state)
    task = _existing(tasks, id)
    if blockers := _open_blockers(tasks, task):
        raise ApiError("conflict", f"task {id} is blocked by {blockers}")
    _save(caller, {id: evolve(task, done=True)})


@toolbox.operation("tasks")
def remove_task(caller: Caller, id: int) -> None:
    """Removes a task, which then blocks nothing.

    Args:
        id: The task.

    Raises:
        not-found: The task does not exist.
    """
    tasks = _tasks(caller.state)
    _existing(tasks, id)
    freed = {
        other: evolve(task, blocked_by=[blocker for blocker in task.blocked_by if blocker != id])
        for other, task in tasks.items()
        if id in task.blocked_by
    }
    _save(caller, {**freed, id: None})


def _tasks(state: State) -> dict[int, Task]:
    return {int(id_): task for id_, task in state.items(_TASKS)}


def _existing(tasks: Mapping[int, Task], id_: int) -> Task:
    if id_ not in tasks:
        raise ApiError("not-found", f"there is no task {id_}")
    return tasks[id_]


def _checked(tasks: Mapping[int, Task], id_: int | None, task: Task) -> Task:
    if not task.title.strip():
        raise ApiError("invalid-argument", "the title is empty")
    check_size("the title", task.title, MAX_TITLE_BYTES)
    waiting, seen = list(task.blocked_by), set()
    while waiting:
        if (blocker := waiting.pop()) == id_:
            raise ApiError("conflict", f"task {id_} would wait on itself")
        if blocker not in seen:
            seen.add(blocker)
            waiting += _existing(tasks, blocker).blocked_by
    return evolve(task, title=" ".join(task.title.split()), blocked_by=sorted({*task.blocked_by}))


def _open_blockers(tasks: Mapping[int, Task], task: Task) -> str:
    return ", ".join(str(blocker) for blocker in task.blocked_by if not tasks[blocker].done)


def _save(caller: Caller, changes: Mapping[int, Task | None]) -> None:
    for id_, changed in changes.items():
        caller.state.put(_TASKS[id_], changed)
    tasks = _tasks(caller.state)
    hidden = set([id_ for id_, task in tasks.items() if task.done][:-DONE_SHOWN])
    lines = [f"({len(hidden)} earlier tasks are done.)"] if hidden else []
    for id_, task in tasks.items():
        if id_ not in hidden:
            blockers = _open_blockers(tasks, task)
            suffix = f" (blocked by {blockers})" if blockers else ""
            lines.append(f"[{'x' if task.done else ' '}] {id_}. {task.title}{suffix}")
    view = Message("Tasks", "\n".join(lines) or "The list is empty.", Band.TASKS, "tasks")
    caller.window.open(view, only_if_changed=True)
