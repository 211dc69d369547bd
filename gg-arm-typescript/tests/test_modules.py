import pytest

MODULE = """\
/** Helpers for tables. */
import * as gg from "gg";

/** One line of a table. */
export interface Row {
  /** Its cells, trimmed. */
  cells: string[];
}

/**
 * Parses a file.
 * @param path Where it is.
 * @throws {RangeError} It is empty.
 */
export function parse(path: string, separator = ","): Row[] {
  const { contents } = gg.files.readFile(path);
  if (!contents) throw new RangeError("empty");
  return contents.split("\\n").map((line) => ({ cells: line.split(separator) }));
}

/** Counts rows. */
export const count = <T>(rows: T[]) => rows.length;

/** Adds numbers up. */
export class Total {
  #hidden = 0;
  constructor(public sum = 0) {}
  /** Adds one more. */
  add(n: number): void {
    this.sum += n + this.#hidden;
  }
}

export enum Side { Left, Right }
export const LIMIT = 10;
export default () => 1;
function unexported() {}
"""
IMPORT = 'import * as csvTools from "lib/csv_tools";'


@pytest.fixture
def with_module(player, tmp_path):
    def load(source):
        skill = tmp_path / "skills/csv-tools"
        skill.mkdir(parents=True)
        (skill / "skill.md").write_text("---\nname: csv-tools\ndescription: Tables.\n---\nUse it.")
        (skill / "skill.ts").write_bytes(source.encode())
        play = player(skillsDir=str(skill.parent))
        return play, play('gg.skills.useSkill("csv-tools");')[1]

    return load


@pytest.mark.parametrize("source", [MODULE, "\ufeff" + MODULE.replace("\n", "\r\n")])
def test_tsc_documents_a_module(with_module, source):
    play, read = with_module(source)
    page = read["Documentation: csv_tools.parse"]
    assert 'function parse(path: string, separator = ","): Row[]' in page
    assert all(text in page for text in ("Where it is.", "RangeError", IMPORT))
    assert "function count<T>(rows: T[]): number" in read["Documentation: csv_tools.count"]
    assert "Its cells, trimmed." in read["Documentation: csv_tools.Row"]
    assert "Documentation: csv_tools.unexported" not in read

    _, read = play('["csv_tools", "Total", "Side", "LIMIT"].forEach(gg.views.openDocsView);')
    assert "Helpers for tables." in read["Documentation: csv_tools"]
    total = read["Documentation: csv_tools.Total"]
    assert "add(n: number): void;" in total and "hidden" not in total
    assert "const LIMIT: 10" in read["Documentation: csv_tools.LIMIT"]


def test_a_program_calls_a_module_and_sees_its_lines(with_module, workspace):
    play, _ = with_module(MODULE)
    (workspace / "empty.csv").touch()
    _, read = play(
        f'{IMPORT}\ngg.views.openDocsView(csvTools.parse);\ncsvTools.parse("empty.csv");'
    )
    assert read["Runtime error"].splitlines() == [
        "RangeError: empty",
        "    at parse (lib/csv_tools.ts:17:24)",
        "    at <anonymous> (program.ts:4:10)",
    ]
    assert "TS2345" in play(f"{IMPORT}\ncsvTools.parse(1);")[1]["Compiler error"]


def test_a_modules_error_lands_on_the_authors_line(with_module):
    _, read = with_module("// A comment.\nexport const n: number = 'one';")
    assert "lib/csv_tools.ts(2,14): error TS2322" in read["Runtime error"]
