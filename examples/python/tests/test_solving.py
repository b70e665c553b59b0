"""Loading a puzzle, and the engine's answers."""

import dataclasses
import itertools
import json
import pickle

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


def test_an_answer_is_true_only_with_a_solution(eight):
    assert rulesolve.load("eight", start=str(eight.goal)).solve()
    assert not rulesolve.load("eight", start="_ 2 1/3 4 5/6 7 8").solve()
    assert not eight.solve(strategy="bfs", max_states=100)


def test_stats_are_plain_data():
    # The search expands S, which gives A and B, and then A and B, which both give G.
    graph = "graph\n  S -> A 1\n  S -> B 1\n  A -> G 1\n  B -> G 1\nstart S\ngoal G"
    stats = rulesolve.compile(graph).solve(strategy="bfs").stats
    assert pickle.loads(pickle.dumps(stats)) == stats
    fields = dataclasses.asdict(stats)
    assert fields.pop("seconds") >= 0
    # It solves 1 + b + b**2 = 5.
    assert fields.pop("branching") == pytest.approx(1.56, abs=0.01)
    assert fields == {"generated": 5, "visited": 4, "expanded": 3, "max_depth": 2, "max_frontier": 2}


@pytest.mark.parametrize("name", ["jugs", "wolf", "romania_graph"])
def test_iterative_deepening_counts_as_the_exercise_says(name):
    puzzle = rulesolve.load(name)
    generated = expanded = 0

    def search(path, bound):
        nonlocal generated, expanded
        state = path[-1]
        if puzzle.is_goal(state) or len(path) > bound:
            return puzzle.is_goal(state)
        successors = [puzzle.result(state, move) for move in puzzle.actions(state)]
        generated, expanded = generated + len(successors), expanded + 1
        return any(search([*path, after], bound) for after in successors if after not in path)

    depth = next(bound for bound in itertools.count() if search([puzzle.initial], bound))
    stats = puzzle.solve(strategy="iddfs").stats
    # Each round generates the start again.
    assert (stats.generated, stats.expanded) == (generated + depth + 1, expanded)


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


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_text_may_be_indented_as_a_whole(newline):
    text = """
        start
          o _
          _ _
        goal __/_o
        rule hop (any): o_ -> _o
    """
    assert rulesolve.compile(text.replace("\n", newline)).solve().cost == 2


def test_a_note_on_how_a_board_was_read_is_a_warning():
    with pytest.warns(UserWarning, match="rows"):
        puzzle = rulesolve.load("eight", start="1 2 0 3 4 5 6 7 8")
    assert str(puzzle.initial) == "1 2 _/3 4 5/6 7 8"
