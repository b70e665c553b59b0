//! One exact-cover problem for a whole pack, in which a level's givens are options that are chosen already.
//!
//! The problem is that of the board with its givens rubbed out. If the givens are options of it and no two conflict, then
//! the level's start is reachable from that empty board, and its solutions are the covers that include them.

use super::algorithm_x::PartialCover;
use super::options::OptionId;
use super::recognise::Cover;
use crate::engine::budget::Limit;
use crate::engine::solver::Request;
use crate::engine::task::cache::TaskCache;
use crate::language::model::{Model, Move, State, Value};

/// The empty board of a pack's levels, and its problem.
struct EmptyBoard {
    model: Model,
    cover: Cover,
    /// For each variable, the options that fill nothing else, each with its value.
    singles: Vec<Vec<(Value, OptionId)>>,
}

/// The pack's problem, with this level's givens chosen. `None` if the level must be looked at by itself.
pub fn of_level<'a>(request: &'a Request<'a>) -> Result<Option<(&'a Cover, PartialCover)>, Limit> {
    let model = request.facts.compiled;
    let has_other_costs = || request.options.fewest_moves && model.has_costs();
    let Some(findings) = request.pack_findings().filter(|_| !has_other_costs()) else { return Ok(None) };
    let empty = match findings.get::<Option<EmptyBoard>>() {
        Some(known) => known,
        None => findings.insert(EmptyBoard::find(request)?),
    };
    let empty = empty.as_ref().filter(|empty| empty.model.has_rules_of(model));
    Ok(empty.and_then(|empty| Some((&empty.cover, empty.givens(&model.start)?))))
}

impl EmptyBoard {
    fn find(request: &Request) -> Result<Option<Self>, Limit> {
        let level = request.facts.compiled;
        if !only_fills_blanks(level) {
            return Ok(None);
        }
        let model = Model { start: level.start_without_givens(), ..level.clone() };
        if model.start == level.start || model.broken_never(&model.start) != Ok(None) {
            return Ok(None);
        }
        let tasks = TaskCache::default();
        let facts = request.facts.of_other_start(&model, &tasks);
        if !facts.has_safe_goals() || facts.most_states() <= request.options.effort.small_puzzle_states {
            return Ok(None);
        }
        let Ok((cover, _)) = Cover::find(&facts)? else { return Ok(None) };
        let mut singles = vec![Vec::new(); model.var_count()];
        for (option, filling) in
            cover.fillings.iter().enumerate().filter(|(option, _)| !cover.banned[*option])
        {
            if let [(var, value)] = filling.writes[..] {
                singles[var].push((value, option));
            }
        }
        Ok(Some(Self { model: model.clone(), cover, singles }))
    }

    fn givens(&self, start: &State) -> Option<PartialCover> {
        let problem = &self.cover.problem;
        let mut chosen = problem.nothing_chosen();
        for (var, (&value, &blank)) in start.values.iter().zip(&self.model.start.values).enumerate() {
            if value != blank {
                let &(_, option) = self.singles[var].iter().find(|(written, _)| *written == value)?;
                if !chosen.allows(option) {
                    return None;
                }
                chosen.choose(option, problem);
            }
        }
        // The search lists no cover for a board that is full already.
        (!chosen.is_complete()).then_some(chosen)
    }
}

/// A quick test, which spares any other puzzle a second task.
fn only_fills_blanks(model: &Model) -> bool {
    let blank = model.symbols.blank();
    let fills = |(the_move, _): (&Move, usize)| {
        model.cell_writes(the_move).all(|write| blank.is_some() && the_move.needs(write.var) == blank)
    };
    !model.has_follow_ups() && !model.moves.is_lifted() && model.moves.prototypes().all(fills)
}
