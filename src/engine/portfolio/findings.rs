//! What each analysis finds in a puzzle, in words.

use itertools::Itertools;

use crate::engine::analysis::distances::Metric;
use crate::engine::analysis::{Finding, invariants};
use crate::engine::budget::Limit;
use crate::engine::experts::{linear, player};
use crate::engine::facts::{Facts, needs_exact};
use crate::engine::heuristic::pdb::Planner;
use crate::engine::heuristic::{bounds, pairing, sorting};
use crate::engine::methods::bidirectional;
use crate::engine::solver::Request;
use crate::engine::solver::spaces::PackedSpace;
use crate::engine::successors::WideState;
use crate::language::error::grouped;
use crate::language::error::plural;
use crate::language::model::Condition;

pub fn findings(request: &Request) -> Result<Vec<Finding>, Limit> {
    let facts = &request.facts;
    let mut findings = vec![packing(facts)];
    if let Some(level) = facts.compiled.game() {
        let text = format!(
            "The game's rules expand to {}, which are matched on bit planes. A turn may change anything, so no invariant, bound or symmetry is sought.",
            grouped(level.program.rules.len())
        );
        findings.push(Finding { topic: "Turns", applies: true, text });
        return Ok(findings);
    }
    findings.extend(follow_ups(facts));
    findings.extend(invariants::explain(facts.relaxed(), &facts.budget)?);
    findings.push(linear::structure(facts).map_or_else(|why| why, |(_, linear)| linear.finding()));
    if request.prune.pagoda {
        findings.push(facts.pagodas()?.finding.clone());
    }
    findings.push(facts.symmetries().finding.clone());
    findings.extend(exchanges(facts));
    findings.extend(player::findings(request));
    findings.extend([
        facts.fixed_length()?.as_ref().map_or_else(Finding::clone, |fixed| fixed.finding.clone()),
        heuristics(facts),
        patterns(facts, request.options.effort.tables.first_size),
        if facts.exact().is_ok() { facts.move_pairs().finding() } else { needs_exact("Redundant moves") },
        backward_search(facts),
    ]);
    Ok(findings)
}

fn packing(facts: &Facts) -> Finding {
    let layout = facts.layout();
    let moves = facts.staged().0.model.moves.clone();
    let bits: u32 = layout.fields.iter().map(|field| field.width).sum();
    let guarded = moves.iter().filter(|the_move| the_move.guard != Condition::TRUE).count();
    let text = format!(
        "{} of the {} cells and counters can change, and a state takes {bits} bits. The rules make {} moves, which \
         simplify to {}, {guarded} of them with a condition left to evaluate.",
        layout.live_vars().count(),
        layout.fields.len(),
        facts.compiled.moves.len(),
        moves.len(),
    );
    Finding { topic: "States and moves", applies: true, text }
}

fn follow_ups(facts: &Facts) -> Option<Finding> {
    let text = format!(
        "The steps expand to {}. Invariants, pagodas and distances take each as a move that may be made or not, so they hold whatever follows a move.",
        plural(facts.compiled.rewrites().count() - facts.compiled.moves.len(), "rewrite")
    );
    facts.exact().is_err().then_some(Finding { topic: "Follow-ups", applies: true, text })
}

fn exchanges(facts: &Facts) -> Option<Finding> {
    let names = |set: &Vec<_>| set.iter().map(|&symbol| facts.compiled.symbols.name(symbol)).join(" ");
    let sets = facts.exchanges().iter().map(|set| format!("[{}]", names(set))).join(", ");
    let text = format!(
        "Neither the rules nor the goal tell apart the symbols within {sets}, so states that differ only in those are one."
    );
    (!sets.is_empty()).then_some(Finding { topic: "Like symbols", applies: true, text })
}

fn heuristics(facts: &Facts) -> Finding {
    let start: WideState = facts.start();
    let bounds = [
        bounds::metric(facts, Metric::Hamming),
        bounds::metric(facts, Metric::Distance),
        bounds::adjacency(facts),
        sorting::by_inversions(facts),
        sorting::by_cycles(facts),
        pairing::bound(facts),
    ];
    let mut values = bounds.into_iter().flatten().filter_map(|bound| match bound.of(&start) {
        Some(0) => None,
        Some(cost) => Some(format!("{} gives {}", bound.name, facts.compiled.decimal(cost))),
        None => Some(format!("{} sees no way to a goal", bound.name)),
    });
    let values = values.join(", ");
    let text = if values.is_empty() {
        "None that is derived says anything about the start.".to_owned()
    } else {
        format!("At the start, {values}.")
    };
    Finding { topic: "Heuristics", applies: !values.is_empty(), text }
}

fn patterns(facts: &Facts, size: u64) -> Finding {
    let planner = Planner::new(facts);
    let text = match &planner {
        Err(why) => format!("None: {why}."),
        Ok(planner) => format!(
            "Each table follows some of the {}. {} They are built if the search proves hard, and grow with it.",
            planner.subject(),
            match planner.plan(size as f64, true).len() {
                0 | 1 => "No move disturbs two tables, so their costs add up.",
                _ =>
                    "A move disturbs several tables, so the largest cost counts, or its cost is shared out if that gives more.",
            },
        ),
    };
    Finding { topic: "Pattern databases", applies: planner.is_ok(), text }
}

fn backward_search(facts: &Facts) -> Finding {
    let possible =
        bidirectional::goals(facts).and_then(|_| PackedSpace::<WideState>::plain(facts).reversible());
    let text = match &possible {
        Ok(_) => "The goal states can be listed, and the moves run backward from them.".to_owned(),
        Err(problem) => format!("None: {}.", problem.message),
    };
    Finding { topic: "Backward search", applies: possible.is_ok(), text }
}
