//! Recognising exact cover: every move only fills blanks, and every limit on the moves is one on pairs of them.
//!
//! Each conjunct of the goal either holds at the start, and so rules some pairs out, or does not, and so becomes items.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::algorithm_x::CoverProblem;
use super::conflicts::Conflicts;
use super::demand::Demand;
use super::options::{CoverOption, OptionId, Options, Witness};
use crate::engine::budget::{Lease, Limit};
use crate::engine::facts::Facts;
use crate::engine::task::linear_constraint::LinearConstraint;
use crate::engine::task::normal_form::goal_conjuncts;
use crate::language::model::{Condition, Cost, Model, MoveId, State};

/// The table of conflicts has a bit for each pair.
const MAX_OPTIONS: usize = 25_000;

const NO_COVER: &str = "the goal does not come down to needs that each take exactly one move";

/// Every solution is a cover, though a cover may still fail the rest of the goal.
pub struct Cover {
    pub problem: CoverProblem,
    /// Their numbers are those of the compiled moves.
    pub fillings: Vec<CoverOption>,
    /// The options that no solution has.
    pub banned: FixedBitSet,
    /// No cover costs less.
    pub least_cost: Cost,
    /// Whether a goal state can hold more than a cover's options.
    pub has_extras: bool,
}

/// What the goal asks.
struct GoalItems<'a> {
    options: &'a Options<'a>,
    conflicts: Conflicts,
    /// Lists of options, from each of which one must be chosen.
    items: Vec<Vec<OptionId>>,
    demands: Vec<Demand>,
}

fn options<'a>(facts: &'a Facts) -> Result<Options<'a>, &'static str> {
    let options = Options::of(facts.exact()?).ok_or("some move does more than fill blanks")?;
    if options.all.len() > MAX_OPTIONS {
        return Err("there are too many moves to compare each pair");
    }
    Ok(options)
}

impl Cover {
    /// The puzzle as an exact cover, or why it is none. The table of conflicts may meet the memory limit.
    pub fn of<'a>(facts: &'a Facts) -> Result<Result<&'a Self, &'static str>, Limit> {
        let found = facts.try_once(|| Self::find(facts))?;
        Ok(found.as_ref().map(|(cover, _)| cover).map_err(|why| *why))
    }

    /// The same, with the memory that it takes, for a caller that keeps it.
    pub fn find(facts: &Facts) -> Result<Result<(Self, Lease), &'static str>, Limit> {
        let options = match options(facts) {
            Ok(options) => options,
            Err(why) => return Ok(Err(why)),
        };
        let memory = facts.budget.lease(facts.move_count().min(MAX_OPTIONS).pow(2) / 8)?;
        Ok(Self::of_options(options).map(|cover| (cover, memory)))
    }

    fn of_options(options: Options) -> Result<Self, &'static str> {
        let goal =
            options.exact.model.goals.iter().exactly_one().map_err(|_| "there is not just one goal")?;
        let conflicts =
            Conflicts::of(&options).ok_or("the limits on the moves are not limits on pairs of them")?;
        let mut needs = GoalItems { options: &options, conflicts, items: Vec::new(), demands: Vec::new() };
        for conjunct in goal_conjuncts(goal) {
            needs.add(&conjunct).ok_or(NO_COVER)?;
        }
        if !needs.conflicts.are_mutual() {
            return Err("the order of the moves matters");
        }
        let partitions = needs.partitions().ok_or(NO_COVER)?;
        let GoalItems { conflicts: Conflicts { conflicting, banned }, mut items, .. } = needs;
        let cheapest =
            |group: &Vec<OptionId>| group.iter().map(|&option| options.all[option].cost).min().unwrap_or(0);
        let least_costs =
            partitions.iter().map(|groups| groups.iter().map(cheapest).fold(0, Cost::saturating_add));
        let least_cost = least_costs.max().unwrap_or(0);

        items.extend(partitions.into_iter().flatten());
        items.iter_mut().for_each(|item| item.retain(|&option| !banned[option]));
        let items = items.into_iter().unique().collect_vec();
        let mut useful = banned.clone();
        items.iter().for_each(|item| useful.extend(item.iter().copied()));
        let has_extras = !useful.is_full();
        if items.is_empty() {
            return Err(NO_COVER);
        }
        let problem =
            CoverProblem::new(conflicting, &items, options.all.iter().map(|option| option.cost).collect());
        let compiled = |option: CoverOption| CoverOption { id: options.exact.origins[option.id], ..option };
        let fillings = options.all.into_iter().map(compiled).collect();
        Ok(Self { problem, fillings, banned, least_cost, has_extras })
    }

    /// The compiled moves, in reading order.
    pub fn moves(&self, chosen: &[OptionId]) -> Vec<MoveId> {
        let first_cell = |option: &&OptionId| self.fillings[**option].writes[0].0;
        chosen.iter().sorted_by_cached_key(first_cell).map(|&option| self.fillings[option].id).collect()
    }

    pub fn state(&self, model: &Model, chosen: &[OptionId]) -> State {
        let mut state = model.start.clone();
        for &(var, value) in chosen.iter().flat_map(|&option| &self.fillings[option].writes) {
            state.values[var] = value;
        }
        state
    }
}

impl GoalItems<'_> {
    /// `None` if the condition asks more than items and conflicts can say.
    fn add(&mut self, condition: &Condition) -> Option<()> {
        if self.options.holds_at_first(condition)? {
            self.conflicts.hold_all_to(self.options, condition)
        } else {
            self.add_need(condition)
        }
    }

    /// Something that the start lacks.
    fn add_need(&mut self, condition: &Condition) -> Option<()> {
        if let Some(Witness::OneOf(mut members)) = self.options.witness(condition, true, &[]) {
            members.sort_unstable();
            members.dedup();
            if let Condition::Holds(var, _) = condition {
                let writers = self.options.writers[*var].iter().map(|(option, _)| *option);
                self.conflicts.banned.extend(writers.filter(|option| members.binary_search(option).is_err()));
            }
            if !self.conflicts.is_clique(&members) {
                return None;
            }
            self.items.push(members);
            return Some(());
        }
        let constraint = LinearConstraint::of(condition, true, &|var| self.options.known(var, &[]))?;
        let (at_first, gains) = self.options.gains(&constraint, &[])?;
        let (sign, wanted) = if at_first < 0 || constraint.least() == Some(1) {
            (1, constraint.least()?)
        } else {
            (-1, constraint.most()?)
        };
        let gains = gains.into_iter().map(|(option, gain)| (option, sign * gain)).collect_vec();
        let demand = Demand { gains, total: sign * (wanted - at_first) };
        if demand.gains.iter().any(|(_, gain)| *gain <= 0) {
            return None;
        }
        self.demands.push(demand);
        Some(())
    }

    /// All the ways that were found to divide options into groups, of which a solution has one from each.
    /// `None` if some demand of the goal does not divide so.
    fn partitions(&mut self) -> Option<Vec<Vec<Vec<OptionId>>>> {
        let mut partitions = Vec::new();
        for demand in &self.demands {
            let found = demand.partitions(self.options, &mut self.conflicts);
            if found.is_empty() {
                return None;
            }
            partitions.extend(found);
        }
        // The items are a demand too, and it may divide in other ways.
        let gains = self.items.iter().flatten().copied().sorted_unstable().dedup_with_count();
        let gains = gains.map(|(items, option)| (option, items as i64)).collect();
        if !self.items.is_empty() {
            let demand = Demand { gains, total: self.items.len() as i64 };
            partitions.extend(demand.partitions(self.options, &mut self.conflicts));
        }
        Some(partitions)
    }
}
