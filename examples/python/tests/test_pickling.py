"""Puzzles, states and moves on their way to other processes."""

import multiprocessing
import pickle

import pytest

import rulesolve


def copied(value):
    return pickle.loads(pickle.dumps(value))


def successors(puzzle, state):
    return [(move, puzzle.result(state, move)) for move in puzzle.actions(state)]


def test_a_new_process_takes_a_puzzle_and_sends_back_its_states(eight):
    up = eight.actions(eight.initial)[0]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        after = pool.apply(rulesolve.Puzzle.result, (eight, eight.initial, up))
        moves = pool.apply(rulesolve.Puzzle.actions, (eight, after))
    assert str(after) == "7 _ 4/5 2 6/8 3 1"
    assert [str(eight.result(after, move)) for move in moves] == [
        "_ 7 4/5 2 6/8 3 1",
        "7 2 4/5 _ 6/8 3 1",
        "7 4 _/5 2 6/8 3 1",
    ]
    assert eight.result(after, moves[1]) in {eight.initial}


def test_a_second_load_takes_the_states_and_moves_of_the_first(eight):
    again = rulesolve.load("eight")
    assert successors(again, eight.initial) == successors(eight, again.initial)
    assert again.h(copied(eight.initial), "manhattan") == 18


def test_the_spelling_of_a_path_and_the_order_of_params_make_no_other_puzzle(game, monkeypatch):
    monkeypatch.chdir(game.parent)
    pegs = [
        rulesolve.load("pegline", params=params) for params in ({"n": 1, "holes": 1}, {"holes": 1, "n": 1})
    ]
    for one, other in (rulesolve.load(game), rulesolve.load(game.name)), pegs:
        assert successors(one, other.initial) == successors(other, one.initial)
        assert len({one, other, copied(one)}) == 1
    assert pegs[0] != rulesolve.load("pegline", params={"n": 2, "holes": 1})
    assert pegs[0] != "pegline"


def test_a_pickle_keeps_the_setup_and_needs_no_file(tmp_path, game):
    pack, board = tmp_path / "pack.xsb", tmp_path / "board.ron"
    pack.write_text("#####\n#@$.#\n#####\n\n######\n#@$ .#\n######\n")
    board.write_text('(counters: {"small": 3, "big": 5})')
    puzzles = [
        (rulesolve.load("sokoban", levels=pack, level=2), 2),
        (rulesolve.load("sokoban", level=2), 8),
        (rulesolve.load(game, level=2), 2),
        (rulesolve.load("pegline", params={"n": 1, "holes": 1}), 3),
        (rulesolve.load("romania_graph", start="Sibiu", goal="Rimnicu"), 80),
        (rulesolve.load("eight", scramble="R"), 1),
        # Emptying the small jug and pouring into it leaves 2 in the big one.
        (rulesolve.load("jugs", board=board, params={"want": 2}), 2),
    ]
    for file in pack, board, game:
        file.unlink()
    for puzzle, cost in puzzles:
        twin, state = copied((puzzle, puzzle.initial))
        assert twin.solve().cost == cost
        assert twin.initial == state == puzzle.initial
        assert successors(twin, state) == successors(puzzle, puzzle.initial)


def test_many_states_hold_their_rules_once(eight):
    states = [eight.initial for _ in range(1000)]
    assert pickle.dumps(states).count(b"misplaced") == pickle.dumps(states[0]).count(b"misplaced") > 0


def test_what_cannot_be_pickled_or_restored_says_why(eight):
    with pytest.raises(TypeError, match="`moves`, `path`, `cost` and `stats` can"):
        pickle.dumps(eight.solve(max_states=1))
    version = rulesolve.__version__.encode()
    with pytest.raises(rulesolve.Error, match="another version"):
        pickle.loads(pickle.dumps(eight.initial).replace(version, b"x" * len(version)))
