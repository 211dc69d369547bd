"""A native read, which appends a fresh view of its file and supersedes none."""

from __future__ import annotations

from attrs import evolve

from gg_core import MAX_TEXT_VIEW_BYTES, Band, Caller, Message, Window
from gg_core.arm import Json
from gg_core.host import cut_line
from gg_tools.offering import OPEN_FILE

# No character takes more than four bytes.
_MAX_LONE_LINE_CHARS = MAX_TEXT_VIEW_BYTES // 4


def show_read(caller: Caller, file: Json, occasion: str) -> str:
    """Opens the view of what `files.read_file` gave, and returns the call's result.

    Args:
        occasion: Differs for each of an agent's calls. As the view's region, it keeps every read of
            a file apart, while closing the file's path still closes them all.
    """
    if file["kind"] == "image" and OPEN_FILE in caller.agent.grant:
        view, result = _picture(caller, file["path"]), "The picture follows."
    elif not file["last_line"]:
        return str(file["note"] or "The file is empty.")
    else:
        view, result = _text(caller, file)
        # Plugins follow what the model is shown, as the one that sends a folder's AGENTS.md does.
        arguments = {"path": file["path"]}
        caller.run.hooks.call(
            "gg_after_call", caller=caller, operation=OPEN_FILE, arguments=arguments, result=None
        )
    caller.window.open(evolve(view, region=occasion))
    return result


def _picture(caller: Caller, path: str) -> Message:
    aside = evolve(caller, window=Window())
    aside.call(OPEN_FILE, path=path)
    aside.window.flush()
    (view,) = aside.window.live(Band.FILE)
    return view


def _text(caller: Caller, file: Json) -> tuple[Message, str]:
    body, first, last = file["contents"], file["first_line"], file["last_line"]
    if len(data := body.encode()) > MAX_TEXT_VIEW_BYTES:
        whole = data[: data.rfind(b"\n", 0, MAX_TEXT_VIEW_BYTES) + 1].decode()
        last = first + max(whole.count("\n") - 1, 0)
        body = whole or cut_line(caller.run.conceal(body.partition("\n")[0]), _MAX_LONE_LINE_CHARS)
    name = file["path"].replace("\r", "\\r").replace("\n", "\\n")
    lines = f"{first}-{last} of {file['total_lines']}"
    cut = last < file["last_line"]
    more = f"The rest did not fit; read on from offset {last + 1}." if cut else ""
    view = Message(f"File: {name}:{lines} lines", body, Band.FILE, file["path"])
    return view, " ".join(filter(None, (f"Lines {lines} follow.", more, file["note"])))
