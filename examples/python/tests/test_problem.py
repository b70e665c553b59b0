"""A puzzle's states, moves, costs and estimates."""

import copy
import itertools
import math
from types import SimpleNamespace

import pytest

import rulesolve


def reachable(puzzle, most=math.inf):
    states, seen = [puzzle.initial], {puzzle.initial}
    for state in states:
        if len(states) > most:
            break
        for after in (puzzle.result(state, move) for move in puzzle.actions(state)):
            if after not in seen:
                seen.add(after)
                states.append(after)
    return states


def test_three_disks_of_hanoi_have_27_states_and_one_goal():
    puzzle = rulesolve.load("hanoi", params={"disks": 3})
    states = reachable(puzzle)
    assert len(states) == len(set(map(str, states))) == 3**3
    assert [state for state in states if puzzle.is_goal(state)] == [puzzle.goal]


def test_counters_are_part_of_a_state():
    # One of the two jugs is always empty or full.
    expected = {(small, big) for small in range(4) for big in range(6) if small in (0, 3) or big in (0, 5)}
    states = sorted(reachable(rulesolve.load("jugs")))
    assert [(state.counters["small"], state.counters["big"]) for state in states] == sorted(expected)


def test_states_are_ordered_by_their_symbols(eight):
    towns = [str(state) for state in sorted(reachable(rulesolve.load("romania_graph")))]
    assert len(towns) == 20
    assert towns == sorted(towns)
    boards = reachable(eight, 100)
    assert sorted(boards) == sorted(boards, key=str)


def test_states_and_moves_are_values(eight):
    start = eight.initial
    up, left = eight.actions(start)[:2]
    above = eight.result(start, up)
    (down,) = (move for move in eight.actions(above) if move.rule == "D")
    assert eight.result(above, down) == start != above
    assert {start: "start"}[eight.result(above, down)] == "start"
    assert start != str(start)
    assert up < left
    assert len({up, left, *eight.actions(start)}) == 4
    assert copy.deepcopy([start, up]) == [copy.copy(start), copy.copy(up)]
    assert (repr(start), repr(up)) == ("<State 7 2 4/5 _ 6/8 3 1>", "<Move U up at (1, 1)>")


def test_states_and_moves_fit_in_columns(eight):
    state = eight.initial
    assert f"{state:>19}|{eight.actions(state)[0]:.4}|{state}" == "  7 2 4/5 _ 6/8 3 1|U up|7 2 4/5 _ 6/8 3 1"


def test_puzzles_and_answers_fit_in_columns():
    puzzle = rulesolve.load("jugs")
    assert f"{puzzle:20}|{puzzle}" == "<Puzzle Water jugs> |<Puzzle Water jugs>"
    assert f"{puzzle.solve():.6}" == "Water "


def test_a_deep_copy_of_a_node_shares_its_puzzle(eight):
    node = SimpleNamespace(puzzle=eight, state=eight.initial, answer=eight.solve(strategy="astar"))
    twin = copy.deepcopy(node)
    assert twin.puzzle.result(twin.state, twin.answer.moves[0]) == node.answer.path[1]
    assert (copy.copy(eight), copy.copy(node.answer)) == (eight, node.answer)


def test_only_the_rows_show_marks():
    state = rulesolve.load("sokoban", start="#####/#@$.#/#####").initial
    assert (state.rows[1], str(state).split("/")[1]) == (list("#@$.#"), "# @ $ _ #")


def test_estimates_agree_with_their_definitions(eight):
    for state in reachable(eight, 200):
        tiles = [
            (int(tile), x, y) for y, row in enumerate(state.rows) for x, tile in enumerate(row) if tile != "_"
        ]
        distances = [abs(x - tile % 3) + abs(y - tile // 3) for tile, x, y in tiles]
        assert eight.h(state, "manhattan") == eight.h(state, "distance") == sum(distances)
        assert eight.h(state, "hamming") == eight.h(state, "misplaced") == sum(map(bool, distances))
        assert eight.h(state, heuristic="zero") == 0


@pytest.mark.parametrize("heuristic", [None, "pdb"])
def test_derived_estimates_are_bounds(eight, heuristic):
    assert 18 <= eight.h(eight.initial, heuristic) <= 26
    assert eight.h(eight.goal, heuristic) == 0


def test_a_dead_end_is_infinitely_far():
    puzzle = rulesolve.compile(
        "start _o_\ngoal __o\nrule on: o_ -> _o if x == 1\nrule back (left): o_ -> _o if x == 1"
    )
    estimates = {
        move.rule: puzzle.h(puzzle.result(puzzle.initial, move)) for move in puzzle.actions(puzzle.initial)
    }
    assert estimates == {"on": 0, "back": math.inf}


def test_costs_are_in_the_authors_units():
    puzzle = rulesolve.compile(
        "graph\n  S -> A 0.25\n  A -> G 1\nstart S\ngoal G\nheuristic guess\n  S 0.5\n  A 1\n  G 0\n"
    )
    answer = puzzle.solve()
    costs = list(map(puzzle.action_cost, answer.path, answer.moves))
    assert (repr(costs), answer.cost, puzzle.h(puzzle.initial)) == ("[0.25, 1]", 1.25, 0.5)


def test_the_third_editions_names():
    puzzle = rulesolve.load("romania_graph")
    arad = puzzle.initial
    to_zerind = puzzle.actions(arad)[0]
    zerind = puzzle.result(arad, to_zerind)
    assert puzzle.path_cost(10, arad, to_zerind, zerind) == puzzle.path_cost(10, zerind, None, arad) == 85
    assert puzzle.action_cost(arad, to_zerind, zerind) == 75
    assert (puzzle.h(SimpleNamespace(state=arad)), puzzle.value(arad)) == (366, -366)
    assert (puzzle.goal_test(arad), puzzle.goal_test(puzzle.goal)) == (False, True)
    assert not hasattr(rulesolve.load("jugs"), "goal")


def test_a_game_is_played_by_its_keys(game):
    puzzle = rulesolve.load(game, level=2)
    assert len(puzzle.levels) == 2
    state = puzzle.initial
    for _ in range(2):
        assert not puzzle.is_goal(state)
        (right,) = (move for move in puzzle.actions(state) if str(move) == "R")
        state = puzzle.result(state, right)
    assert (str(state), state.counters, puzzle.is_goal(state)) == (". . P @", {}, True)
    assert puzzle.solve().path[-1] == state
    assert puzzle.h(puzzle.initial) <= 2
    assert rulesolve.compile(game.read_text()).solve().cost == 1


def test_a_board_with_too_many_moves_to_write_out():
    puzzle = rulesolve.compile(
        "board grid(510, 510)\nstart all _ except P at (0, 0)\ngoal all _ except P at (1, 0)\n"
        "rule walk (any): P_ -> _P"
    )
    start = puzzle.initial
    assert [puzzle.is_goal(puzzle.result(start, move)) for move in puzzle.actions(start)] == [True, False]
    assert start._repr_html_() is None
    with pytest.raises(rulesolve.Error, match="moves written out"):
        puzzle.h(start)


def test_states_of_several_words():
    puzzle = rulesolve.load("cube3", scramble="R U")
    turns = itertools.product(puzzle.actions(puzzle.initial), repeat=2)
    ends = [puzzle.result(puzzle.result(puzzle.initial, first), second) for first, second in turns]
    # Two face turns reach the start, its 18 neighbours, and 243 more positions.
    assert len(set(ends)) == 1 + 18 + 243
    assert sum(map(puzzle.is_goal, ends)) == 1
