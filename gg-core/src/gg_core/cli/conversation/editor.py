"""The line that the person types on, with a status area above it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, has_completions
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory
from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from gg_core.host.folders import state_folder

_MENTION_BEING_TYPED = re.compile(r"(?<!\S)@(\S*)$")
_COMMAND_BEING_TYPED = re.compile(r"/[a-z]*")


class Editor:
    """The prompt, which stays on the screen for the whole conversation. Output goes above it.

    Args:
        status: Gives the lines above the prompt, and the prompt itself.
        on_line: Called with each text that is entered.
        on_stop: Called for Esc or Ctrl-C. It says whether there was anything to stop.
        commands: The slash commands, each with its line of help.
    """

    def __init__(
        self,
        status: Callable[[], StyleAndTextTuples],
        on_line: Callable[[str], None],
        on_stop: Callable[[], bool],
        commands: Mapping[str, str],
    ) -> None:
        self.completer = _Completer(commands)
        self._on_line, self._on_stop = on_line, on_stop
        self._prompt: PromptSession[str] = PromptSession(
            status,
            multiline=True,
            prompt_continuation="  ",
            history=FileHistory(_history_file()),
            completer=self.completer,
            complete_while_typing=Condition(self._is_completing),
            reserve_space_for_menu=6,
            key_bindings=self._bindings(),
            erase_when_done=True,
            refresh_interval=0.5,
            input=create_input(always_prefer_tty=True),
        )
        self.application = self._prompt.app
        # Esc also starts Alt with a key, whose second half follows at once.
        self.application.ttimeoutlen = self.application.timeoutlen = 0.1
        self.application.min_redraw_interval = 0.03

    async def run(self) -> None:
        """Returns when the person presses Ctrl-D on an empty line, or the terminal is gone."""
        try:
            await self._prompt.prompt_async()
        except EOFError:
            return

    def _is_completing(self) -> bool:
        typed = self._prompt.default_buffer.document.text_before_cursor
        return bool(_MENTION_BEING_TYPED.search(typed) or _COMMAND_BEING_TYPED.fullmatch(typed))

    def _bindings(self) -> KeyBindings:
        keys = KeyBindings()

        @keys.add("enter")
        def _enter(event: KeyPressEvent) -> None:
            buffer = event.current_buffer
            if buffer.complete_state and buffer.complete_state.current_completion:
                buffer.complete_state = None
            elif text := buffer.text.strip():
                buffer.reset(append_to_history=True)
                self._on_line(text)

        @keys.add("escape", "enter")
        def _new_line(event: KeyPressEvent) -> None:
            event.current_buffer.insert_text("\n")

        @keys.add("escape", filter=~has_completions)
        def _escape(_event: KeyPressEvent) -> None:
            self._on_stop()

        @keys.add("escape", filter=has_completions)
        def _close_menu(event: KeyPressEvent) -> None:
            event.current_buffer.cancel_completion()

        @keys.add("c-c")
        @keys.add("<sigint>")
        def _interrupt(event: KeyPressEvent) -> None:
            if not self._on_stop():
                event.current_buffer.reset()

        return keys


class _Completer(Completer):
    def __init__(self, commands: Mapping[str, str]) -> None:
        self.workspace = Path()
        self._commands = commands
        self._paths = PathCompleter(get_paths=lambda: [str(self.workspace)], expanduser=True)

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterable[Completion]:
        typed = document.text_before_cursor
        if mention := _MENTION_BEING_TYPED.search(typed):
            return self._mentions(mention[1], complete_event)
        names = [name for name in self._commands if typed and name.startswith(typed)]
        return [Completion(name, -len(typed), display_meta=self._commands[name]) for name in names]

    def _mentions(self, typed: str, event: CompleteEvent) -> Iterator[Completion]:
        for found in self._paths.get_completions(Document(typed), event):
            path = typed + found.text + ("/" if found.display_text.endswith("/") else "")
            if path.isprintable():
                text = f'"{path}"' if " " in path else path
                yield Completion(text, -len(typed), display=found.display)


def _history_file() -> Path:
    state_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    (path := state_folder() / "history").touch(mode=0o600)
    return path
