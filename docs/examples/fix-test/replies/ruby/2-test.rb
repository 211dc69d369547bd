require "gg"

tests = GG::Shell.run("python3 -m unittest")
GG::Views.open_text("tests", tests.stderr.lines.grep(/^(FAIL|AssertionError)/).join)
