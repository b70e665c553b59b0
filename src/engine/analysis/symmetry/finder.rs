//! Finds the symmetries of a puzzle, by testing each motion of the board and each exchange of two symbols.
//!
//! A candidate is a symmetry if it maps the domains, the goals, the `never`s and the moves onto themselves. The quick
//! tests come first, since most candidates fail them.

use super::image::{Image, MoveImage};
use super::map::Symmetry;
use super::motions;
use crate::engine::analysis::Finding;
use crate::engine::analysis::sums::{StepLimit, Unfinished};
use crate::engine::task::views::Exact;
use crate::language::model::{Value, test_on};
use foldhash::HashSet;
use itertools::Itertools;

/// A state is compared with its image under every member, so a larger group would not pay.
const MAX_GROUP: usize = 64;

/// The steps allowed in all. On running out, the symmetries found so far are kept.
const STEPS: usize = 1 << 23;

/// Each preserves the domains, the moves and their costs, every `never`, and the set of goals.
pub struct Symmetries {
    /// Those that keep the symbols: a whole group, less the identity.
    pub board: Vec<Symmetry>,
    /// Those that also rename symbols, so as to map the one goal onto itself.
    pub relabelled: Vec<Symmetry>,
    pub finding: Finding,
}

pub fn find(exact: &Exact) -> Symmetries {
    let mut finder = Finder::new(exact);
    let is_complete = finder.try_motions(&mut StepLimit::new(STEPS, None)).is_ok();
    let board = finder.group.split_off(1);
    let relabelled = finder.relabelled;
    let preserved = "the rules, the costs and the goal";
    let text = match (board.len(), relabelled.len()) {
        (0, 0) if is_complete => {
            format!("No turn, reflection or shift of the board was shown to preserve {preserved}.")
        }
        (0, 0) => "The puzzle is too large to try every turn, reflection and shift of the board.".into(),
        (0, 1) => {
            format!("One motion of the board preserves {preserved}, if the symbols are renamed with it.")
        }
        (0, many) => {
            format!("{many} motions of the board preserve {preserved}, if the symbols are renamed with them.")
        }
        (others, _) => {
            format!(
                "{} symmetries of the board, the identity among them, were shown to preserve {preserved}.",
                others + 1
            )
        }
    };
    let applies = !board.is_empty() || !relabelled.is_empty();
    Symmetries { board, relabelled, finding: Finding { topic: "Symmetry", applies, text } }
}

struct Finder<'a> {
    exact: &'a Exact,
    /// The identity comes first.
    group: Vec<Symmetry>,
    generators: Vec<Symmetry>,
    relabelled: Vec<Symmetry>,
    /// The moves under the identity, made only once a motion has passed the quicker tests.
    moves: Option<HashSet<MoveImage>>,
}

/// Sets of interchangeable symbols. The members of a set have the same fixed count, and exchanging any two of them
/// preserves the rules and the goal.
pub fn exchanges(exact: &Exact, counts: &[Option<usize>]) -> Vec<Vec<Value>> {
    let mut finder = Finder::new(exact);
    let step_limit = &mut StepLimit::new(STEPS, None);
    let mut sets: Vec<Vec<Value>> = Vec::new();
    let mut can_exchange = |first: Value, second: Value| {
        step_limit.spend(exact.model.cell_count() + counts.len())?;
        let exchange = Symmetry::exchange(&exact.model, first, second);
        Ok::<_, Unfinished>(
            counts[first as usize] == counts[second as usize] && finder.is_symmetry(&exchange, step_limit)?,
        )
    };
    'symbols: for symbol in counts.iter().positions(|count| count.is_some_and(|count| count > 0)) {
        let symbol = symbol as Value;
        for set in &mut sets {
            match can_exchange(set[0], symbol) {
                Ok(true) => {
                    set.push(symbol);
                    continue 'symbols;
                }
                Ok(false) => {}
                // The steps have run out, but the sets so far still hold.
                Err(_) => break 'symbols,
            }
        }
        sets.push(vec![symbol]);
    }
    sets.retain(|set| set.len() > 1);
    sets
}

impl<'a> Finder<'a> {
    fn new(exact: &'a Exact) -> Self {
        Self {
            exact,
            group: vec![Symmetry::identity(&exact.model)],
            generators: Vec::new(),
            relabelled: Vec::new(),
            moves: None,
        }
    }

    fn try_motions(&mut self, step_limit: &mut StepLimit) -> Result<(), Unfinished> {
        let model = &self.exact.model;
        let goal = self.complete_goal();
        for cells in motions::rigid_motions(&model.board) {
            step_limit.spend(16 * (model.cell_count() + model.symbols.count()))?;
            let Some(cells) = cells else { continue };
            if self.group.iter().chain(&self.relabelled).any(|known| known.cells == cells) {
                continue;
            }
            let plain = Symmetry { cells, symbols: self.group[0].symbols.clone() };
            let candidate = match &goal {
                Some(goal) => plain.renaming(goal),
                None => Some(plain.clone()),
            };
            let Some(candidate) = candidate else { continue };
            if candidate == plain {
                if 2 * self.group.len() <= MAX_GROUP && self.is_symmetry(&plain, step_limit)? {
                    self.extend_group(plain, step_limit)?;
                }
            } else if self.relabelled.len() < MAX_GROUP && self.is_symmetry(&candidate, step_limit)? {
                self.relabelled.push(candidate);
            }
        }
        Ok(())
    }

    /// The symbol in each cell, if there is one goal and it settles them all.
    fn complete_goal(&self) -> Option<Vec<Value>> {
        let goal = self.exact.model.goals.iter().exactly_one().ok()?;
        let symbol = |cell| {
            let domain = &self.exact.domains[cell];
            test_on(&goal.tests, cell)
                .map_or((domain.size() == 1).then(|| domain.value(0)), |test| test.single())
        };
        self.exact.model.cells().map(symbol).collect()
    }

    fn is_symmetry(&mut self, candidate: &Symmetry, step_limit: &mut StepLimit) -> Result<bool, Unfinished> {
        let model = &self.exact.model;
        let domains = &self.exact.domains;
        let image = Image::new(candidate);
        let identity = Image::new(&self.group[0]);
        for (cell, &to) in candidate.cells.iter().enumerate() {
            step_limit.spend(domains[cell].size() as usize)?;
            let fits = |symbol: Value| domains[to].code(candidate.symbols[symbol as usize]).is_some();
            if domains[cell].size() != domains[to].size() || !domains[cell].values().all(fits) {
                return Ok(false);
            }
        }
        let goals = |image: &Image| -> Option<HashSet<_>> {
            model.goals.iter().map(|goal| image.goal(goal)).collect()
        };
        let nevers = |image: &Image| -> Option<HashSet<_>> {
            model.nevers.iter().map(|never| image.condition(&never.condition)).collect()
        };
        // A condition that has no image may be changed in any way.
        let (Some(new_goals), Some(new_nevers)) = (goals(&image), nevers(&image)) else { return Ok(false) };
        if Some(new_goals) != goals(&identity) || Some(new_nevers) != nevers(&identity) {
            return Ok(false);
        }
        for the_move in model.moves.iter() {
            let mut size = 4 + the_move.tests.len() + the_move.writes.len();
            the_move.guard.reads(&mut |_| size += 1);
            step_limit.spend(16 * size)?;
        }
        let moves = self
            .moves
            .get_or_insert_with(|| model.moves.iter().filter_map(|each| identity.the_move(each)).collect());
        Ok(model.moves.iter().all(|each| image.the_move(each).is_some_and(|image| moves.contains(&image))))
    }

    /// Adds the symmetry and all its products, unless the group would grow too large.
    fn extend_group(&mut self, symmetry: Symmetry, step_limit: &mut StepLimit) -> Result<(), Unfinished> {
        let generators = self.generators.iter().cloned().chain([symmetry]).collect_vec();
        let mut group = self.group.clone();
        let mut done = 0;
        while done < group.len() {
            for generator in &generators {
                step_limit.spend(generator.cells.len() + generator.symbols.len() + group.len())?;
                let cells = group[done].cells.iter().map(|&cell| generator.cells[cell]).collect();
                let product = Symmetry { cells, symbols: generator.symbols.clone() };
                if !group.contains(&product) {
                    group.push(product);
                }
            }
            if group.len() > MAX_GROUP {
                return Ok(());
            }
            done += 1;
        }
        (self.group, self.generators) = (group, generators);
        Ok(())
    }
}
