import os
import re

import pytest


def error(turn):
    return turn.messages[-1].body


@pytest.mark.parametrize(
    "source",
    [
        "class Helper {}\npublic class Anything { public static void main(String... a) { SAY } }",
        "package a.b;\nrecord R() { static void main(String[] a) { SAY } }",
        "class Outer { static class Inner { public static void main(String[] a) { SAY } } }",
        "class Base { void main() { SAY } }\nclass Other { private static void main() {} }",
        "void main() { throw new Error(); }\nvoid main(String[] args) { SAY }",
        "interface I { static void main() { SAY } }",
        "\ufeffvoid main() {\r\n SAY }",
    ],
)
def test_the_entry_point_is_the_class_that_declares_main(agent, source):
    turn = agent.submit(source.replace("SAY", 'IO.println("ran");'))
    assert (turn.error_type, turn.logs) == (None, "ran\n"), error(turn)


@pytest.mark.parametrize("source", ["", "class A { int main(String[] args) { return 0; } }"])
def test_a_program_without_main_is_rejected(agent, source):
    turn = agent.submit(source)
    assert turn.error_type == "compile_error"
    assert "program.java:1: error: no class declares main" in error(turn)


@pytest.mark.parametrize(
    ("use", "words"),
    [
        ('new ProcessBuilder("ls");', "class java.lang.ProcessBuilder is not available in gg"),
        ("String.class.getMethods();", "method java.lang.Class.getMethods is not available in gg"),
        ("Callable<Object> open = Socket::new;", "class java.net.Socket is not available in gg"),
        ("java.sql.Date.valueOf(null);", "package java.sql is not visible"),
        # TeaVM's metaprogramming would run a program's code inside the compiler.
        ("org.teavm.vm.TeaVM compiler;", "package org.teavm.vm does not exist"),
        ("gg.compiler.Daemon.main(null);", "package gg.compiler does not exist"),
    ],
)
def test_what_the_runtime_lacks_is_a_located_compiler_error(agent, use, words):
    turn = agent.submit(f"void main() throws Exception {{\n{use}\n}}")
    assert turn.error_type == "compile_error"
    assert f"program.java:2: error: {words}" in error(turn)


def test_an_uncaught_exception_shows_what_it_suppressed_and_its_cause(agent):
    turn = agent.submit("""void main() {
        try {
            read();
        } catch (gg.ApiError cause) {
            var failure = new IllegalStateException("two\\nlines", cause);
            failure.addSuppressed(new Error("also"));
            throw failure;
        }
    }
    void read() { gg.Files.readFile("gone"); }
    """)
    assert turn.error_type == "program_throw"
    assert error(turn).split("\n") == [
        'Exception in thread "main" java.lang.IllegalStateException: two',
        "lines",
        "\tat program.main(program.java:5)",
        "\tSuppressed: java.lang.Error: also",
        "\t\tat program.main(program.java:6)",
        'Caused by: gg.ApiError: `readFile` failed (not-found): "gone" does not exist',
        "\tat program.read(program.java:10)",
        "\tat program.main(program.java:3)",
        "… and 1 more frame (external code)",
    ]


def test_a_call_that_fails_in_a_static_initialiser_is_an_api_error(agent):
    turn = agent.submit('static Object read = gg.Files.readFile("gone");\nvoid main() {}')
    assert turn.error_type == "program_api_error"
    assert "\tat program.<clinit>(program.java:1)" in error(turn)


def test_each_link_of_a_chain_has_its_own_line(agent):
    turn = agent.submit("""void main() {
        Stream.of("a")
            .map(text -> text
                .substring(5))
            .toList();
    }""")
    own = [line for line in error(turn).split("\n") if "program.java" in line]
    assert own == [
        "\tat program.lambda$main$0(program.java:4)",
        "\tat program.main(program.java:5)",
    ]


@pytest.mark.parametrize(
    ("use", "words"),
    [
        ("text.indexOf(1, 2);", 'Cannot invoke "indexOf(int, int)" because the value is null'),
        ("next.text = null;", 'Cannot assign field "text" because the value is null'),
        ("int n = numbers.length;", "Cannot read the array length because the value is null"),
    ],
)
def test_a_null_says_what_could_not_be_done(agent, use, words):
    turn = agent.submit(
        f"class A {{ String text; A next; int[] numbers; void main() {{\n{use} }} }}"
    )
    assert error(turn).endswith(f"NullPointerException: {words}\n\tat A.main(program.java:2)")


def test_small_objects_that_stay_reachable_meet_the_memory_limit(new_agent):
    agent = new_agent("java", limits={"maxMemoryBytes": 48 << 20})
    turn = agent.submit(
        "static Object[] kept;\nvoid main() { while (true) kept = new Object[] {kept}; }"
    )
    assert turn.error_type == "sandbox_out_of_memory"
    assert "java.lang.OutOfMemoryError" in error(turn)


def test_a_wait_for_a_slow_call_expires_once_its_task_has_ended(agent):
    turn = agent.submit("""void main() throws Exception {
        var task = Executors.newCachedThreadPool().submit(() -> {
            gg.Shell.run("sleep 0.6");
            IO.println("ended");
        });
        try {
            task.get(20, TimeUnit.MILLISECONDS);
        } catch (TimeoutException expired) {
            IO.println("expired, done " + task.isDone() + ", cancelled " + task.cancel(true));
        }
    }""")
    assert turn.logs == "ended\nexpired, done true, cancelled false\n", error(turn)


def test_threads_that_must_take_turns_fail_at_once(agent):
    turn = agent.submit("""void main() throws Exception {
        var queue = new ArrayBlockingQueue<Integer>(1);
        new Thread(() -> { try { queue.put(1); queue.put(2); } catch (Exception e) {} }).start();
        queue.take();
    }""")
    assert turn.error_type == "program_throw"
    assert "two threads cannot take turns" in error(turn)


@pytest.mark.parametrize(
    "change",
    [
        'Files.writeString(Path.of("a.txt"), "changed")',
        'Files.delete(Path.of("a.txt"))',
        'Files.createDirectories(Path.of("made"))',
        'new FileWriter("a.txt")',
        'new RandomAccessFile("a.txt", "rw")',
        'Files.move(Path.of("a.txt"), Path.of("/tmp/a.txt"))',
        'Files.copy(Path.of("a.txt"), Path.of("b.txt"))',
        'Files.setPosixFilePermissions(Path.of("a.txt"), Set.of())',
    ],
)
def test_javas_own_files_cannot_change_the_workspace(agent, workspace, change):
    (workspace / "a.txt").write_text("kept")
    turn = agent.submit(f"void main() throws IOException {{ {change}; }}")
    assert re.search("AccessDeniedException|Permission denied", error(turn))
    assert "Files.writeFile" in turn.messages[0].body
    assert {file.name: file.read_text() for file in workspace.iterdir()} == {"a.txt": "kept"}


def test_javas_own_files_see_nothing_without_the_capability(new_agent, workspace):
    (workspace / "a.txt").write_text("private")
    turn = new_agent("java", capabilities=[]).submit(
        'void main() { IO.println(Files.exists(Path.of("a.txt")) || new File("a.txt").exists()); }'
    )
    assert turn.logs == "false\n", error(turn)


def test_a_file_larger_than_the_memory_limit_is_read_in_parts(new_agent, workspace):
    with (workspace / "large.bin").open("wb") as file:
        file.write(b"first\n")
        file.seek(5 << 30)
        file.write(b"\nlast\n")
    turn = new_agent("java").submit("""void main() throws IOException {
        IO.println(Files.lines(Path.of("large.bin")).findFirst().orElseThrow());
        var file = new RandomAccessFile("large.bin", "r");
        file.seek(file.length() - 5);
        IO.println(file.readLine());
    }""")
    assert turn.logs == "first\nlast\n", error(turn)


def test_streams_that_are_never_closed_use_up_no_descriptors(new_agent, workspace):
    def descriptors() -> int:
        """Counts the files that gg holds open."""
        return len(os.listdir("/proc/self/fd"))

    (workspace / "a.txt").write_text("ab")
    turn = new_agent("java", tools=[descriptors]).submit("""void main() throws IOException {
        var first = new FileInputStream("a.txt");
        IO.print((char) first.read());
        for (int i = 0; i < 1500; i++) new FileInputStream("a.txt").read();
        IO.print((char) first.read());
        IO.print(gg.Tools.descriptors() < 1000);
    }""")
    assert turn.logs == "abtrue", error(turn)


@pytest.mark.parametrize("listing", ['new File(".").listFiles()', 'Files.walk(Path.of("."))'])
def test_a_folder_with_a_name_that_is_not_utf8_is_refused(agent, workspace, listing):
    (workspace / "caf\udce9").touch()
    turn = agent.submit(f"void main() throws IOException {{ {listing}; }}")
    assert "Holds a name that is not UTF-8" in error(turn)


def test_a_locale_without_data_is_refused(agent):
    turn = agent.submit('void main() { String.format(Locale.of("sv"), "%.1f", 1.5); }')
    assert "the data of the locale sv is not available in gg" in error(turn)
