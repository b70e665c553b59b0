//! Pattern selection: which tables to build within a given size, and how to combine them.
//!
//! The tokens or variables that the goal cares about are cut into disjoint patterns. If no move disturbs two of them,
//! their tables simply add up. Otherwise a few tables stand alone and the largest value counts, beside one sum with
//! cost partitioning.

use std::sync::Arc;

use itertools::Itertools;

use super::cost_partitioning::{CostPartitioning, parts_for};
use super::databases::Table;
use super::numbering::{Numbering, groups};
use super::partition::compact_order;
use super::pattern::Pattern;
use super::placements::{MAX_TOKENS, Placements};
use super::{general_abstraction, piece_abstraction, tile_abstraction};
use crate::engine::budget::Limit;
use crate::engine::facts::Facts;
use crate::engine::search::Work;
use crate::engine::task::partial_evaluation::SMALL_DOMAIN;
use crate::engine::task::tokens::counts::background;
use crate::engine::task::tokens::generators::Generators;
use crate::engine::task::tokens::orbits::Tokens;
use crate::engine::task::tokens::sliding_tiles::SlidingTiles;
use crate::engine::task::views::Exact;
use crate::language::model::{Move, Source, Var};

/// More tables than this, of which only the largest value counts, cost more to look up than they save.
const MAX_MAXIMISED: usize = 4;
const MAX_ADDED: usize = 16;

/// More holes than this are forgotten: following them takes much room, and they are seldom in the way.
const MAX_SHARED: usize = 2;

/// Tables whose entries add up.
#[derive(Clone, PartialEq)]
pub struct PlannedSum {
    pub patterns: Vec<Pattern>,
    pub partitioning: CostPartitioning,
    /// For each move, how many tokens or patterns it disturbs.
    disturbed_per_move: Arc<[usize]>,
}

/// What the tables of a puzzle follow.
#[derive(Clone, Copy)]
enum Subject<'a> {
    Tiles(&'a SlidingTiles, &'a Tokens),
    Pieces(&'a Generators, &'a Tokens),
    Symbols(&'a Tokens),
    Vars,
}

pub struct Planner<'a> {
    facts: &'a Facts<'a>,
    exact: &'a Exact,
    subject: Subject<'a>,
    /// What is worth following, by orbit: kinds of token, or variables. Neighbours go into one pattern.
    items: Vec<Vec<usize>>,
    /// The kind of token that fills empty cells. It belongs to no one pattern.
    background: Option<usize>,
}

impl<'a> Planner<'a> {
    /// Fails with the reason why the puzzle has no tables.
    pub fn new(facts: &'a Facts<'a>) -> Result<Self, &'static str> {
        let exact = facts.exact()?;
        let goals = &exact.model.goals;
        if goals.is_empty() || goals.iter().any(|goal| goal.tests.is_empty()) {
            return Err(
                "a goal says nothing about any single cell or counter, so every pattern would already be solved",
            );
        }
        let mut planner =
            Self { facts, exact, subject: Subject::of(facts, exact)?, items: Vec::new(), background: None };
        match planner.subject.tokens() {
            Some(tokens) => planner.list_kinds(tokens),
            None => planner.list_vars(),
        }
        planner.items.retain(|items| !items.is_empty());
        if planner.items.is_empty() {
            Err("no symbol or cell can be followed by itself")
        } else {
            Ok(planner)
        }
    }

    pub fn tokens(&self) -> Option<Arc<Tokens>> {
        self.subject.tokens().and(self.facts.tokens()).cloned()
    }

    /// What the tables follow, in words.
    pub fn subject(&self) -> &'static str {
        match self.subject {
            Subject::Vars => "cells and counters",
            Subject::Pieces(_, tokens) if !tokens.are_single_cells() => {
                "pieces, which are cells that always travel together"
            }
            _ => "symbols",
        }
    }

    fn list_kinds(&mut self, tokens: &Tokens) {
        let exact = self.exact;
        let empty = background(exact).filter(|_| !tokens.are_pieces());
        let kinds = 0..tokens.kinds.len();
        self.background =
            kinds.clone().find(|&kind| tokens.poses(kind).any(|(.., symbols)| Some(symbols[0]) == empty));
        let is_constrained_by_goal = |&kind: &usize| {
            exact.model.goals.iter().any(|goal| tokens.homes(kind, goal).len() < tokens.poses(kind).count())
        };
        let followed = kinds.filter(|&kind| Some(kind) != self.background).filter(is_constrained_by_goal);
        self.items = vec![Vec::new(); tokens.orbits.len()];
        for kind in followed.sorted_by_cached_key(|&kind| tokens.homes(kind, &exact.model.goals[0])) {
            self.items[tokens.kinds[kind].orbit].push(kind);
        }
    }

    fn list_vars(&mut self) {
        let exact = self.exact;
        let mut is_followed =
            exact.domains.iter().map(|domain| (2..=SMALL_DOMAIN).contains(&domain.size())).collect_vec();
        for write in exact.model.moves.iter().flat_map(|the_move| &the_move.writes) {
            is_followed[write.var] &= !matches!(write.source, Source::Compute(_));
        }
        self.items = vec![(0..is_followed.len()).rev().filter(|&var| is_followed[var]).collect()];
    }

    /// Sums of tables that have at most `size` entries each. Where no move disturbs two tables there is
    /// one sum. Otherwise a few tables stand alone, and with `split` a sum shares each move's cost out.
    pub fn plan(&self, size: f64, split: bool) -> Vec<PlannedSum> {
        let exact = self.exact;
        let costs = exact.model.moves.iter().map(|the_move| exact.least_cost(the_move)).collect_vec();
        let runs = self.items.iter().map(|items| self.runs(items, size)).collect_vec();
        let disjoint = runs.iter().flatten().take(MAX_ADDED).map(|run| self.pattern(run)).collect_vec();
        let disturbed_per_move: Arc<[usize]> = self.disturbed_per_move(&disjoint).into();
        let sum = |patterns, parts| PlannedSum {
            patterns,
            partitioning: CostPartitioning::new(&costs, parts),
            disturbed_per_move: disturbed_per_move.clone(),
        };
        if disjoint.is_empty() {
            return Vec::new();
        }
        if disturbed_per_move.iter().all(|&count| count <= 1) {
            return vec![sum(disjoint, Some(1))];
        }

        // Orbits take turns, so that a cube has tables of its corners and of its edges.
        let mut alone = Vec::new();
        for nth in 0..MAX_MAXIMISED {
            let nth_runs =
                runs.iter().zip(&self.items).filter_map(|(runs, items)| Some((runs.get(nth)?, items)));
            alone.extend(nth_runs.map(|(run, items)| self.pattern(&self.filled_up(run, items, size))));
        }
        let mut sums =
            alone.into_iter().take(MAX_MAXIMISED).map(|pattern| sum(vec![pattern], None)).collect_vec();
        if split && disjoint.len() > 1 {
            sums.push(sum(disjoint, Some(parts_for(&disturbed_per_move))));
        }
        sums
    }

    fn pattern(&self, items: &[usize]) -> Pattern {
        match self.subject {
            Subject::Vars => Pattern::Vars(items.to_vec()),
            Subject::Symbols(tokens) => {
                let shared = self.background.filter(|&kind| tokens.kinds[kind].tokens.len() <= MAX_SHARED);
                Pattern::Tokens { own: items.to_vec(), shared }
            }
            _ => Pattern::Tokens { own: items.to_vec(), shared: None },
        }
    }

    /// How many entries its table has. Infinite if it cannot have one.
    fn size(&self, pattern: &Pattern) -> f64 {
        let (Pattern::Tokens { own, .. }, Some(tokens)) = (pattern, self.subject.tokens()) else {
            let vars = if let Pattern::Vars(vars) = pattern { &vars[..] } else { &[] };
            return vars.iter().map(|&var| self.exact.domains[var].size() as f64).product();
        };
        let groups = groups(&pattern.kinds().collect_vec(), tokens);
        let most_tokens =
            if let Subject::Tiles(..) = self.subject { tile_abstraction::MAX_TILES } else { MAX_TOKENS };
        if groups.iter().map(|group| group.count).sum::<usize>() <= most_tokens {
            Placements::count(tokens.orbit_of(own[0]).slots.len(), &groups)
        } else {
            f64::INFINITY
        }
    }

    /// Cuts `items` into runs that are as long as `size` allows. One that is too large by itself is left out.
    fn runs(&self, items: &[usize], size: f64) -> Vec<Vec<usize>> {
        let fits = |run: &[usize]| self.size(&self.pattern(run)) <= size;
        let mut runs: Vec<Vec<usize>> = Vec::new();
        for &item in items.iter().filter(|&&item| fits(&[item])) {
            crate::language::checkpoint::spend(MAX_TOKENS);
            match runs.last_mut() {
                Some(run) if fits(&[run, &[item][..]].concat()) => run.push(item),
                _ => runs.push(vec![item]),
            }
        }
        self.regrouped(&runs).unwrap_or(runs)
    }

    /// Runs of the same lengths, of tiles that end near each other. `None` unless all tiles differ.
    fn regrouped(&self, runs: &[Vec<usize>]) -> Option<Vec<Vec<usize>>> {
        let Subject::Tiles(sliding, tokens) = self.subject else { return None };
        let kinds = runs.concat();
        if runs.len() < 2 || kinds.iter().any(|&kind| tokens.kinds[kind].tokens.len() > 1) {
            return None;
        }
        let goal_slot =
            |kind| tokens.homes(kind, &self.exact.model.goals[0]).first().map(|&slot| usize::from(slot));
        let goal_slots: Vec<usize> = kinds.iter().map(|&kind| goal_slot(kind)).collect::<Option<_>>()?;
        let order =
            compact_order(&goal_slots, goal_slot(self.background?)?, &sliding.distances(), runs[0].len());
        Some(
            order
                .chunks(runs[0].len())
                .map(|group| group.iter().map(|&tile| kinds[tile]).collect())
                .collect(),
        )
    }

    /// A table that stands alone may overlap others, so a short run takes in the items before it.
    fn filled_up(&self, run: &[usize], items: &[usize], size: f64) -> Vec<usize> {
        let mut run = run.to_vec();
        for &item in items.iter().rev().take(4 * MAX_TOKENS) {
            if !run.contains(&item) && self.size(&self.pattern(&[&run, &[item][..]].concat())) <= size {
                run.push(item);
            }
        }
        run
    }

    /// For each move, the most tokens that it disturbs. For patterns of variables, it is how many of those it writes
    /// to.
    fn disturbed_per_move(&self, disjoint: &[Pattern]) -> Vec<usize> {
        let model = &self.exact.model;
        let each_move = |count: &dyn Fn(&Move) -> usize| model.moves.iter().map(count).collect();
        match self.subject {
            Subject::Tiles(..) => each_move(&|_| 1),
            Subject::Pieces(_, tokens) => {
                let slots = tokens.orbits.iter().flat_map(|orbit| &orbit.slots);
                each_move(&|the_move| {
                    slots
                        .clone()
                        .filter(|cells| cells.iter().any(|&cell| the_move.write_to(cell).is_some()))
                        .count()
                })
            }
            Subject::Symbols(_) => {
                let empty = background(self.exact);
                each_move(&|the_move| {
                    let cells =
                        the_move.writes.iter().map(|write| write.var).filter(|&var| model.is_cell(var));
                    cells
                        .filter(|&cell| the_move.needs(cell).is_none_or(|symbol| Some(symbol) != empty))
                        .count()
                })
            }
            Subject::Vars => each_move(&|the_move| {
                let is_written = |var: &Var| the_move.write_to(*var).is_some();
                disjoint
                    .iter()
                    .filter(|pattern| matches!(pattern, Pattern::Vars(vars) if vars.iter().any(is_written)))
                    .count()
            }),
        }
    }

    /// An estimate of the work of building a table.
    pub fn work(&self, pattern: &Pattern, partitioning: CostPartitioning) -> Work {
        let moves = self.exact.model.moves.len() as f64;
        let has_unit_costs = self.facts.step_cost().is_some() && !partitioning.splits_costs();
        let (per_entry, to_begin) = match self.subject {
            Subject::Tiles(..) => (if has_unit_costs { 200.0 } else { 350.0 }, 0.0),
            Subject::Pieces(..) if has_unit_costs => (60.0 + 5.0 * moves, 0.0),
            Subject::Pieces(..) => (60.0 + 30.0 * moves, 0.0),
            Subject::Symbols(_) | Subject::Vars => (150.0 + 60.0 * moves.min(12.0), 3000.0 * moves),
        };
        (to_begin + per_entry * self.size(pattern)) as Work
    }

    /// `None` if the pattern's moves cannot be run backward.
    pub fn build(&self, pattern: &Pattern, sum: &PlannedSum) -> Result<Option<Table>, Limit> {
        let (layout, budget) = (self.facts.layout(), &self.facts.budget);
        let exact = self.exact;
        let goals = &exact.model.goals[..];
        let numbering = Numbering::new(pattern, layout, self.subject.tokens());
        let entries = match (self.subject, &numbering) {
            (Subject::Tiles(sliding, tokens), Numbering::Tokens(numbering)) => {
                Some(tile_abstraction::table((sliding, tokens, goals), numbering, sum.partitioning, budget)?)
            }
            (Subject::Pieces(generators, tokens), Numbering::Tokens(numbering)) => {
                Some(piece_abstraction::table(
                    (generators, tokens, goals),
                    numbering,
                    (sum.partitioning, &sum.disturbed_per_move),
                    budget,
                )?)
            }
            _ => general_abstraction::table(
                (self.facts, self.exact),
                pattern,
                &numbering,
                (sum.partitioning, &sum.disturbed_per_move),
            )?,
        };
        Ok(entries.map(|entries| Table { pattern: pattern.clone(), numbering, entries }))
    }
}

impl<'a> Subject<'a> {
    fn of(facts: &'a Facts, exact: &Exact) -> Result<Self, &'static str> {
        let writes = exact.model.moves.iter().flat_map(|the_move| &the_move.writes);
        let copies = writes.clone().any(|write| matches!(write.source, Source::Copy(_)));
        let cycles = writes.clone().any(|write| matches!(write.source, Source::Cycle(_)));
        let counts = facts.counts();
        let rearranges =
            !counts.contains(&None) && counts.iter().flatten().filter(|&&count| count > 0).count() > 3;
        if !copies && !rearranges {
            return Ok(Self::Vars);
        } else if cycles {
            return Err("the moves both carry symbols and cycle them");
        }
        let tokens = facts.tokens().ok_or("there are too many cells and symbols to follow")?;
        Ok(match (facts.generators(), facts.sliding_tiles()) {
            (Some(generators), _) if tokens.are_pieces() => Self::Pieces(generators, tokens),
            (_, Some(sliding)) if sliding.cells.len() <= tile_abstraction::MAX_SLOTS => {
                Self::Tiles(sliding, tokens)
            }
            _ => Self::Symbols(tokens),
        })
    }

    fn tokens(self) -> Option<&'a Tokens> {
        match self {
            Self::Tiles(_, tokens) | Self::Pieces(_, tokens) | Self::Symbols(tokens) => Some(tokens),
            Self::Vars => None,
        }
    }
}
