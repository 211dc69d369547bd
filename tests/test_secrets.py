"""Secrets reach programs and commands, but no model and no record."""

import json
import shutil
import subprocess

import pytest

import gg_core
from gg_core.plugins.checkpoints import TurnDiff
from gg_core.plugins.secrets import Concealer, secrets_in
from gg_core.plugins.secrets.credentials import secrets_of

KEY = "k7Qz91mX4pLw02vB8nRt55yHc3JdUe6a"
BODY = ["MIIE" + "q7Zk" * 15, "b9Xw" * 16, "c4Yv" * 4]
PEM = "\n".join(["-----BEGIN PRIVATE KEY-----", *BODY, "-----END PRIVATE KEY-----\n"])
DOTENV = f"PORT=3000\nDB_PASSWORD=postgres\nexport STRIPE_KEY='{KEY}' # live\n"


def shows(command):
    return f"import gg\ngg.views.open_text('out', gg.shell.run({command!r}).stdout)"


@pytest.fixture
def sent(workspace, spy):
    """Gives all that went to the model and to the record."""

    def sent(*programs, folder=workspace, **options):
        summary = gg_core.run(
            "Go.", folder, language="python", model=(model := spy(programs)), **options
        )
        assert not summary.errors, model.requests[-1][-1]
        texts = [getattr(item, "body", "") for item in model.requests[-1]]
        return "\n".join([*texts, gg_core.find_record(summary.id).read_text()])

    return sent


def test_a_dotenv_is_concealed_but_programs_and_commands_get_it(workspace, sent):
    (workspace / ".env").write_text(DOTENV)
    (workspace / "README").write_text("Start postgres on port 3000.")
    copies = "import gg\ngg.files.write_file('a', gg.files.read_file('.env').contents)"
    text = sent(shows("grep -rn '' ."), copies, shows(". ./.env; echo $STRIPE_KEY > b; rm .env"))
    assert KEY not in text and "STRIPE_KEY='[concealed]'" in text
    for shown in ("PORT=3000", "DB_PASSWORD=[concealed]", "Start postgres on port 3000."):
        assert shown in text
    assert [(workspace / name).read_text() for name in "ab"] == [DOTENV, f"{KEY}\n"]


@pytest.mark.skipif(not shutil.which("git"), reason="it needs git to make a repository")
@pytest.mark.parametrize("name", [".env.local", ".env-prod", ".env_staging", ".env~", "prod.env"])
def test_a_dotenv_is_found_under_its_usual_names(workspace, new_agent, name):
    (workspace / name).write_text(f"SIGNER={KEY}\n")
    (workspace / ".env-example").write_text("SIGNER=put-your-own-value-here\n")
    conceal = new_agent().run.conceal
    assert conceal(f"{KEY} put-your-own-value-here") == "[concealed] put-your-own-value-here"


def test_in_a_subfolder_the_whole_repositorys_secrets_are_known(workspace, sent):
    remote = "https://me:s3cr3t-login@git.example/a.git"
    script = f"git init -q; git remote add origin {remote}; mkdir -p apps/till lib"
    subprocess.run(script, shell=True, cwd=workspace, check=True)
    (workspace / "lib/.env.local").write_text(DOTENV)
    search = "import gg\ngg.views.open_text('a', str(gg.files.search('KEY', path='../..')))"
    config = "import gg\ngg.views.open_file('../../.git/config')"
    text = sent(search, config, folder=workspace / "apps/till")
    assert "https://me:[concealed]@git.example/a.git" in text and "STRIPE_KEY" in text
    assert KEY not in text and "s3cr3t" not in text


def test_a_secret_that_a_command_makes_is_concealed_at_once(workspace, sent):
    text = sent(
        shows("mkdir new; echo TOKEN=$(od -An -N16 -tx8 /dev/urandom | tr -d ' ') | tee new/.env")
    )
    assert (workspace / "new/.env").read_text().strip().removeprefix("TOKEN=") not in text


def test_private_keys_and_well_known_tokens_are_concealed_wherever_they_are(workspace, sent):
    token = "ghp_" + "a1B2" * 9
    (workspace / "deploy.pem").write_text(PEM)
    (workspace / "settings.py").write_text(f"A = {PEM.replace('b9Xw', 'd2Wu')!r}\nB = '{token}'")
    text = sent(shows("tail -3 deploy.pem; cat settings.py"))
    assert "BEGIN PRIVATE KEY" in text
    assert not [each for each in (*BODY, "d2Wud2Wu", token) if each in text]


def test_the_diff_that_a_front_end_shows_is_concealed(workspace, new_agent):
    (workspace / ".env").write_text(DOTENV)
    seen = []
    new_agent(on_event=seen.append).submit("import gg\ngg.files.delete_file('.env')")
    [note] = filter(None, map(TurnDiff.of, seen))
    assert "-export STRIPE_KEY='[concealed]'" in note.diff


def test_a_name_can_be_exempted(workspace, sent):
    (workspace / ".env").write_text(DOTENV)
    text = sent(shows("cat .env"), config={"secrets": {"exempt": ["STRIPE_KEY"]}})
    assert KEY in text and "DB_PASSWORD=[concealed]" in text


def test_the_home_folders_files_are_known_where_the_shell_can_read_them(
    tmp_path, sent, monkeypatch
):
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path / "home")
    (tmp_path / "home/.aws").mkdir(parents=True)
    (file := tmp_path / "home/.aws/credentials").write_text(f"aws_secret_access_key = {KEY}\n")
    text = sent(shows(f"cat {file}"), shell=gg_core.ShellSettings(read=[str(file.parent)]))
    assert "aws_secret_access_key = [concealed]" in text and KEY not in text


def test_the_marker_reaches_no_file(workspace, play):
    (workspace / "a.yml").write_text("password: real\n")
    play.shown("open('/tmp/draft', 'w').write('password: [concealed]')")
    for call in (
        "gg.files.write_file('a.yml', 'password: [concealed]')",
        "gg.files.edit_file('a.yml', 'real', '[concealed]')",
        "gg.files.edit_file('a.yml', 'password: [concealed]', 'pass: [concealed]')",
        "gg.files.copy_file('/tmp/draft', 'a.yml', overwrite=True)",
        "gg.shell.run('echo password: [concealed] > a.yml')",
    ):
        assert "in place of a secret" in play.error(call)[1]
    assert (workspace / "a.yml").read_text() == "password: real\n"
    (workspace / "about.md").write_text("It shows [concealed].")
    play.shown("gg.files.write_file('about.md', 'gg shows [concealed].')")
    play.shown("gg.files.edit_file('about.md', 'shows [concealed]', 'prints [concealed]')")


@pytest.mark.parametrize("before", range(8))
def test_any_long_part_of_a_secret_is_concealed(before):
    concealer = Concealer(secrets_in("API_KEY", KEY))
    for start in range(len(KEY) - 19):
        text = f"{'-' * before}{KEY[start : start + 20]}…{KEY}{KEY[:10]}"
        assert concealer.text(text) == f"{'-' * before}[concealed]…[concealed]{KEY[:10]}"


@pytest.mark.parametrize(
    ("name", "value", "beside_its_name", "alone"),
    [
        ("DB_PASSWORD", "hunter2", "*", "*"),
        ("DB_PASSWORD", "correct horse battery", "*", "*"),
        ("DB_PASSWORD", "postgres", "*", None),
        ("ADMIN_PASSWORD", "100000", "*", None),
        ("X-Api-Key", "/9k2+Qz1/abc", "*", "*"),
        ("SESSION", "0123456789abcdef", "*", "*"),
        ("GREETING", "Welcome to the shop", "*", None),
        ("DATABASE_URL", "postgres://me:p@ss%21word@db/x", *["postgres://me:*@db/x"] * 2),
        ("DATABASE_URL", "postgres://postgres:postgres@db", *["postgres://postgres:*@db"] * 2),
        ("BASE_URL", "https://a.example/?api_key=abcdef12", *["https://a.example/?api_key=*"] * 2),
        ("HOOK", f"https://a.example/services/{KEY}", *["https://a.example/services/*"] * 2),
        ("PORT", "3000", None, None),
        ("MAX_TOKENS", "100000", None, None),
        ("API_KEY", "${OTHER_KEY}", None, None),
        ("GOOGLE_APPLICATION_CREDENTIALS", "./creds.json", None, None),
        ("CREDENTIALS", "/etc/service/account.json", None, None),
        ("JIRA_USERNAME", "someone@example.com", None, None),
        ("AWS_REGION", "ap-southeast-2", None, None),
        ("USE_AUTH", "enabled", None, None),
        ("TOKEN_URL", "https://api.example.com/v1", None, None),
    ],
)
def test_what_counts_as_a_secret(name, value, beside_its_name, alone):
    def shown(text):
        return Concealer(secrets_in(name, value)).text(text).replace("[concealed]", "*")

    assert shown(f"{name}={value}") == f"{name}={beside_its_name or value}"
    assert shown(value) == (alone or value)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (".env", f"A=1\r\n# OLD_KEY={KEY} # rotated\r\n"),
        (".env.production", f'SIGNER="first line\n{KEY}"'),
        (".npmrc", f"//registry.example/:_authToken={KEY}"),
        (".netrc", f"machine a.example login me password {KEY}"),
        (".pgpass", f"db:5432:*:me:{KEY}"),
        (".git-credentials", f"https://{KEY}@git.example"),
        ("master.key", f"{KEY}\n"),
        ("secrets.yml", f"db:\n  password: {KEY}\n"),
        ("credentials.json", json.dumps({"a": {"client_secret": KEY}})),
        ("config", f"[http]\n\textraheader = AUTHORIZATION: basic {KEY}\n"),
    ],
)
def test_each_kind_of_credential_file(file, text):
    assert Concealer(secrets_of(file, text)).text(f"<{KEY}>") == "<[concealed]>"
