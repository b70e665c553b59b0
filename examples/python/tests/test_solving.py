"""Loading a puzzle, and the engine's answers."""

import json

import pytest

import rulesolve


def test_a_solution_replays(eight):
    answer = eight.solve(strategy="astar", heuristic="manhattan", time_limit=60, weight=None, any=False)
    assert (answer.outcome, answer.optimal, answer.cost, answer.limit) == ("solved", True, 26, None)
    assert answer.path == [eight.initial, *map(eight.result, answer.path, answer.moves)]
    assert (len(answer.moves), answer.path[-1], answer.strategy) == (26, eight.goal, "astar")
    assert "Solved in 26 moves, which is the shortest." in str(answer)


def test_a_start_that_is_a_goal_has_no_moves():
    answer = rulesolve.load("eight", start="1 2 3/4 5 6/7 8 0", goal="1 2 3/4 5 6/7 8 0").solve()
    assert (answer.cost, answer.moves, len(answer.path)) == (0, [], 1)


def test_unsolvable_and_stopped_are_told_apart(eight):
    proved = rulesolve.load("eight", start="_ 2 1/3 4 5/6 7 8").solve()
    stopped = eight.solve(strategy="bfs", max_states=100)
    assert (proved.outcome, proved.limit) == ("unsolvable", None)
    assert "proof" in json.loads(proved.to_json())
    assert (stopped.outcome, stopped.limit, stopped.stats.visited) == ("stopped", "states", 100)
    for answer in proved, stopped:
        assert (answer.optimal, answer.cost, answer.moves, answer.path) == (False, None, None, None)


def test_options_reach_the_search():
    assert rulesolve.load("inconsistent").solve(strategy="astar", repeats="closed").cost == 6
    pegs = rulesolve.load("pegline")
    for order in ["red_slide"], ("blue_slide",):
        assert pegs.solve(strategy="bfs", order=order).moves[0].rule == order[0]


def test_a_memory_limit_leaves_out_the_rest_of_the_program(eight):
    ballast = b"x" * (64 << 20)
    assert eight.solve(strategy="bfs", max_states=6e4, memory_limit="32M").limit == "states"
    assert eight.solve(strategy="bfs", memory_limit=len(ballast) // 100).limit == "memory"


def test_params_levels_and_packs(tmp_path):
    assert rulesolve.load("hanoi", params={"disks": 4}).solve().cost == 2**4 - 1
    assert rulesolve.load("maze").levels[1] == "So near"
    assert [rulesolve.load("maze", level=level).solve().cost for level in (2, "So near")] == [13, 13]
    pack = tmp_path / "pack.xsb"
    pack.write_text("#####\n#@$.#\n#####\n\n######\n#@$ .#\n######\n")
    assert rulesolve.load("sokoban", levels=pack, level=2).solve().cost == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(tmp_path, encoding):
    path = tmp_path / "hop.pz"
    path.write_text("start o__\ngoal __o\nrule hop: o_ -> _o\n", encoding=encoding, newline="\r\n")
    assert rulesolve.load(path).solve().cost == 2


def test_a_note_on_how_a_board_was_read_is_a_warning():
    with pytest.warns(UserWarning, match="rows"):
        puzzle = rulesolve.load("eight", start="1 2 0 3 4 5 6 7 8")
    assert str(puzzle.initial) == "1 2 _/3 4 5/6 7 8"
