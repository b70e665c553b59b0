//! Puzzles whose moves only fill blanks, in any order, under limits on pairs of them: exact cover.

use itertools::Itertools;

use super::algorithm_x::CoverProblem;
use super::conflicts::Conflicts;
use super::demand::Demand;
use super::options::{Filling, OptionId, Options, Witness};
use crate::engine::task::linear_constraint::{LinearConstraint, for_each_goal_part};
use crate::engine::task::views::Exact;
use crate::language::model::{Condition, Cost, Model, MoveId, State, Var, test_on};

/// The table of conflicts has a bit for each pair.
const MOST_OPTIONS: usize = 25_000;

/// Every solution is a cover, though a cover may still fail the rest of the goal.
pub struct Cover {
    pub problem: CoverProblem,
    fillings: Vec<Filling>,
    /// No cover costs less.
    pub least_cost: Cost,
    /// Whether a goal state can hold more than a cover's options.
    pub has_extras: bool,
}

/// What the goal asks, as far as it is understood.
struct Wants<'a> {
    options: &'a Options<'a>,
    conflicts: Conflicts,
    /// Lists of options, from each of which one must be chosen.
    items: Vec<Vec<OptionId>>,
    demands: Vec<Demand>,
    /// Whether it asks more than that, so that a cover may fail it.
    asks_more: bool,
}

impl Cover {
    /// The memory that finding one takes.
    pub fn bytes(exact: &Exact) -> usize {
        exact.model.moves.len().min(MOST_OPTIONS).pow(2) / 8
    }

    pub fn options(exact: &Exact) -> Result<Options<'_>, &'static str> {
        let options = Options::of(exact).ok_or("some move does more than fill blanks")?;
        (options.all.len() <= MOST_OPTIONS)
            .then_some(options)
            .ok_or("there are too many moves to compare each pair")
    }

    pub fn find(options: Options) -> Result<Self, &'static str> {
        let goal =
            options.exact.model.goals.iter().exactly_one().map_err(|_| "there is not just one goal")?;
        let conflicts =
            Conflicts::of(&options).ok_or("the limits on the moves are not limits on pairs of them")?;
        let mut wants =
            Wants { options: &options, conflicts, items: Vec::new(), demands: Vec::new(), asks_more: false };
        for_each_goal_part(goal, &mut |part, truth| wants.add(part, truth));
        if !wants.conflicts.are_mutual() {
            return Err("the order of the moves matters");
        }
        let partitions = wants.partitions();
        let Wants { conflicts: Conflicts { rivals, banned }, mut items, asks_more, .. } = wants;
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
            CoverProblem::new(rivals, &items, options.all.iter().map(|option| option.cost).collect());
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
        chosen.iter().sorted_by_key(first_cell).map(|&option| self.fillings[option].id).collect()
    }

    pub fn state(&self, model: &Model, chosen: &[OptionId]) -> State {
        let mut state = model.start.clone();
        for &(var, value) in chosen.iter().flat_map(|&option| &self.fillings[option].writes) {
            state.values[var] = value;
        }
        state
    }
}

impl Wants<'_> {
    fn add(&mut self, condition: &Condition, truth: bool) {
        let is_understood = match self.options.holds_at_first(condition) == Some(truth) {
            true => self.conflicts.hold_all_to(self.options, condition, truth),
            false => self.add_need(condition, truth).or_else(|| self.add_once_filled(condition, truth)),
        };
        self.asks_more |= is_understood.is_none();
    }

    /// Something that the start lacks. `None` if it may ask more than is added.
    fn add_need(&mut self, condition: &Condition, truth: bool) -> Option<()> {
        if let Some(Witness::OneOf(mut members)) = self.options.witness(condition, truth, &[]) {
            members.sort_unstable();
            members.dedup();
            if let Condition::Holds(var, _) = condition {
                let writers = self.options.writers[*var].iter().map(|(option, _)| *option);
                self.conflicts.banned.extend(writers.filter(|option| members.binary_search(option).is_err()));
            }
            return self.conflicts.is_clique(&members).then(|| self.items.push(members));
        }
        let tally = LinearConstraint::of(condition, truth, &|var| self.options.known(var, &[]))?;
        let (at_first, gains) = self.options.gains(&tally, &[])?;
        let (sign, wanted) =
            if at_first < 0 || tally.least() == Some(1) { (1, tally.least()?) } else { (-1, tally.most()?) };
        let gains = gains.into_iter().map(|(option, gain)| (option, sign * gain)).collect_vec();
        let demand = Demand { gains, total: sign * (wanted - at_first) };
        demand.gains.iter().all(|(_, gain)| *gain > 0).then(|| self.demands.push(demand))
    }

    /// A limit that only a blank breaks at the start, such as that no cell is like its neighbour. It may be
    /// one on pairs for each way to fill a cell that the goal wants filled.
    fn add_once_filled(&mut self, condition: &Condition, truth: bool) -> Option<()> {
        let options = self.options;
        let model = &options.exact.model;
        let is_wanted = |&var: &Var| {
            test_on(&model.goals[0].tests, var)
                .is_some_and(|values| !values.contains(model.start.values[var]))
        };
        options.open_vars(condition, &[]).into_iter().filter(is_wanted).find_map(|var| {
            let writers = options.writers[var].iter().map(|(option, _)| *option).collect();
            self.conflicts.hold_each_to(options, writers, condition, truth)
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
