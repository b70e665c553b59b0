"""Puzzles as search problems, and the solver of the `rulesolve` command.

`load` and `compile` give a `Puzzle`. It has the operations of Russell and Norvig's search problems, for a
search of your own, and `solve`, for the engine's.
"""

from rulesolve._native import Answer, Error, Move, Puzzle, State, __version__, compile, load
from rulesolve._stats import Stats

__all__ = ["Answer", "Error", "Move", "Puzzle", "State", "Stats", "__version__", "compile", "load"]
