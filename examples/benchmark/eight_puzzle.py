"""Times the Python package on the 8-puzzle, beside a plain Python class for it.

    python examples/benchmark/eight_puzzle.py [RUNS]

Both sides run the same loops in one process, in alternation, and the fastest run counts.
"""

import sys
import time
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Protocol

import rulesolve

# Half of the 9! boards can be reached. The blank has 24 moves from its nine cells together.
STATES = 181_440
MOVES = STATES // 9 * 24

Board = tuple[int, ...]

STEPS = {"U": -3, "L": -1, "D": 3, "R": 1}


class Problem(Protocol):
    @property
    def initial(self) -> Any: ...
    def actions(self, state: Any) -> Sequence[Any]: ...
    def result(self, state: Any, action: Any) -> Hashable: ...


class EightPuzzle:
    """A board is a tuple, with 0 for the blank. Unlike the package, this trusts that a move is allowed."""

    initial = (7, 2, 4, 5, 0, 6, 8, 3, 1)

    def actions(self, state: Board) -> list[str]:
        blank = state.index(0)
        moves = []
        if blank >= 3:
            moves.append("U")
        if blank % 3 != 0:
            moves.append("L")
        if blank < 6:
            moves.append("D")
        if blank % 3 != 2:
            moves.append("R")
        return moves

    def result(self, state: Board, action: str) -> Board:
        blank = state.index(0)
        tile = blank + STEPS[action]
        cells = list(state)
        cells[blank], cells[tile] = cells[tile], 0
        return tuple(cells)


def reachable(problem: Problem) -> list[Hashable]:
    """Every state, by breadth-first search."""
    states, seen = [problem.initial], {problem.initial}
    for state in states:
        for action in problem.actions(state):
            after = problem.result(state, action)
            if after not in seen:
                seen.add(after)
                states.append(after)
    return states


def expand(problem: Problem, states: list[Hashable]) -> None:
    for state in states:
        for action in problem.actions(state):
            problem.result(state, action)


def seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def main(runs: int) -> None:
    problems: list[Problem] = [rulesolve.load("eight"), EightPuzzle()]
    sides = [(problem, reachable(problem)) for problem in problems]
    for problem, states in sides:
        counts = len(states), sum(len(problem.actions(state)) for state in states)
        if counts != (STATES, MOVES):
            sys.exit(f"{problem}: expected {STATES} states and {MOVES} moves, got {counts}")

    workloads: dict[str, Callable[[Problem, list[Hashable]], object]] = {
        "`actions` and `result` in every state of the 8-puzzle": expand,
        "a breadth-first search of it, written in Python": lambda problem, _: reachable(problem),
    }
    print("| Work | Seconds | A plain Python class's | Ratio |\n|---|--:|--:|--:|")
    for name, work in workloads.items():
        times = [[seconds(work, *side) for side in sides] for _ in range(runs)]
        ours, theirs = map(min, zip(*times, strict=True))
        print(f"| {name} | {ours:.3f} | {theirs:.3f} | {theirs / ours:.2f}x |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
