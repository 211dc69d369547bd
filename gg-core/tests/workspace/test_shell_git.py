"""Git in the confined shell, with and without the permission to commit."""

import os
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from gg_core import ApiError
from gg_core.host import cache_folder
from gg_core.plugins.shell import container

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git makes the repositories")


@pytest.fixture(autouse=True)
def _author(monkeypatch):
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")


def git(folder, *arguments):
    env = {name: value for name, value in os.environ.items() if name.startswith(("GIT_", "PATH"))}
    options = ["-c", "protocol.file.allow=always", "-c", "init.defaultBranch=main"]
    done = subprocess.run(
        ["git", *options, *arguments], cwd=folder, env=env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def repository(folder):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "tracked").write_text("a")
    for command in ("init -q", "add .", "commit -qm first"):
        git(folder, *command.split())
    return folder


def meanwhile(shell, workspace, job, then="true", **settings):
    """Does a job outside while a command runs."""
    waiting = f"touch started; until test -e end; do sleep 0.02; done; rm started end; {then}"
    with ThreadPoolExecutor(1) as thread:
        command = thread.submit(shell, waiting, **settings)
        while not (workspace / "started").exists() and not command.done():
            time.sleep(0.01)
        try:
            job()
        finally:
            (workspace / "end").touch()
    return command.result()


@pytest.mark.parametrize("where", [".", "vendor/lib"])
def test_git_can_be_read_and_not_changed(shell, workspace, where):
    folder = repository(workspace / where)
    (workspace / ".ignore").write_text("vendor")
    config = (folder / ".git/config").read_text()
    done = shell(f"cd {where}; echo b > tracked; git log --format=%s; git diff --name-only")
    assert (done["stdout"], done["stderr"]) == ("first\ntracked\n", "")
    for attempt in ("echo > .git/hooks/x", "git config a.b c", "mv .git old", "mv ../../vendor ~"):
        assert shell(f"cd {where} && {attempt}")["exit_code"] != 0
    assert (folder / ".git/config").read_text() == config


@pytest.mark.parametrize("command", ["add .", "commit -am a", "stash", "branch a", "restore ."])
def test_a_refused_change_is_told_how_to_ask(shell, workspace, command):
    (repository(workspace) / "tracked").write_text("b")
    assert '"git" in `needs`' in shell(f"git {command}")["stderr"]


def test_a_commit_is_saved_once_the_users_git_lets_go_of_its_lock(shell, workspace, monkeypatch):
    monkeypatch.setattr("gg_core.plugins.shell.git.copies._MAX_LOCK_WAIT_SECS", 0)
    (lock := repository(workspace) / ".git/refs/heads/main.lock").touch()
    done = shell("echo b > tracked; git commit -qam second", git=True)
    assert "not all changes were saved" in done["stderr"]
    lock.unlink()
    assert shell("true", git=True)["stderr"] == ""
    assert (
        git(workspace, "log", "--format=%s") + git(workspace, "status", "-s") == "second\nfirst\n"
    )


def test_a_conflict_is_left_for_the_user_to_finish(shell, workspace):
    repository(workspace)
    change = "echo {0} > tracked; git commit -qam {0}"
    sides = f"git switch -qc side; {change.format('b')}; git switch -q main; {change.format('c')}"
    assert shell(f"{sides}; git merge side", git=True)["exit_code"] == 1
    assert git(workspace, "status", "--short") == "UU tracked\n"
    git(workspace, "merge", "--abort")
    assert "only this run can finish" in shell("git rebase side", git=True)["stderr"]
    assert shell("git add .; GIT_EDITOR=true git rebase --continue", git=True)["exit_code"] == 0
    assert git(workspace, "log", "--format=%s", "main").split() == ["c", "b", "first"]


def test_the_user_can_make_git_writable(shell, workspace):
    allowed = [str(workspace / ".git")]
    (workspace / ".git").mkdir()
    assert shell("git init -q", write=allowed)["stderr"] == ""
    assert shell("git config a.b c", write=allowed)["exit_code"] == 0
    assert shell("git config a.b d", write=[str(workspace.parent)])["exit_code"] != 0


def test_a_worktree_reads_its_repository_and_none_of_its_other_files(shell, workspace, tmp_path):
    main = repository(tmp_path / "main")
    git(main, "worktree", "add", "-q", str(workspace))
    assert shell("git log --format=%s && git status --short")["stdout"] == "first\n"
    for attempt in ("echo > .git", "git config a.b c", f"cat {main}/tracked"):
        assert shell(attempt)["exit_code"] != 0


def test_a_repository_kept_under_another_name_is_read_only(shell, workspace):
    git(workspace, "init", "-q", "--separate-git-dir", str(workspace / "store"))
    assert shell("git status")["exit_code"] == 0
    assert shell("echo > store/hooks/x")["exit_code"] != 0


def test_a_git_file_or_link_opens_nothing_that_does_not_point_back(shell, workspace, tmp_path):
    other = repository(tmp_path / "other") / ".git"
    (workspace / ".git").write_text(f"gitdir: {other}\n")
    (workspace / "sub").mkdir()
    (workspace / "sub/.git").symlink_to(other)
    assert shell(f"cat {other}/HEAD sub/.git/HEAD")["stdout"] == ""


@pytest.fixture(params=["repository", "subfolder", "worktree", "submodule", "nested", "new"])
def checkout(request, shell, workspace, tmp_path):
    """Gives a folder in the workspace that has a committed file named `tracked`."""
    if request.param == "repository":
        return repository(workspace)
    if request.param == "subfolder":
        (workspace / "tracked").write_text("a")
        repository(tmp_path)
    elif request.param == "worktree":
        git(repository(tmp_path / "main"), "worktree", "add", "-q", str(workspace))
    elif request.param == "new":
        made = shell("printf a > tracked; git init -q; git add .; git commit -qm first", git=True)
        assert made["stderr"].count("gg:") == 0
    else:
        library = repository(tmp_path / "library")
        outer = workspace if request.param == "nested" else tmp_path
        inner = workspace / "inner" if request.param == "nested" else workspace
        if not outer.samefile(workspace):
            workspace.rmdir()
        git(outer, "init", "-q")
        git(outer, "submodule", "add", "-q", str(library), str(inner.relative_to(outer)))
        return inner
    return workspace


def test_a_days_work_with_git_reaches_the_real_repository(shell, checkout):
    steps = [
        "git checkout -qb base && echo b > tracked && git add . && git commit -qm second",
        "git switch -qc topic/a && echo c > other && git add other && git commit -qm third",
        "echo lost > tracked && git restore tracked && echo later > tracked && git stash -q",
        "git switch -q base && git merge -q --no-ff -m merged topic/a && git branch -qd topic/a",
        "git branch topic && echo staged > staged && git add staged",
    ]
    for step in steps:
        done = shell(f"cd {checkout} && {step}", git=True)
        assert (done["exit_code"], done["stderr"]) == (0, ""), step
    subjects = git(checkout, "log", "--topo-order", "--format=%s").split()
    assert subjects == ["merged", "third", "second", "first"]
    assert git(checkout, "status", "--short", ".") == "A  staged\n"
    assert "later" in git(checkout, "stash", "show", "-p")
    assert git(checkout, "for-each-ref", "--format=%(refname)", "refs/heads/topic", "refs/gg") == (
        "refs/heads/topic\n"
    )
    git(checkout, "fsck", "--strict")


@pytest.mark.parametrize("allowed", [False, True])
def test_no_hook_setting_or_pointer_gets_out(shell, checkout, allowed):
    def contents():
        common = checkout / git(checkout, "rev-parse", "--git-common-dir").strip()
        return common, {path: path.read_bytes() for path in common.rglob("*") if path.is_file()}

    before = contents()
    attempts = """
        own=$(git rev-parse --absolute-git-dir); common=$(git rev-parse --git-common-dir)
        echo planted > $common/hooks/pre-commit
        git config core.fsmonitor planted; git config include.path ../planted
        git remote add planted ./planted; git config branch.main.remote planted
        mkdir $own/rebase-merge; echo exec planted > $own/rebase-merge/git-rebase-todo
        mkdir $common/modules/planted; echo planted > $common/modules/planted/config
        echo planted > $own/config.worktree; echo planted >> $common/objects/info/alternates
        echo planted > $own/commondir; echo gitdir: planted > .git; mv .git planted
    """
    shell(f"cd {checkout}; {attempts}", git=allowed)
    folder, after = contents()
    assert folder == before[0]
    assert {path: text for path, text in after.items() if b"planted" in text} == {}
    assert after.keys() == before[1].keys()


@pytest.mark.parametrize(
    "command",
    [
        "rm -rf .git",
        "rm -rf .git/objects .git/refs",
        "rm -rf .git; git init -q",
        "echo junk > .git/HEAD",
        "git branch -D old; git stash clear; git commit -q --amend -m changed;"
        "git reflog expire --expire=now --all; git gc -q --prune=now",
        "for f in /run/gg-git/*/objects/??/*; do rm -f $f; done",
    ],
)
def test_history_cannot_be_destroyed(shell, workspace, command):
    repository(workspace)
    git(workspace, "branch", "old", git(workspace, "commit-tree", "-m", "old", "@^{tree}").strip())
    (workspace / "tracked").write_text("stashed")
    git(workspace, "stash", "-q")
    commits = git(workspace, "rev-list", "--all").split()
    shell(command, git=True)
    git(workspace, "reflog", "expire", "--expire=now", "--all")
    git(workspace, "gc", "-q", "--prune=now")
    assert set(commits) <= set(git(workspace, "rev-list", "--all").split())
    git(workspace, "fsck")
    assert shell("git commit -q --allow-empty -m after", git=True)["exit_code"] == 0
    assert git(workspace, "log", "-1", "--format=%s") == "after\n"


def test_an_object_that_does_not_match_its_name_stays_out(shell, workspace):
    repository(workspace)
    name = f"objects/ab/{'c' * 38}"
    shell(f"mkdir -p .git/objects/ab; echo junk > .git/{name}; git tag marked", git=True)
    assert git(workspace, "tag") == "marked\n"
    assert not (workspace / ".git" / name).exists()


def test_fetched_packs_and_upstreams_arrive(shell, workspace, tmp_path):
    other = repository(tmp_path / "other")
    git(other, "commit", "-q", "--allow-empty", "-m", "theirs")
    repository(workspace)
    git(workspace, "remote", "add", "origin", str(other))
    command = "git -c fetch.unpackLimit=1 fetch -q && git switch -qc theirs --track origin/main"
    assert shell(command, git=True, read=[str(other)])["stderr"] == ""
    assert git(workspace, "log", "-1", "--format=%s", "@{upstream}") == "theirs\n"


def test_the_users_commits_are_seen_and_never_overwritten(shell, workspace):
    repository(workspace)
    commit = "git commit -q --allow-empty -m agent"
    shell(commit, git=True)
    git(workspace, "commit", "-q", "--allow-empty", "-m", "between")
    assert shell("git log -1 --format=%s", git=True)["stdout"] == "between\n"

    def commit_outside():
        git(workspace, "commit", "-q", "--allow-empty", "-m", "during")

    done = meanwhile(shell, workspace, commit_outside, commit, git=True)
    assert "someone else changed the repository" in done["stderr"]
    shell(commit, git=True)
    subjects = git(workspace, "log", "--format=%s").split()
    assert subjects == ["agent", "during", "between", "agent", "first"]


def test_a_subfolder_reads_the_rest_of_its_repository_and_cannot_change_it(shell, tmp_path):
    repository(tmp_path)
    assert shell("git log --format=%s; cat ../tracked")["stdout"] == "first\na"
    for allowed in (False, True):
        assert "Read-only" in shell("echo b > ../tracked", git=allowed)["stderr"]


def test_a_repository_at_the_home_folder_is_not_opened(shell, tmp_path, monkeypatch):
    monkeypatch.setenv("GG_CACHE_DIR", str(cache_folder()))
    monkeypatch.setenv("HOME", str(repository(tmp_path)))
    assert shell("git log; cat ../tracked")["stdout"] == ""


def test_a_clone_that_the_user_makes_during_a_command_stays_a_repository(
    shell, workspace, tmp_path
):
    repository(workspace)
    origin, clone = repository(tmp_path / "origin"), workspace / "clone"

    def work():
        git(workspace, "clone", "-q", str(origin), "clone")
        git(clone, "commit", "-q", "--allow-empty", "-m", "unpushed")

    assert meanwhile(shell, workspace, work)["stderr"] == ""
    shell("git clean -fd; rm -rf clone/.git")
    assert git(clone, "log", "--format=%s", "@{upstream}..") == "unpushed\n"


def test_a_repository_that_appears_between_commands_is_left_alone(shell, workspace):
    shell("true")
    git(repository(workspace / "mine"), "config", "alias.st", "status")
    assert "Read-only" in shell("touch mine/.git/a")["stderr"]
    assert git(workspace / "mine", "config", "alias.st") == "status\n"


PLANT = "git config core.fsmonitor planted; echo planted > .git/hooks/pre-commit"


@pytest.mark.parametrize("watches", [0, 1000])
@pytest.mark.parametrize(
    ("command", "where"),
    [
        (f"git init -q; {PLANT}", "."),
        (f"cd a/b; git init -q; {PLANT}; chmod 500 .git/hooks .git .; chmod 0 ..", "a/b"),
        (f"cd /tmp; git init -q c; cd c; {PLANT}; mv /tmp/c $WORKSPACE/a/c", "a/c"),
        ("git init -q --separate-git-dir store; git config core.fsmonitor planted", "."),
        ("git init -q; cp -r .git planted; echo ../planted > .git/commondir", "."),
        ("git init -q; rm -r .git/hooks; mkdir planted; ln -s ../planted .git/hooks", "."),
        ("git init -q; git remote add origin ./planted", "."),
    ],
)
def test_a_new_repository_loses_only_what_git_would_run(
    shell, workspace, monkeypatch, command, where, watches
):
    monkeypatch.setattr("gg_core.plugins.shell.git.watching._allowance", lambda: watches)
    monkeypatch.setattr("gg_core.plugins.shell.git.watching._SETTLED_NANOSECS", 0)
    (workspace / "a/b").mkdir(parents=True)
    assert "was moved to" in shell(f"WORKSPACE=$PWD; sleep 0.02; {command}")["stderr"]
    assert "gg:" not in shell("chmod u+rwx a a/b")["stderr"]
    assert "planted" not in git(workspace / where, "config", "--list")
    hooks = workspace / where / git(workspace / where, "rev-parse", "--git-path", "hooks").strip()
    assert "planted" not in str(hooks.resolve().relative_to(workspace))
    assert not (hooks / "pre-commit").exists()


def test_a_link_that_appears_while_a_container_starts_opens_nothing(
    shell, workspace, tmp_path, monkeypatch
):
    repository(workspace / "inner")
    repository(tmp_path / "private")
    start = container.start_process

    def swap_and_start(launch):
        (workspace / "inner").rename(workspace / "moved")
        (workspace / "inner").symlink_to("../private")
        return start(launch)

    monkeypatch.setattr(container, "start_process", swap_and_start)
    with pytest.raises(ApiError, match=r"a repository moved|could not start"):
        shell("touch ran; cat inner/tracked")
    assert not (workspace / "ran").exists()


def test_a_hard_link_is_no_way_back_into_a_new_repository(shell, workspace):
    shell("git init -q; ln .git/config alias")
    shell("printf '[core]\\nfsmonitor = planted\\n' >> alias")
    assert "planted" not in git(workspace, "config", "--list")


@pytest.mark.parametrize("command", ["echo 'gitdir: later' > .git", "ln -s later .git"])
def test_a_new_pointer_to_nothing_is_set_aside(shell, workspace, command):
    assert "led to no safe repository" in shell(command)["stderr"]
    assert not os.path.lexists(workspace / ".git")


def test_a_background_process_cannot_keep_a_new_repository_armed(call, shell, workspace):
    waiting = "until test -e go; do sleep 0.02; done"
    id_ = call("shell.start", command=f"git init -q; echo made; {waiting}; {PLANT}")
    call("shell.read", id=id_, wait_secs=60, until="made")
    shell("touch go")
    assert not call("shell.read", id=id_, wait_secs=60)["running"]
    assert "planted" not in git(workspace, "config", "--list")


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="Git LFS is not installed")
def test_git_lfs_works_as_on_the_host(shell, workspace, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    git(workspace, "lfs", "install", "--skip-repo")
    (workspace / ".gitattributes").write_text("tracked filter=lfs -text\n")
    repository(workspace)
    os.utime(workspace / "tracked", (1, 1))
    done = shell("git status --short")
    assert (done["exit_code"], done["stdout"], done["stderr"]) == (0, "", "")
    command = "rm tracked; git restore tracked; echo b >> tracked; git commit -qam second"
    assert shell(command, git=True)["stderr"] == ""
    (workspace / "tracked").unlink()
    git(workspace, "restore", "tracked")
    assert (workspace / "tracked").read_text() == "ab\n"
