//! Recognising exact cover: every move only fills blanks, and every limit on the moves is one on pairs of them.
//!
//! Each conjunct of the goal either holds at the start, and so rules some pairs out, or does not, and so becomes items.

use itertools::Itertools;

use super::algorithm_x::CoverProblem;
use super::conflicts::Conflicts;
use super::demand::Demand;
use super::options::{CoverOption, OptionId, Options, Witness};
use crate::engine::budget::Limit;
use crate::engine::facts::Facts;
use crate::engine::task::linear_constraint::LinearConstraint;
use crate::engine::task::normal_form::goal_conjuncts;
use crate::language::model::{Condition, Cost, Model, MoveId, State, Var, test_on};

/// The table of conflicts has a bit for each pair.
const MAX_OPTIONS: usize = 25_000;

/// Every solution is a cover, though a cover may still fail the rest of the goal.
pub struct Cover {
    pub problem: CoverProblem,
    fillings: Vec<CoverOption>,
    /// No cover costs less.
    pub least_cost: Cost,
    /// Whether a goal state can hold more than a cover's options.
    pub has_extras: bool,
}

/// What the goal asks, as far as it is understood.
struct GoalItems<'a> {
    options: &'a Options<'a>,
    conflicts: Conflicts,
    /// Lists of options, from each of which one must be chosen.
    items: Vec<Vec<OptionId>>,
    demands: Vec<Demand>,
    /// Whether it asks more than that, so that a cover may fail it.
    asks_more: bool,
}

/// Whether there are moves, and each only fills blanks.
#[cfg(feature = "fronts")]
pub fn only_fills_blanks(facts: &Facts) -> bool {
    facts.move_count() > 0 && options(facts).is_ok()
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
        let found = facts.try_once(|| {
            let options = match options(facts) {
                Ok(options) => options,
                Err(why) => return Ok(Err(why)),
            };
            let memory = facts.budget.lease(facts.move_count().min(MAX_OPTIONS).pow(2) / 8)?;
            Ok(Self::find(options).map(|cover| (cover, memory)))
        })?;
        Ok(found.as_ref().map(|(cover, _)| cover).map_err(|why| *why))
    }

    fn find(options: Options) -> Result<Self, &'static str> {
        let goal =
            options.exact.model.goals.iter().exactly_one().map_err(|_| "there is not just one goal")?;
        let conflicts =
            Conflicts::of(&options).ok_or("the limits on the moves are not limits on pairs of them")?;
        let mut needs = GoalItems {
            options: &options,
            conflicts,
            items: Vec::new(),
            demands: Vec::new(),
            asks_more: false,
        };
        for conjunct in goal_conjuncts(goal) {
            needs.add(&conjunct);
        }
        if !needs.conflicts.are_mutual() {
            return Err("the order of the moves matters");
        }
        let partitions = needs.partitions();
        let GoalItems { conflicts: Conflicts { conflicting, banned }, mut items, asks_more, .. } = needs;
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
        if items.is_empty() || (has_extras && asks_more) {
            return Err("the goal does not come down to needs that each take exactly one move");
        }
        let problem =
            CoverProblem::new(conflicting, &items, options.all.iter().map(|option| option.cost).collect());
        Ok(Self { problem, fillings: options.all, least_cost, has_extras })
    }

    /// The move of each option.
    #[cfg(feature = "fronts")]
    pub fn all_moves(&self) -> impl Iterator<Item = MoveId> {
        self.fillings.iter().map(|filling| filling.id)
    }

    /// In reading order.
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
    fn add(&mut self, condition: &Condition) {
        let is_understood = if self.options.holds_at_first(condition) == Some(true) {
            self.conflicts.hold_all_to(self.options, condition)
        } else {
            self.add_need(condition).or_else(|| self.add_once_filled(condition))
        };
        self.asks_more |= is_understood.is_none();
    }

    /// Something that the start lacks. `None` if it may ask more than is added.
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

    /// A limit that only a blank breaks at the start, such as that no cell is like its neighbour. It may be
    /// one on pairs for each way to fill a cell that the goal wants filled.
    fn add_once_filled(&mut self, condition: &Condition) -> Option<()> {
        let options = self.options;
        let model = &options.exact.model;
        let is_wanted = |&var: &Var| {
            test_on(&model.goals[0].tests, var)
                .is_some_and(|values| !values.contains(model.start.values[var]))
        };
        options.open_vars(condition, &[]).into_iter().filter(is_wanted).find_map(|var| {
            let writers = options.writers[var].iter().map(|(option, _)| *option).collect();
            self.conflicts.hold_each_to(options, writers, condition)
        })
    }

    /// All the ways that were found to divide options into groups, of which a solution has one from each.
    fn partitions(&mut self) -> Vec<Vec<Vec<OptionId>>> {
        let mut partitions = Vec::new();
        for demand in &self.demands {
            let found = demand.partitions(self.options, &mut self.conflicts);
            self.asks_more |= found.is_empty();
            partitions.extend(found);
        }
        // The items are a demand too, and it may divide in other ways.
        let gains = self.items.iter().flatten().copied().sorted_unstable().dedup_with_count();
        let gains = gains.map(|(items, option)| (option, items as i64)).collect();
        if !self.items.is_empty() {
            let demand = Demand { gains, total: self.items.len() as i64 };
            partitions.extend(demand.partitions(self.options, &mut self.conflicts));
        }
        partitions
    }
}
