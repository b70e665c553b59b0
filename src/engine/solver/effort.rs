//! The thresholds by which methods are chosen and their time is shared out.
//!
//! Tests lower them, so that small puzzles reach the methods for large ones. Caps on the size of one analysis are not here:
//! each is a constant beside the code that it protects.

use crate::engine::heuristic::pdb::Growth;
use crate::engine::search::Work;

const MILLISECOND: Work = 1_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The states that a short search may generate, if they are of one word.
    pub short_search: u64,
    /// With no more states than this, a puzzle is left to the general methods.
    pub small_puzzle_states: f64,
    /// A linear puzzle with no more states than this is searched, if elimination leaves it unproved.
    pub searchable_states: f64,
    /// The states that a named IDA*, or a named best-first search, generates before it takes more threads.
    pub idastar_on_one_thread: u64,
    pub best_first_on_one_thread: u64,
    /// The same for an expert's A*.
    pub expert_on_one_thread: u64,
    /// The states that a named search generates before its first tables are replaced.
    pub first_tables_last: u64,
    /// The work of a search's first turn in the portfolio.
    pub first_turn: Work,
    /// The work done before those join the portfolio that take long to set up, and those that prove nothing.
    pub optimal_solvers_join: Work,
    pub satisficing_solvers_join: Work,
    /// For so long A* keeps a large share of the portfolio, since plain search might have ended by now.
    pub baseline_phase: Work,
    /// With no more states than this, A* keeps a large share throughout.
    pub small_space: f64,
    /// The steps after which exact cover first starts again in another order.
    pub first_restart: u64,
    /// The work of the SAT solver before any other method joins it. It also gets so much to explain a failure.
    pub sat_first_turn: Work,
    /// The nodes of IDA* that repay a search for a larger move-pruning automaton.
    pub long_automaton_nodes: u64,
    /// The least and the most moves that are looked at to shorten a solution.
    pub shortening: [u64; 2],
    /// The least and the most states that are visited to learn which rules never fire.
    pub idle_rules: [u64; 2],
    /// A designer's tools list so many states in passing, which costs about as much as a few searches, and so many
    /// for a review.
    #[cfg(feature = "fronts")]
    pub small_graph_states: u64,
    #[cfg(feature = "fronts")]
    pub review_graph_states: u64,
    /// The states of a census that repay a search for pagodas, before its solutions are counted.
    pub count_with_pagodas: u64,
    /// The states of a layer that are worth a shard, and so a thread, when solutions are counted.
    pub count_shard: usize,
    pub tables: Growth,
}

impl Default for Effort {
    fn default() -> Self {
        Self {
            short_search: 40_000,
            small_puzzle_states: 5000.0,
            searchable_states: 4e6,
            idastar_on_one_thread: 100_000,
            best_first_on_one_thread: 500_000,
            expert_on_one_thread: 10_000,
            first_tables_last: 2_000_000,
            first_turn: 2 * MILLISECOND,
            optimal_solvers_join: 30 * MILLISECOND,
            satisficing_solvers_join: 300 * MILLISECOND,
            baseline_phase: 2000 * MILLISECOND,
            small_space: 4e7,
            first_restart: 2000,
            sat_first_turn: 200 * MILLISECOND,
            long_automaton_nodes: 1_000_000,
            shortening: [20_000, 2_000_000],
            idle_rules: [5000, 500_000],
            #[cfg(feature = "fronts")]
            small_graph_states: 50_000,
            #[cfg(feature = "fronts")]
            review_graph_states: 2_000_000,
            count_with_pagodas: 1_000_000,
            count_shard: 8192,
            tables: Growth { first_size: 1 << 12, last_size: 1 << 28, credit: 10 * MILLISECOND, percent: 80 },
        }
    }
}
