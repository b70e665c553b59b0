"""The counts of a search. They are plain data, so they can be compared, pickled and put in a table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Stats:
    """How much work a search did.

    Attributes:
        generated: The start, and every successor that was produced, duplicates too.
        visited: The distinct states that were stored.
        expanded: The states whose moves were listed. The goal is not one of them.
        max_depth: The most moves from the start to a generated state.
        max_frontier: The most states that waited at once, if the method keeps one frontier.
        branching: The effective branching factor, if a search found a solution.
        seconds: The time taken, with analyses and tables.
    """

    generated: int
    visited: int
    expanded: int
    max_depth: int
    max_frontier: int | None
    branching: float | None
    seconds: float
