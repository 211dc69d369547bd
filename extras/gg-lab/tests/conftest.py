"""Small runs and studies, and a provider on loopback that charges for its replies."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import gg_core

STUDY = """\
tasks = ["tasks/*"]
languages = ["python"]
"""


@pytest.fixture(autouse=True)
def _own_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("GG_STATE_DIR", str(tmp_path / "state"))


class Priced(gg_core.Script):
    """A script whose replies have a usage, and which keeps its requests."""

    def __init__(self, replies, **options):
        super().__init__(replies, **options)
        self.requests = []

    def respond(self, request, stop):
        self.system = request.system
        self.requests.append(list(request.items))
        usage = gg_core.Usage(1000, 50, 400, cost=0.25)
        return gg_core.Response(super().respond(request, stop).reply, usage)


@pytest.fixture
def play(workspace):
    """Runs programs that start with `import gg`. Gives the record's path and the model."""

    def run(*replies, task="Do it.", **settings):
        model = Priced(f"import gg\n{r}" if isinstance(r, str) else r for r in replies)
        summary = gg_core.run(task, workspace, language="python", model=model, **settings)
        return gg_core.find_record(summary.id), model

    return run


@pytest.fixture
def study(tmp_path):
    """Writes a study whose one task is to put 42 in a file. `scripts` are its scripted models."""

    def write(settings="", *, files=None, **scripts):
        texts = {
            "tasks/answer/task.toml": "check = 'sh \"$GG_CHECK/check.sh\"'",
            "tasks/answer/prompt.md": "Write 42 in answer.txt.",
            "tasks/answer/workspace/answer.txt": "0",
            "tasks/answer/check/check.sh": "cat answer.txt; grep -qx 42 answer.txt",
            "tasks/answer/solution/answer.txt": "42",
            "study.toml": STUDY + settings + "\n",
            **(files or {}),
        }
        for name, programs in scripts.items():
            texts["study.toml"] += f'[models.{name}]\nscript = "{name}"\n'
            texts |= {f"{name}/{n}.py": f"import gg\n{p}" for n, p in enumerate(programs)}
        for name, text in texts.items():
            path = tmp_path / "study" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        return tmp_path / "study/study.toml"

    return write


@pytest.fixture
def both_modes(study):
    """A study of programs in two languages and of tool calls, whose replies are all scripted."""
    calls = [
        {"tool": "files_write_file", "arguments": {"path": "answer.txt", "contents": "42"}},
        {"tool": "session_finish", "arguments": {"summary": "Done."}},
    ]
    solve = "gg.files.{}('answer.txt', '42')\ngg.session.finish('Done.')"
    files = {
        "study.toml": """
            tasks = ["tasks/*"]
            languages = ["python", "typescript"]
            models.written.script = "replies/{variant}/{language}"
            variants.programs = {}
            variants.tools.mode = "tools"
        """,
        "replies/programs/python/1.py": "import gg\n" + solve.format("write_file"),
        "replies/programs/typescript/1.ts": "import * as gg from 'gg'\n"
        + solve.format("writeFile"),
        "replies/tools/tools/1.json": json.dumps(calls),
    }
    return lambda: study(files=files)


@pytest.fixture
def serve():
    """Starts a server on loopback, whose `answer(path, body)` gives a status, a type and bytes."""
    servers = []

    def start(answer):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                status, kind, data = answer(self.path, body)
                self.send_response(status)
                self.send_header("Content-Type", kind)
                self.send_header("Content-Length", str(len(data)))
                self.end_headers()
                self.wfile.write(data)

            do_POST = do_GET

            def log_message(self, *_):
                pass

        servers.append(server := ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def provider(serve):
    """A model's table for a study. `program(turn)` gives each reply, or None for a refusal."""

    def start(program, cost=None, *, counted=True):
        def answer(_path, body):
            if not body:
                return 404, "application/json", b"{}"
            turn = sum(each["role"] == "assistant" for each in json.loads(body)["messages"])
            if (source := program(turn)) is None:
                return 401, "application/json", b'{"error": {"message": "no such account"}}'
            arguments = json.dumps({"program": f"import gg\n{source}"})
            function = {"name": "submit_program", "arguments": arguments}
            calls = [{"id": f"call{turn}", "type": "function", "function": function}]
            message = {"role": "assistant", "content": None, "tool_calls": calls}
            usage = {"prompt_tokens": 900, "completion_tokens": 100, "total_tokens": 1000}
            reply = {
                "id": "reply",
                "object": "chat.completion",
                "created": 1,
                "model": "mock/model",
                "provider": "Mock",
                "choices": [{"index": 0, "finish_reason": "tool_calls", "message": message}],
                "usage": usage | ({"cost": cost} if cost else {}) if counted else None,
            }
            return 200, "application/json", json.dumps(reply).encode()

        name = "openrouter:mock/model" if cost else "mock"
        return f'[models.hosted]\nmodel = "{name}"\nbaseUrl = "{serve(answer)}/v1"\n'

    return start
