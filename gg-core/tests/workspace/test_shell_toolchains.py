"""The user's toolchains work in the confined shell, and bring no secret with them."""

import functools
import http.server
import os
import shutil
import ssl
import subprocess
import sys
import threading
import tomllib
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from gg_core.host.confinement import proven_bubblewrap

SYSTEM_PATH = "/usr/bin:/bin"


@pytest.fixture
def home(tmp_path, monkeypatch):
    proven_bubblewrap()  # While the cache is still the user's own.
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setattr("pwd.getpwuid", lambda _: SimpleNamespace(pw_dir=str(tmp_path / "home")))
    for name in ("CARGO_HOME", "RUSTUP_HOME", "PYENV_ROOT", "PYTHONUSERBASE", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


def make(root, contents):
    for name, text in contents.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
        (root / name).chmod(0o755)


@pytest.fixture
def visible(shell, home, monkeypatch):
    """Makes files in the home folder, and gives those that the shell can read."""

    def visible(path, names):
        make(home, dict.fromkeys(names, "marked"))
        monkeypatch.setenv("PATH", f"{path.replace('~', str(home))}:{SYSTEM_PATH}")
        found = shell(f"cd {home} && grep -rl marked")["stdout"].split()
        return [name for name in names if name in found]

    return visible


@pytest.mark.parametrize(
    ("path", "shown", "hidden"),
    [
        ("~/bin", ["bin/tool"], ["lib/note", ".ssh/id", ".netrc"]),
        ("~/.local/bin", [".local/bin/tool", ".local/lib/a"], [".local/share/keyrings/login"]),
        (
            "~/.cargo/bin",
            [".cargo/bin/cargo", ".cargo/bin/rustup", ".cargo/registry/a", ".rustup/toolchains/a"],
            [".cargo/credentials.toml", ".cargo/credentials", ".cargo/config.toml"],
        ),
        (
            "~/.nvm/versions/node/v22/bin",
            [".nvm/versions/node/v22/bin/node", ".nvm/versions/node/v22/lib/node_modules/npm/a"],
            [".nvm/versions/node/v22/etc/npmrc", ".npmrc"],
        ),
        (
            "~/.pyenv/shims:~/.pyenv/bin",
            [
                ".pyenv/bin/pyenv",
                ".pyenv/shims/python",
                ".pyenv/versions/3/lib/a",
                ".pyenv/version",
            ],
            [".pyenv/versions/3/pip.conf", ".pypirc"],
        ),
        (
            "~/maven/bin",
            ["maven/bin/java", "maven/boot/plexus-classworlds.jar", ".m2/repository/a"],
            ["maven/conf/settings.xml", ".m2/settings.xml"],
        ),
        ("~:~/..:/::.:../home:~/missing", [], ["note", "bin/tool"]),
    ],
)
def test_parts_are_shown_and_credentials_are_not(visible, path, shown, hidden):
    assert visible(path, shown + hidden) == shown


def test_a_linked_program_brings_its_own_installation_only(visible, shell, home):
    tool = ".local/share/pipx/venvs/tool"
    (home / ".local/bin").mkdir(parents=True)
    (home / ".local/bin/tool").symlink_to(home / tool / "bin/tool")
    (home / ".local/bin/script").symlink_to("../../project/script")
    shown = [f"{tool}/bin/tool", f"{tool}/lib/a", "project/script"]
    assert visible("~/.local/bin", [*shown, f"{tool}/pip.conf", "project/.env"]) == shown
    assert "Read-only" in shell(f"touch {home}/.local/bin/new")["stderr"]


def test_git_keeps_the_users_line_endings_and_ignores_and_loses_the_rest(
    shell, home, workspace, monkeypatch
):
    settings = '[user]\nname = Ann \\"A\\" É\n[core]\nautocrlf\nexcludesFile = ~/ignored\n'
    settings += f"[http]\nextraHeader = private\n[include]\npath = {workspace}/planted\n"
    make(home, {".gitconfig": settings, "ignored": ".idea\n", "key": "private"})
    make(workspace, {".idea/a": "", "planted": "[core]\nexcludesFile = ~/key\n"})
    subprocess.run(["git", "init", "-q", workspace], check=True)
    asked = "git status -s; git config user.name; git config --bool core.autocrlf"
    assert shell(asked)["stdout"] == '?? planted\nAnn "A" É\ntrue\n'
    assert (
        "private" not in shell('cat "$GIT_CONFIG_SYSTEM" $(git config core.excludesFile)')["stdout"]
    )
    assert shell("git config --global user.name B && git config user.name")["stdout"] == "B\n"


def test_cargo_keeps_its_mirror_and_loses_its_tokens(visible, shell, home):
    settings = {
        "[source.crates-io]": "replace-with = 'mirror'",
        "[registries.mirror]": "index = 'sparse+https://mirror.invalid/'\ntoken = 'private'",
        "[registries.other]": "index = 'https://user:private@other.invalid/'",
        "[env]": "KEY = 'private'",
    }
    make(home, {"dotfiles/cargo": "\n".join(map("\n".join, settings.items())), ".cargo/env": ""})
    (home / ".cargo/config.toml").symlink_to("../dotfiles/cargo")
    visible("~/.cargo/bin", [".cargo/bin/cargo"])
    assert tomllib.loads(shell("cat $CARGO_HOME/config.toml")["stdout"]) == {
        "source": {"crates-io": {"replace-with": "mirror"}},
        "registries": {
            "mirror": {"index": "sparse+https://mirror.invalid/"},
            "other": {"index": "https://other.invalid/"},
        },
    }


def test_editable_installs_show_their_code_and_not_their_project(visible, home):
    packages = "env/lib/python3.11/site-packages"
    make(
        home,
        {
            f"{packages}/a.pth": f"{home}/a/src\n{home}/b\n{home}\nimport os\n",
            f"{packages}/__editable___c_finder.py": f"MAPPING = {{'c': '{home}/c/c'}}\n",
        },
    )
    shown = ["env/bin/python", "a/src/a.py", "b/b/__init__.py", "b/mod.py", "c/c.py"]
    assert visible("~/env/bin", [*shown, "a/.env", "b/.env", "c/.env", "note"]) == shown


def test_nothing_that_a_command_can_write_opens_anything(visible, workspace, home):
    make(
        workspace,
        {
            ".venv/pyvenv.cfg": f"home = {home}/project/bin\n",
            ".venv/lib/python3.11/site-packages/a.pth": f"{home}/project/src\n",
            ".venv/bin/activate": "",
        },
    )
    (workspace / ".venv/bin/python").symlink_to(home / "project/bin/tool")
    (workspace / "bin").symlink_to(home / "project/bin")
    names = ["project/bin/tool", "project/lib/a", "project/src/a.py"]
    assert visible(f"{workspace}/.venv/bin:{workspace}/bin", names) == []


def test_ggs_cache_is_hidden_even_on_path(visible, home, monkeypatch):
    monkeypatch.setenv("GG_CACHE_DIR", str(home / "tools/lib/gg"))
    names = ["tools/bin/tool", "tools/lib/a", "tools/lib/gg/entry/bin/tool"]
    assert visible("~/tools/bin:~/tools/lib/gg/entry/bin", names) == names[:2]


def test_a_virtual_environment_works_without_being_on_path(shell, workspace, monkeypatch):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", workspace / ".venv"], check=True)
    monkeypatch.setenv("PATH", SYSTEM_PATH)
    done = shell(".venv/bin/python -c 'import sys, zlib; print(sys.prefix, sys.version)'")
    assert done["stdout"] == f"{workspace / '.venv'} {sys.version}\n"


def test_ordinary_tools_find_what_they_need_in_etc(shell):
    done = shell("whoami && getent hosts localhost && awk 'BEGIN {}' && ! test -e /etc/shadow")
    assert (done["exit_code"], done["stderr"]) == (0, "")
    assert done["stdout"].startswith(Path("/proc/self").owner())


SETTINGS = {
    ".npmrc": "registry=https://me:private@npm.invalid/\n//npm.invalid/:_authToken=private\n",
    ".config/pip/pip.conf": "[global]\nindex-url = https://me:pri/vate@pip.invalid/\nkey = private",
    ".config/uv/uv.toml": '[[index]]\nurl = "https://private@uv.invalid/?key=private"',
    ".config/go/env": "GOPROXY=https://me:private@go.invalid,direct\nGOAUTH=private\n",
    ".m2/settings.xml": (
        '<settings xmlns="urn:a"><servers><server><password>private</password></server></servers>'
        "<mirrors><mirror><id>a</id><url>https://maven.invalid/</url></mirror></mirrors><proxies>"
        "<proxy><host>proxy.invalid</host><password>private</password></proxy></proxies></settings>"
    ),
    "bin/java": "",
}


@pytest.mark.parametrize("git", [False, True])
def test_package_managers_get_mirrors_and_proxies_but_no_login(shell, home, monkeypatch, git):
    make(home, SETTINGS)
    monkeypatch.setenv("PATH", f"{home}/bin:{SYSTEM_PATH}")
    monkeypatch.setenv("https_proxy", "me:private@variable.invalid:80")
    monkeypatch.setenv("MAVEN_OPTS", "-Dhttps.proxyHost=java.invalid -Dhttps.proxyPassword=private")
    seen = shell(f"env; grep -rh '' ~ {home}/.m2", network=True, git=git)["stdout"]
    assert "vate" not in seen
    for name in ("npm", "pip", "uv", "go", "maven"):
        assert f"https://{name}.invalid" in seen
    for kept in ("<host>proxy.invalid", "https_proxy=variable.invalid:80", "Host=java.invalid"):
        assert kept in seen


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
@pytest.mark.parametrize("named_by", ["variables", "file"])
def test_pip_installs_from_a_mirror_with_its_own_authority(
    shell, home, workspace, monkeypatch, named_by
):
    make(home, {"mirror/simple/sample/index.html": '<a href="sample-1-py3-none-any.whl">a</a>'})
    with zipfile.ZipFile(home / "mirror/simple/sample/sample-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr(
            "sample-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: sample\nVersion: 1"
        )
        wheel.writestr("sample-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mirror"
    request += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out ca.pem"
    subprocess.run(["openssl", *request.split()], cwd=home, check=True, capture_output=True)
    logins = []

    class Mirror(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            logins.append(self.headers["Authorization"])

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(home / "ca.pem", home / "key.pem")
    handler = functools.partial(Mirror, directory=home / "mirror")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        url = f"https://me:private@127.0.0.1:{server.server_port}/simple"
        for name in [*os.environ]:
            if name.startswith("PIP_") or name.upper().endswith(("_PROXY", "_CA_BUNDLE")):
                monkeypatch.delenv(name)
        if named_by == "file":
            make(home, {".pip/pip.conf": f"[global]\nindex-url = {url}\ncert = {home}/ca.pem"})
        else:
            monkeypatch.setenv("PIP_INDEX_URL", url)
            monkeypatch.setenv("PIP_CERT", str(home / "ca.pem"))
        monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{SYSTEM_PATH}")
        pip = "python -m pip download --disable-pip-version-check sample"
        done = shell(f"{pip} && ! cat {home}/key.pem", network=True)
        server.shutdown()
    assert done["exit_code"] == 0, done
    assert (workspace / "sample-1-py3-none-any.whl").exists()
    assert set(logins) == {None}


@pytest.mark.parametrize("overlays", [True, False])
def test_a_package_cache_is_read_and_never_written(visible, shell, home, monkeypatch, overlays):
    if not overlays:
        monkeypatch.setattr("gg_core.plugins.shell.containers.make_namespaces", lambda _: None)
    names = [".cargo/bin/cargo", ".cargo/registry/a"]
    assert visible("~/.cargo/bin", names) == names
    assert (shell("echo new > $CARGO_HOME/registry/a")["exit_code"] == 0) == overlays
    assert shell("echo new > $CARGO_HOME/registry/b", network=True)["exit_code"] == 0
    assert [path.read_text() for path in (home / ".cargo/registry").iterdir()] == ["marked"]
