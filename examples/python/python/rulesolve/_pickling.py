"""Makes puzzles, states and moves again from their pickles. Stored pickles name these functions."""

import functools

from rulesolve._native import Move, Puzzle, State, from_recipe

# A worker gets its states in many pickles, and must not compile the puzzle for each.
_compile = functools.lru_cache(maxsize=16)(from_recipe)


def puzzle(recipe: str) -> Puzzle:
    """Compiles a puzzle, unless that was done lately."""
    return _compile(recipe)


def state(recipe: str, values: list[int]) -> State:
    """Gives the state whose variables have these values."""
    return puzzle(recipe)._state_with(values)


def move(recipe: str, index: int) -> Move:
    """Gives the move that has this position among all of its puzzle's."""
    return puzzle(recipe)._move_at(index)
