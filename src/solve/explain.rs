//! What the analyses find in a puzzle, and what `auto` makes of it.

use itertools::Itertools;

use super::Explanation;
use super::auto::Specialist;
use super::named::FIRST_TABLE_SIZE;
use super::task::{Setback, Task};
use crate::analysis::abstraction::{Pattern, plan};
use crate::analysis::distances::Metric;
use crate::analysis::potential::fixed_cost;
use crate::analysis::{Finding, invariants, linear};
use crate::model::Condition;
use crate::packed::Wide;
use crate::search::Meter;

impl Task<'_> {
    pub fn explain(&self) -> Result<Explanation, Setback> {
        let (compiled, simple, budget) = (self.compiled, &self.simple, &self.budget);
        let mut meter = Meter::new(budget.clone());
        let (linear, pagodas) = (linear::detect(simple), self.pagodas()?);
        let mut findings = vec![self.packing()];
        findings.extend(invariants::explain(simple, budget)?);
        findings.push(linear.as_ref().map_or_else(Finding::clone, linear::Linear::finding));
        findings.extend(pagodas.as_ref().map(|pagodas| pagodas.finding.clone()));
        findings.push(self.symmetries().finding.clone());
        findings.push(fixed_cost(simple, budget)?.map_or_else(|why| why, |fixed| fixed.finding));
        findings.extend([
            self.heuristics(),
            self.patterns(),
            self.sequences().finding(),
            self.backward_search(),
        ]);

        let invariant =
            if self.prune.invariants { invariants::refute(compiled, simple, budget)? } else { None };
        let proof = invariant.or(pagodas.and_then(|pagodas| pagodas.proof));
        let (method, reason) = if proof.is_some() {
            (
                "a proof".to_owned(),
                "the start cannot reach a goal, and the reason can be checked by hand".to_owned(),
            )
        } else if linear.is_ok() {
            (
                "linear".to_owned(),
                "the moves commute and add constants, so elimination needs no search".to_owned(),
            )
        } else {
            self.search_method(&mut meter)?
        };
        Ok(Explanation { stopped: None, findings, proof, method, reason })
    }

    fn search_method(&self, meter: &mut Meter) -> Result<(String, String), Setback> {
        let (algorithm, space) = self.first_search::<Wide>()?;
        let first = self.attempt(&algorithm, &space, meter, self.first_effort());
        let name = algorithm.strategy().name();
        let textbook =
            first.heuristic.as_ref().map_or(name.to_owned(), |heuristic| format!("{name} with {heuristic}"));
        if !first.yielded() {
            first.ending?;
            return Ok((
                textbook,
                format!(
                    "the puzzle is small: that search ends after visiting {} states",
                    meter.stats.visited
                ),
            ));
        }
        let (method, reason) = match self.specialist()? {
            Specialist::Guided => (textbook.as_str(), "that heuristic was asked for"),
            Specialist::FixedLength(_) => (
                "widening beams and dfs, in turn",
                "every solution is equally long, so the first one found is the shortest, and dfs is complete",
            ),
            Specialist::AnySolution => (
                "widening beams, or one tile at a time where a lone symbol carries them",
                "any solution will do",
            ),
            Specialist::Mover => (
                "idastar with additive pattern databases",
                "one symbol trades places with its neighbours, so each move carries one token; the tables grow as the search does",
            ),
            Specialist::Race => (
                "a race between astar, idastar and bidirectional, where each applies",
                "no structure settles it, so each gets the same effort, with growing pattern databases, and the one that gets farthest goes on",
            ),
        };
        Ok((method.to_owned(), reason.to_owned()))
    }

    fn packing(&self) -> Finding {
        let (layout, moves) = (&self.layout, &self.simple.model.moves);
        let bits: u32 = layout.fields.iter().map(|field| field.width).sum();
        let guarded = moves.iter().filter(|the_move| the_move.guard != Condition::TRUE).count();
        let text = format!(
            "{} of the {} cells and counters can change, and a state takes {bits} bits. The rules make {} moves, which \
             simplify to {}, {guarded} of them with a condition left to evaluate.",
            layout.live_vars().count(),
            layout.fields.len(),
            self.compiled.moves.len(),
            moves.len(),
        );
        Finding { topic: "States and moves", applies: true, text }
    }

    fn heuristics(&self) -> Finding {
        let start: Wide = self.layout.pack(&self.compiled.start);
        let guides = [self.metric(Metric::Hamming), self.metric(Metric::Manhattan), self.wrong_neighbours()];
        let values = guides.into_iter().flatten().filter_map(|guide| match guide.estimate(&start).ok()? {
            Some(0) => None,
            Some(cost) => Some(format!("{} gives {cost}", guide.name)),
            None => Some(format!("{} sees no way to a goal", guide.name)),
        });
        match values.collect_vec() {
            values if values.is_empty() => Finding {
                topic: "Heuristics",
                applies: false,
                text: "None that is derived says anything about the start.".to_owned(),
            },
            values => Finding {
                topic: "Heuristics",
                applies: true,
                text: format!("At the start, {}.", values.join(", ")),
            },
        }
    }

    fn patterns(&self) -> Finding {
        let plan = plan(&self.simple, self.counts(), FIRST_TABLE_SIZE as f64);
        let text = match &plan {
            Err(why) => format!("None: {why}."),
            Ok(plan) => format!(
                "Each table follows some of the {}. {} They are built if the search proves hard, and grow with it.",
                if matches!(plan.patterns[0], Pattern::Vars(_)) { "cells and counters" } else { "symbols" },
                if plan.additive {
                    "No move disturbs two tables, so their costs add up."
                } else {
                    "A move disturbs several tables, so the largest cost counts."
                },
            ),
        };
        Finding { topic: "Pattern databases", applies: plan.is_ok(), text }
    }

    fn backward_search(&self) -> Finding {
        let (applies, text) = match self.bidirectional(&mut self.space::<Wide>()) {
            Ok(_) => {
                (true, "The goal states can be listed, and the moves run backward from them.".to_owned())
            }
            Err(problem) => (false, format!("None: {}.", problem.message)),
        };
        Finding { topic: "Backward search", applies, text }
    }
}
