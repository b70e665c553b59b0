//! The pieces and the rules without which the least cost and the uniqueness stay the same.

use itertools::Itertools;

use crate::app::design::bench::{Bench, Stop, decided};
use crate::app::design::pieces::Outlines;
use crate::app::design::printed::read_back_start;
use crate::app::design::rival::rival;
use crate::app::design::same_moves::is_rival;
use crate::app::design::state_graph::StateGraph;
use crate::app::design::{Decided, Piece, Route};
use crate::engine::budget::Limit;
use crate::engine::portfolio::SideBySide;
use crate::language::compile::Rulebook;
use crate::language::error::Error;
use crate::language::model::{Cost, MoveId};

/// Each was taken away alone: two of them may not both be spared.
pub struct Needless<T> {
    pub proved: Vec<T>,
    pub tried: usize,
    pub undecided: usize,
    /// What left those undecided.
    pub limit: Option<Limit>,
}

/// What must stay the same.
pub struct Standard<'a> {
    pub solution: &'a Route,
    pub rival: &'a Decided<Option<Route>>,
    /// Then the cost is free to change.
    pub only_fills_blanks: bool,
    /// Then listing the states of a level like it is likely to be quicker than several searches.
    pub has_few_states: bool,
}

enum Part<'a> {
    Piece(&'a Piece),
    Rule(usize),
}

pub fn find(
    bench: &Bench,
    book: &Rulebook,
    standard: &Standard,
) -> Result<(Needless<Piece>, Needless<usize>), Error> {
    let model = bench.model();
    // Without a blank there is nothing to leave in a piece's place.
    let list = || {
        Ok(model.symbols.blank().map(|_| Outlines::of(model).pieces(model, &model.start)).unwrap_or_default())
    };
    let listed = decided(bench.in_time(list))?;
    let pieces = listed.clone().unwrap_or_default();
    let parts = (0..model.rules.len()).map(Part::Rule).chain(pieces.iter().map(Part::Piece)).collect_vec();

    let mut verdicts: Vec<Decided<bool>> = vec![Err(Limit::Time); parts.len()];
    // The first pass is fair to each. What the easy ones leave of their time goes to the others.
    for _ in 0..2 {
        let open = verdicts.iter().positions(|verdict| *verdict == Err(Limit::Time)).collect_vec();
        let workers = SideBySide::new(open.len(), &bench.options);
        let shared = Bench::new(&bench.puzzle, &workers.share(bench.options.clone()));
        let judge = |position: usize, &part: &usize| {
            let bench = shared.sharing_time((open.len() - position).div_ceil(workers.count()));
            decided(bench.in_time(|| is_needless(&bench, book, &parts[part], standard)))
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

fn is_needless(bench: &Bench, book: &Rulebook, part: &Part, standard: &Standard) -> Result<bool, Stop> {
    let model = bench.model();
    let (without, kept) = match *part {
        Part::Piece(piece) => (without_piece(bench, book, piece), (0..model.moves.len()).collect_vec()),
        Part::Rule(rule) => {
            let kept = model.moves.iter().positions(|each| each.label.rule != rule).collect_vec();
            (Some(bench.with(bench.puzzle.keeping_moves(&kept))), kept)
        }
    };
    let Some(without) = without else { return Ok(false) };
    let renumbered = |route: &Route| -> Option<Vec<MoveId>> {
        route.moves.iter().map(|id| kept.binary_search(id).ok()).collect()
    };
    let known = [Some(standard.solution), standard.rival.as_ref().ok().and_then(Option::as_ref)];
    let survivors =
        known.into_iter().flatten().filter_map(|route| Route::replay(without.model(), renumbered(route)?));
    match plays_the_same(&without, survivors.collect(), standard) {
        // The rules cannot be worked out without it.
        Err(Stop::Error(_)) => Ok(false),
        verdict => verdict,
    }
}

/// `None` if what remains is no start for these rules.
fn without_piece(bench: &Bench, book: &Rulebook, piece: &Piece) -> Option<Bench> {
    let model = bench.model();
    let mut state = model.start.clone();
    let blank = model.symbols.blank()?;
    piece.cells.iter().for_each(|&cell| state.values[cell] = blank);
    read_back_start(bench, book, &state)
}

/// `survivors` are the known solutions that still work, which often saves a search.
fn plays_the_same(without: &Bench, mut survivors: Vec<Route>, standard: &Standard) -> Result<bool, Stop> {
    let cost = standard.solution.cost;
    survivors.retain(|route| route.cost == cost);
    let graph = if standard.has_few_states { StateGraph::if_small(without)? } else { None };
    let cheapest = if let Some(graph) = &graph {
        let will_do = |&least: &Cost| standard.only_fills_blanks || least == cost;
        graph.distance(0).filter(will_do).map(|_| without.route(graph.way_from(0))).transpose()?
    } else if standard.only_fills_blanks {
        without.cheapest()?
    } else if cost > 0 && without.solution_within(cost - 1)?.is_some() {
        None
    } else if let Some(survivor) = survivors.first() {
        Some(survivor.clone())
    } else {
        without.solution_within(cost)?.map(|moves| without.route(moves)).transpose()?
    };
    let Some(cheapest) = cheapest else { return Ok(false) };
    let was_unique = standard.rival.as_ref().map_err(|&limit| limit)?.is_none();
    let is_unique = !survivors.iter().any(|route| is_rival(without.model(), route, &cheapest))
        && rival(without, &cheapest, graph.as_ref())?.is_none();
    Ok(is_unique == was_unique)
}
