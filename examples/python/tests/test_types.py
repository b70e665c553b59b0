"""The type stubs, as a student's script meets them."""

from mypy import api

SCRIPT = """
import rulesolve

puzzle = rulesolve.load("eight")
tiles = [int(tile) for row in puzzle.initial.rows for tile in row if tile != "_"]
expanded: int = puzzle.solve(strategy="astar", any=True, order=["U"]).stats.expanded
puzzle.result(puzzle.initial, "U")
"""


def test_only_the_wrong_line_is_reported(tmp_path):
    report, _, _ = api.run(["--strict", "--no-error-summary", f"--cache-dir={tmp_path}", "-c", SCRIPT])
    assert [line.split(":")[1] for line in report.splitlines()] == ["7"]
