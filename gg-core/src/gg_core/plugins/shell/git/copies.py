"""A private copy of a repository's folder, which a command that may commit sees in its place.

The copy reads the real objects through git's alternates, and cannot change them. Before and after
each command, what changed outside is copied in. Of what the command changed, only objects, refs,
logs and the index are copied out, so no hook, setting or pointer can reach the real repository.
"""

from __future__ import annotations

import os
import re
import shutil
import stat
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from gg_core.host import Mounts
from gg_core.plugins.shell.git import files
from gg_core.plugins.shell.git.objects import import_objects
from gg_core.plugins.shell.git.running import Git
from gg_core.plugins.shell.git.sanitizing import harmless

KEPT = "refs/gg/kept/"

_Stamps: TypeAlias = dict[str, tuple[int, int, int]]

_COPIED_FOLDERS = re.compile(
    r"(worktrees/[^/]+/)?(refs|logs|reftable|info|rebase-\w+|sequencer|git-crypt)(/.*)?"
    r"|worktrees(/[^/]+)?"
)
_ID = rb"[0-9a-f]{40}(?:[0-9a-f]{24})?"
_REF = rb"(?:%b|ref: refs/\S+)\n?" % _ID
_LOG = rb"(?:%b %b [^\n]*\n)*" % (_ID, _ID)
_ANY = rb"(?s).*"
# What may be copied out: for each pattern of names, a pattern for the file's first MiB.
_SHARED = {
    r"refs/.+": _REF,
    r"logs/refs/.+": _LOG,
    r"packed-refs": rb"(?:# pack-refs[^\n]*\n|\^%b\n|%b refs/\S+\n)*" % (_ID, _ID),
    r"reftable/(tables\.list|[\w-]+\.(ref|log))|info/exclude": _ANY,
}
_PER_WORKTREE = {
    r"HEAD": _REF,
    r"logs/HEAD": _LOG,
    r"index|sharedindex\.[0-9a-f]+": rb"(?s)DIRC.*",
    r"[A-Z_]+_HEAD|AUTO_MERGE|(MERGE|SQUASH)_(MSG|MODE|AUTOSTASH)|info/sparse-checkout": _ANY,
    r"reftable/(tables\.list|[\w-]+\.(ref|log))": _ANY,
}
_REFS = re.compile(r"(worktrees/[^/]+/)?(HEAD|refs/.+|packed-refs|reftable/tables\.list)")
# These hold commands, so they may be removed from the real repository but never put there.
_SEQUENCE = re.compile(r"(worktrees/[^/]+/)?(rebase-\w+|sequencer)/.+")
_MAX_LOCK_WAIT_SECS = 2


class Copy:
    def __init__(self, real: Path, folder: Path, git: Git, writable: tuple[Path, ...]) -> None:
        self.real, self._git, self._writable = real, git, writable
        self._folder, self._empty = folder / "copy", folder / "empty"
        self._empty.mkdir(parents=True)
        self._original = f"/run/gg-git/{folder.name}"
        self._theirs: _Stamps = {}
        self._ours: _Stamps = {}
        self._config = b""
        self._packs: set[str] = set()
        self._tips: set[str] = set()
        """The commits at which the user's refs have stood."""
        self._tips_outdated = True
        self._lay_out()

    def mounts(self) -> Mounts:
        mounts: Mounts = {
            str(self.real): ("--bind", str(self._folder)),
            self._original: ("--ro-bind", str(self.real)),
        }
        for name in ("hooks", "modules"):
            if not (self._folder / name).is_symlink():
                source = self.real / name if files.is_folder(self.real / name) else self._empty
                mounts[str(self.real / name)] = "--ro-bind", str(source)
        return mounts

    def exchange(self, worktrees: Collection[str]) -> Iterator[str]:
        """Brings the copy and the real repository up to date with each other, and yields notes.

        `worktrees` has the folder, relative to the repository's, of each one in the workspace.
        """
        theirs, ours = _stamps(self.real), _stamps(self._folder)
        outside, inside = _differing(theirs, self._theirs), _differing(ours, self._ours)
        self._tips_outdated |= any(map(_REFS.fullmatch, outside))
        leaving = {name for name in inside if _may_copy_out(name, worktrees, name in ours)}
        if inside:
            import_objects(self._folder, self.real, self._git, self._packs)
            if cause := self._refusal(leaving, outside, worktrees):
                yield f"{cause}, so the command's changes to it were dropped"
                self._lay_out()
                outside, leaving = outside | inside, set()
            elif "config" in inside - outside:
                yield from self._copy_out_config()
                theirs["config"] = _stamp(files.status_of(self.real / "config"))
        if leaving:
            yield from self._copy_out(leaving, ours, theirs)
        for name in sorted(outside - leaving, key=lambda name: name in theirs):
            _transfer(self.real, self._folder, name, ours, present=name in theirs, force=True)
        if "config" in outside:
            self._config = files.read_small(self._folder / "config")
        self._theirs, self._ours = theirs, ours
        if any(_SEQUENCE.fullmatch(name) for name in inside & ours.keys() - theirs.keys()):
            yield "a rebase or a like operation is under way, which only this run can finish"

    def _lay_out(self) -> None:
        for name in ("objects/pack", "refs/heads", "refs/tags"):
            with files.folder_at(self._folder / name, create=True):
                pass
        with files.replacing(self._folder / "objects/info/alternates") as file:
            file.write(f"{self._original}/objects\n".encode())
        if (hooks := self.real / "hooks").is_symlink():
            with suppress(FileExistsError):
                (self._folder / "hooks").symlink_to(os.readlink(hooks))

    def _refusal(self, leaving: set[str], outside: set[str], worktrees: Collection[str]) -> str:
        needed = ["objects/info/alternates", "config", *(f"{each}HEAD" for each in worktrees)]
        whole = all(files.read_small(self._folder / name) for name in needed)
        whole &= files.is_folder(self._folder / "refs/heads")
        if not whole or not all(self._well_formed(name, worktrees) for name in leaving):
            return "the repository was damaged"
        both = leaving & outside
        moved = any(re.search(r"(^|/)HEAD$|^refs/heads/", name) for name in outside)
        if any(map(_REFS.fullmatch, both)) or (moved and any(n.endswith("index") for n in both)):
            return "someone else changed the repository meanwhile"
        return ""

    def _well_formed(self, name: str, worktrees: Collection[str]) -> bool:
        if not os.path.lexists(self._folder / name):
            return True
        text = files.read_small(self._folder / name)
        if len(text) == 1 << 20:
            text = text[: text.rfind(b"\n") + 1] or text
        return bool(re.fullmatch(_content_pattern(name, worktrees) or _ANY, text))

    def _copy_out(self, names: set[str], ours: _Stamps, theirs: _Stamps) -> Iterator[str]:
        moves_refs = any(map(_REFS.fullmatch, names))
        if moves_refs and self._tips_outdated:
            self._tips |= self._current_tips()
            self._tips_outdated = False

        def order(name: str) -> tuple[bool, bool, bool]:
            """Sorts packed refs first, and removals next, so that `a` makes way for `a/b`."""
            return name != "packed-refs", name in ours, name.endswith("tables.list")

        try:
            for name in sorted(names, key=order):
                _transfer(self._folder, self.real, name, theirs, present=name in ours)
                # If a later file fails, this one must not look like a change by someone else.
                for known, now in ((self._theirs, theirs), (self._ours, ours)):
                    known.pop(name, None)
                    known.update({name: now[name]} if name in now else {})
        finally:
            kept = self._keep_lost_tips() if moves_refs else 0
        if kept:
            yield f"history from before the run lost its last ref, and is kept under {KEPT}"

    def _current_tips(self) -> set[str]:
        listing = ["rev-list", "--no-walk", "--ignore-missing", "--exclude=refs/remotes/*", "--all"]
        return set(self._git.run(self.real, listing).split()) | self._stashes()

    def _stashes(self) -> set[str]:
        log = files.read_small(self.real / "logs/refs/stash")
        return {each.decode() for each in re.findall(rb"(?m)^\w+ (%b) " % _ID, log)}

    def _keep_lost_tips(self) -> int:
        """Gives a ref to each of the user's tips that none reaches, so that git never prunes it."""
        asked = "".join(f"{each}\n" for each in (*self._tips, *(f"^{s}" for s in self._stashes())))
        listing = ["rev-list", "--ignore-missing", "--stdin", "--not", "--all"]
        if lost := self._tips.intersection(self._git.run(self.real, listing, asked).split()):
            updates = "".join(f"update {KEPT}{each[:12]} {each}\n" for each in lost)
            self._git.run(self.real, ["update-ref", "--stdin"], updates)
        return len(lost)

    def _copy_out_config(self) -> Iterator[str]:
        """Copies out branches' upstreams and new remotes. All else stays in the copy."""
        earlier, self._config = self._config, files.read_small(self._folder / "config")
        old, new = (self._git.parse_config(text) or () for text in (earlier, self._config))
        real = self._git.parse_config(files.read_small(self.real / "config")) or ()
        refused = (each for each in new if not harmless(*each, new, self._writable))
        fixed = {key.rpartition(".")[0] for key, _ in (*real, *refused)}
        private = []
        for key in sorted({key for key, _ in set(old) ^ set(new)}):
            values = [value for name, value in new if name == key]
            new_remote = key.startswith("remote.") and key.rpartition(".")[0] not in fixed
            safe = all(harmless(key, value, new, self._writable) for value in values)
            if not (safe and (new_remote or key.startswith("branch."))):
                private.append(key)
                continue
            with suppress(OSError):
                self._git.run(self.real, ["config", "--local", "--unset-all", key])
            for value in values:
                self._git.run(self.real, ["config", "--local", "--add", "--", key, value])
        if private := [key for key in private if key != "lfs.repositoryformatversion"]:
            yield f"the change to {', '.join(private[:5])} holds only in this run's shell"


def _content_pattern(name: str, worktrees: Collection[str]) -> bytes | None:
    """Returns the pattern for a file's contents, if it is one that may be copied out."""
    own = [(name.removeprefix(each), _PER_WORKTREE) for each in worktrees if name.startswith(each)]
    for rest, forms in ((name, _SHARED), *own):
        for names, form in forms.items():
            if re.fullmatch(names, rest):
                return form
    return None


def _may_copy_out(name: str, worktrees: Collection[str], present: bool) -> bool:
    if _SEQUENCE.fullmatch(name):
        return not present and re.split(r"rebase-|sequencer/", name)[0] in worktrees
    return _content_pattern(name, worktrees) is not None


def _stamp(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_ino, status.st_size, status.st_mtime_ns


def _stamps(folder: Path) -> _Stamps:
    return {
        name: _stamp(status)
        for name, status in files.walk(folder, _COPIED_FOLDERS.fullmatch)
        if stat.S_ISREG(status.st_mode) and not name.endswith(".lock")
    }


def _differing(now: _Stamps, before: _Stamps) -> set[str]:
    return {name for name, _ in now.items() ^ before.items()}


def _transfer(
    source: Path, target: Path, name: str, stamps: _Stamps, *, present: bool, force: bool = False
) -> None:
    """Copies or removes one file, and updates `stamps`, which are the target's."""
    if not present:
        files.remove(target / name, target, kept_depth=2 if re.match("refs|logs", name) else 0)
        stamps.pop(name, None)
        return
    deadline = time.monotonic() + _MAX_LOCK_WAIT_SECS
    while True:
        try:
            with files.opened(source / name) as old, files.replacing(target / name) as new:
                shutil.copyfileobj(old, new)
                new.flush()
                # Git compares the index's time with those of the files in it.
                status = os.fstat(old.fileno())
                os.utime(new.fileno(), ns=(status.st_atime_ns, status.st_mtime_ns))
                stamp = _stamp(os.fstat(new.fileno()))
            stamps[name] = stamp
            return
        except FileNotFoundError:
            return
        except FileExistsError:
            if time.monotonic() < deadline:
                time.sleep(0.02)
            elif force:
                # A git that was killed left its lock in the copy.
                files.remove(target / f"{name}.lock", target, kept_depth=len(name))
                force = False
            else:
                raise
