import json

import pytest

from gg_core.schema.execution import Limits
from gg_guest_js import FolderModules, stopped_stack


class EchoGate:
    def call(self, operation, payload):
        return json.dumps({"ok": [operation, json.loads(payload)]}).encode()


def test_a_call_crosses_with_awkward_text(printed):
    source = r"""
        import { call } from "gg:host";
        const text = "é\0\u2028😀\"";
        const [operation, args] = call("a.b", { text });
        console.log(operation, args.text === text);
    """
    assert printed(source, gate=EchoGate()) == ["a.b true"]


def test_modules_load_on_demand_by_relative_name(printed, tmp_path):
    for name, text in {
        "A/index.js": 'export { b } from "../B/index.js";',
        "B/index.js": 'export { b } from "./foreign.js";',
        "B/foreign.js": "export const b = await Promise.resolve(2n ** 70n);",
        "C/index.js": "not JavaScript",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    source = 'import { b } from "out/A/index.js"; console.log(b);'
    assert printed(source, FolderModules(tmp_path, "out/")) == [f"{2**70}n"]


@pytest.mark.parametrize("name", ["out/../secret", "out/{root}/secret", "out/a\0", "out/", "in"])
def test_a_folder_serves_nothing_outside_it(tmp_path, name):
    (tmp_path / "secret").write_text("secret")
    (tmp_path / "served").mkdir()
    (tmp_path / "served/in").write_text("in")
    modules = FolderModules(tmp_path / "served", "out/")
    assert dict(modules) == {"out/in": "in"}
    assert name.format(root=tmp_path) not in modules


def test_jobs_and_timers_run_in_order(printed):
    source = """
        setTimeout(() => console.log("20"), 20);
        setTimeout((text) => console.log(text), 5, "5");
        clearTimeout(setTimeout(() => console.log("never"), 60_000));
        let ticks = 0;
        const interval = setInterval(() => ++ticks === 3 && clearInterval(interval), 1);
        queueMicrotask(() => console.log("job"));
        const started = Date.now();
        await new Promise((resolve) => setTimeout(resolve, 30));
        console.log(ticks, Date.now() - started >= 29);
    """
    assert printed(source) == ["job", "5", "20", "3 true"]


@pytest.mark.parametrize(
    "recursion",
    [
        "const f = () => f() + 1; f()",
        "const f = () => [1].map(f); f()",
        "const o = { get x() { return this.x; } }; o.x",
        "class A { constructor() { new A(); } } new A()",
        "function* g() { yield* g(); } [...g()]",
        "const o = { toJSON: () => JSON.stringify(o) }; o.toJSON()",
        "let a = []; for (let i = 0; i < 3e5; i++) a = [a]; a.flat(Infinity)",
        "JSON.parse('['.repeat(1e6))",
        "eval('('.repeat(1e5))",
        "eval('-'.repeat(1e6).replaceAll('-', '!') + 1)",
        "let p = {}; for (let i = 0; i < 3e5; i++) p = new Proxy(p, {}); p.x",
    ],
)
def test_unbounded_recursion_can_be_caught(printed, recursion):
    source = f"try {{ {recursion} }} catch (error) {{ console.log(error.name); }}"
    assert printed(source) == ["RangeError"]


def test_recursion_goes_deeper_than_in_node(printed):
    source = "const depth = (n) => (n ? 1 + depth(n - 1) : 0); console.log(depth(15000));"
    assert printed(source) == ["15000"]


def test_most_of_the_memory_limit_can_be_used_and_used_again(printed):
    source = """
        let items = [];
        for (let i = 0; i < 4e6; i++) items.push(i);
        items = null;
        console.log(new Uint8Array(40 << 20).length >> 20);
    """
    assert printed(source, limits=Limits(max_memory_bytes=64 << 20)) == ["40"]


@pytest.mark.parametrize("mebibytes", [48, 100, 128])
def test_a_growing_array_can_fill_half_of_any_memory_limit(printed, mebibytes):
    count = (mebibytes << 20) // 2 // 8
    source = f"const all = []; while (all.length < {count}) all.push(0); console.log('full');"
    assert printed(source, limits=Limits(max_memory_bytes=mebibytes << 20)) == ["full"]


def test_loading_a_library_leaves_the_programs_globals_alone(printed):
    source = """
        globalThis.URL = "mine";
        console.log(new URLSearchParams("a=1").get("a"), URL);
    """
    assert printed(source) == ["1 mine"]


def test_an_error_is_logged_without_generated_frames(printed):
    source = 'const error = new Error("x", { cause: 1 }); error.self = error; console.log(error);'
    assert printed(source) == ["<ref *1> [Error: x] { self: [Circular *1], [cause]: 1 }"]


def test_a_loop_that_catches_everything_stops_at_the_limit(run):
    execution, _ = run("for (;;) try { for (;;); } catch {}", limits=Limits(timeout_secs=0.2))
    assert execution.timed_out


def test_the_workspace_is_readable_and_nothing_else(printed, tmp_path):
    workspace = tmp_path / "workspace"
    (workspace / "sub").mkdir(parents=True)
    (workspace / "é.txt").write_text("hé")
    (tmp_path / "secret").write_text("secret")
    source = """
        import { cwd, readDir, readFile, stat } from "gg:files";
        const attempt = (read) => { try { return read(); } catch (error) { return error.code; } };
        console.log(cwd());
        console.log(new TextDecoder().decode(readFile(cwd() + "/é.txt")), readDir(".").sort());
        console.log(stat("é.txt").size, stat("sub").kind);
        console.log(...["gone", "sub", "../secret"].map((path) => attempt(() => readFile(path))));
    """
    assert printed(source, workspace=workspace) == [
        str(workspace),
        "hé [ 'sub', 'é.txt' ]",
        "3 directory",
        "ENOENT EISDIR EACCES",
    ]


def test_links_are_resolved_inside_the_workspace(printed, tmp_path):
    (tmp_path / "a/b").mkdir(parents=True)
    (tmp_path / "a/up").symlink_to("../a/b")
    (tmp_path / "link").symlink_to("a/up")
    source = """
        import { realpathSync } from "node:fs";
        for (const path of [".", "link", "link/..", `${process.cwd()}/a/./up/`])
            console.log(realpathSync(path));
    """
    expected = [tmp_path / path for path in ("", "a/b", "a", "a/b")]
    assert printed(source, workspace=tmp_path) == list(map(str, expected))


@pytest.mark.parametrize(
    "endless",
    [
        "for (;;);",
        "for (const all = [];;) all[0] = { text: `${all.length}` };",
        "/(a+)+b/.test('a'.repeat(99));",
        "await new Promise((resolve) => setTimeout(resolve, 60_000));",
    ],
)
def test_a_stopped_program_is_placed(run, endless):
    source = f"async function work() {{\nMath.abs(1);\n{endless}\n}}\nwork();"
    execution, _ = run(source, limits=Limits(timeout_secs=0.1))
    named = [frame for frame in stopped_stack(execution) if frame.file == "program.js"]
    assert [(frame.function, frame.line) for frame in named[-2:]] == [
        ("work", 3),
        ("<anonymous>", 5),
    ]


def test_an_arm_rewrites_the_stack_of_a_stopped_program(run):
    source = """
        import { describeTimeoutsWith } from "gg:host";
        describeTimeoutsWith((stack) => stack.replace("program.js", "Main.java"));
        for (;;);
    """
    execution, _ = run(source, limits=Limits(timeout_secs=0.1))
    assert [(frame.file, frame.line) for frame in stopped_stack(execution)] == [("Main.java", 4)]


def test_randomness_is_fresh_on_each_run(printed):
    source = "console.log(Math.random()); console.log(crypto.randomUUID());"
    assert not set(printed(source)) & set(printed(source))


@pytest.mark.parametrize(
    "call",
    [
        '(1).toLocaleString("ar-EG")',
        '"å".localeCompare("z", "sv")',
        '"a-b".localeCompare("ab", "en", { ignorePunctuation: true })',
        '"ά".toLocaleUpperCase("el")',
        'new Date(0).toLocaleString("en-US", { era: "long" })',
        'new Date(0).toLocaleString("en-US", { calendar: "hebrew" })',
        'new Date(0).toLocaleString("en-US", { timeZone: "Asia/Almaty", timeZoneName: "long" })',
        'process.env.TZ = "Asia/Tokyo"',
    ],
)
def test_what_the_runtime_lacks_throws_instead_of_answering_differently(run, call):
    assert run(call)[1].text.startswith("RangeError: This runtime")
