//! The pieces and the rules without which the least cost and the uniqueness stay the same.
//!
//! Each part is removed in turn, and the level is judged again. The known solutions are replayed first, since one
//! that still works often saves a search.

use itertools::Itertools;

use crate::app::design::game_pieces;
use crate::app::design::oracle::{NoAnswer, Oracle, decided};
use crate::app::design::pieces::Outlines;
use crate::app::design::printed::read_back_start;
use crate::app::design::same_moves::is_alternative;
use crate::app::design::state_graph::StateGraph;
use crate::app::design::uniqueness::find_alternative;
use crate::app::design::{Decided, Piece, Route};
use crate::engine::budget::Limit;
use crate::engine::portfolio::SideBySide;
use crate::language::compile::Rulebook;
use crate::language::error::Error;
use crate::language::model::{Cost, MoveId};

/// The parts of one kind that are needless. Each was removed alone, so it may not be possible to remove two together.
pub struct Needless<T> {
    pub proved: Vec<T>,
    pub tried: usize,
    pub undecided: usize,
    /// What left those undecided.
    pub limit: Option<Limit>,
}

/// What is known of the whole level, which must stay the same without a needless part.
pub struct Baseline<'a> {
    pub solution: &'a Route,
    pub alternative: &'a Decided<Option<Route>>,
    /// Whether the moves only fill blanks, in which case the cost may change.
    pub only_fills_cells: bool,
    /// Whether the level is so small that listing the states of a variant is likely to be quicker than several
    /// searches.
    pub has_few_states: bool,
}

enum Part<'a> {
    Piece(&'a Piece),
    Rule(usize),
}

pub fn find(
    oracle: &Oracle,
    book: &Rulebook,
    baseline: &Baseline,
) -> Result<(Needless<Piece>, Needless<usize>), Error> {
    let model = oracle.model();
    let list = || {
        if let Some(level) = model.game() {
            return Ok(game_pieces::pieces(level));
        }
        // Without a blank there is nothing to leave in a piece's place.
        Ok(model.symbols.blank().map(|_| Outlines::of(model).pieces(model, &model.start)).unwrap_or_default())
    };
    let listed = decided(oracle.within_time(list))?;
    let pieces = listed.clone().unwrap_or_default();
    let parts = (0..model.rules.len()).map(Part::Rule).chain(pieces.iter().map(Part::Piece)).collect_vec();

    let mut verdicts: Vec<Decided<bool>> = vec![Err(Limit::Time); parts.len()];
    // The first pass is fair to each. What the easy ones leave of their time goes to the others.
    for _ in 0..2 {
        let open = verdicts.iter().positions(|verdict| *verdict == Err(Limit::Time)).collect_vec();
        let workers = SideBySide::new(open.len(), &oracle.options);
        let shared = Oracle::new(&oracle.puzzle, &workers.share(oracle.options.clone()));
        let judge = |position: usize, &part: &usize| {
            let oracle = shared.sharing_time((open.len() - position).div_ceil(workers.count()));
            decided(oracle.within_time(|| is_needless(&oracle, book, &parts[part], baseline)))
        };
        for (&part, verdict) in open.iter().zip(workers.map(&open, judge)) {
            verdicts[part] = verdict?;
        }
    }
    let (of_rules, of_pieces) = verdicts.split_at(model.rules.len());
    let mut pieces = Needless::among(pieces.clone(), of_pieces);
    pieces.limit = pieces.limit.or(listed.err());
    Ok((pieces, Needless::among(0..model.rules.len(), of_rules)))
}

impl<T> Needless<T> {
    /// `None` if a limit left any undecided.
    pub fn all(&self) -> Option<&[T]> {
        self.limit.is_none().then_some(&self.proved)
    }

    fn among(parts: impl IntoIterator<Item = T>, verdicts: &[Decided<bool>]) -> Self {
        let limits = || verdicts.iter().filter_map(|verdict| verdict.err());
        Self {
            proved: parts
                .into_iter()
                .zip(verdicts)
                .filter(|(_, verdict)| **verdict == Ok(true))
                .map(|(part, _)| part)
                .collect(),
            tried: verdicts.len(),
            undecided: limits().count(),
            limit: limits().next(),
        }
    }
}

fn is_needless(oracle: &Oracle, book: &Rulebook, part: &Part, baseline: &Baseline) -> Result<bool, NoAnswer> {
    let model = oracle.model();
    let (without, kept) = match *part {
        Part::Piece(piece) => (without_piece(oracle, book, piece), (0..model.moves.len()).collect_vec()),
        Part::Rule(rule) => {
            let kept = model.moves.iter().positions(|each| each.label.rule != rule).collect_vec();
            (Some(oracle.with(oracle.puzzle.keeping_moves(&kept))), kept)
        }
    };
    let Some(without) = without else { return Ok(false) };
    let renumbered = |route: &Route| -> Option<Vec<MoveId>> {
        route.moves.iter().map(|id| kept.binary_search(id).ok()).collect()
    };
    let known = [Some(baseline.solution), baseline.alternative.as_ref().ok().and_then(Option::as_ref)];
    let still_valid =
        known.into_iter().flatten().filter_map(|route| Route::replay(without.model(), renumbered(route)?));
    match plays_the_same(&without, still_valid.collect(), baseline) {
        // The rules cannot be worked out without it.
        Err(NoAnswer::Error(_)) => Ok(false),
        verdict => verdict,
    }
}

/// `None` if what remains is no start for these rules.
fn without_piece(oracle: &Oracle, book: &Rulebook, piece: &Piece) -> Option<Oracle> {
    let model = oracle.model();
    if let Some(level) = model.game() {
        return Some(oracle.starting_from(game_pieces::start_without(level, piece)?));
    }
    let mut state = model.start.clone();
    let blank = model.symbols.blank()?;
    for &cell in piece.cells.iter() {
        state.values[cell] = blank;
    }
    read_back_start(oracle, book, &state)
}

/// `still_valid` are the known solutions that still work, which often saves a search.
fn plays_the_same(
    without: &Oracle,
    mut still_valid: Vec<Route>,
    baseline: &Baseline,
) -> Result<bool, NoAnswer> {
    let cost = baseline.solution.cost;
    still_valid.retain(|route| route.cost == cost);
    let graph = if baseline.has_few_states { StateGraph::if_small(without)? } else { None };
    let cheapest = if let Some(graph) = &graph {
        let will_do = |&least: &Cost| baseline.only_fills_cells || least == cost;
        graph.distance(0).filter(will_do).map(|_| without.route(graph.way_from(0))).transpose()?
    } else if baseline.only_fills_cells {
        without.cheapest()?
    } else if cost > 0 && without.solution_within(cost - 1)?.is_some() {
        None
    } else if let Some(valid) = still_valid.first() {
        Some(valid.clone())
    } else {
        without.solution_within(cost)?.map(|moves| without.route(moves)).transpose()?
    };
    let Some(cheapest) = cheapest else { return Ok(false) };
    let was_unique = baseline.alternative.as_ref().map_err(|&limit| limit)?.is_none();
    let is_unique = !still_valid.iter().any(|route| is_alternative(without.model(), route, &cheapest))
        && find_alternative(without, &cheapest, graph.as_ref())?.is_none();
    Ok(is_unique == was_unique)
}
