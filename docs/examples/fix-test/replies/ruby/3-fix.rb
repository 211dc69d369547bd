require "gg"

GG::Files.edit_file("stats.py", "    return ordered[middle]\n", <<PYTHON)
    if len(ordered) % 2:
        return ordered[middle]
    return mean(ordered[middle - 1 : middle + 1])
PYTHON
tests = GG::Shell.run("python3 -m unittest")
raise tests.stderr unless tests.exit_code == 0

GG::Views.open_text("tests", tests.stderr)
