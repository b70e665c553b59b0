//! Whether a cheapest solution is the only one, order and free moves aside.
//!
//! There are three methods, and the quickest that applies is used. The SAT solver is asked for a second filling.
//! With fixed costs, each move of the solution is banned in turn and the level is solved again, much as Yen's
//! algorithm finds a second-shortest path. In general, every state that lies on a cheapest solution is visited,
//! guided by the cost to go.

use foldhash::HashMap;
use indexmap::IndexMap;
use itertools::Itertools;

use super::oracle::{NoAnswer, Oracle, Route};
use super::same_moves::{is_alternative, paid_steps};
use super::state_graph::StateGraph;
use crate::engine::analysis::linear_system;
use crate::engine::budget::Limit;
use crate::engine::experts::sat::OtherFillings;

use crate::engine::solver::Request;
use crate::language::model::{Cost, MoveId, State};

/// A solution that is as cheap as `cheapest` and makes other moves, or `None` if there is proved to be none. In a
/// puzzle that fills cells in at no stated costs, it may also be a longer one.
pub fn find_alternative(
    oracle: &Oracle,
    cheapest: &Route,
    graph: Option<&StateGraph>,
) -> Result<Option<Route>, NoAnswer> {
    let by_sat = |request: &Request| {
        let others =
            if request.prune.sat { OtherFillings::new(&request.facts, &cheapest.moves)? } else { None };
        others.map(|mut others| others.find()).transpose()
    };
    let is_exact = !oracle.model().has_follow_ups();
    match if is_exact { oracle.with_facts(by_sat) } else { Ok(None) } {
        Ok(Some(None)) => return Ok(None),
        Ok(Some(Some(moves))) => {
            let other = oracle.route(moves)?;
            if other.cost > cheapest.cost || is_alternative(oracle.model(), &other, cheapest) {
                return Ok(Some(other));
            }
        }
        Ok(None) | Err(NoAnswer::Limit(Limit::Incomplete)) => {}
        Err(stopped) => return Err(stopped),
    }
    if cheapest.cost == 0 {
        return Ok(None);
    }
    let is_linear = |request: &Request| Ok(linear_system::detect(request.facts.relaxed()).is_ok());
    if is_exact
        && has_fixed_costs(oracle)
        && oracle.with_facts(is_linear)?
        && let Banning::Settled(alternative) = by_banning(oracle, cheapest, true)?
    {
        return Ok(alternative);
    }
    if let Some(graph) = graph {
        return along_cheapest_ways(oracle, cheapest, graph);
    }
    if let Some(graph) = &StateGraph::if_small(oracle)? {
        return along_cheapest_ways(oracle, cheapest, graph);
    }
    if cheapest.paid.iter().all_unique()
        && has_fixed_costs(oracle)
        && let Banning::Settled(alternative) = by_banning(oracle, cheapest, false)?
    {
        return Ok(alternative);
    }
    along_cheapest_ways(oracle, cheapest, CachedSearches::new(oracle, cheapest)?)
}

fn has_fixed_costs(oracle: &Oracle) -> bool {
    let model = oracle.model();
    let mut steps = model.rewrites().skip(model.moves.len());
    model.moves.iter().all(|each| each.cost.as_number().is_some())
        && steps.all(|step| step.cost.as_number() == Some(0))
}

enum Banning {
    /// The answer is known, with the alternative if there is one.
    Settled(Option<Route>),
    /// Moves that count as one in some states and not in others leave the question open.
    Inconclusive,
}

/// At fixed costs, an alternative makes one of the solution's moves less often. So this bans each in turn with its
/// equivalents, after making it fewer times at the outset. That misses nothing if each is made just once, or if the
/// moves commute.
fn by_banning(oracle: &Oracle, cheapest: &Route, moves_commute: bool) -> Result<Banning, NoAnswer> {
    let model = oracle.model();
    let mut steps = oracle.within_time(|| Ok(paid_steps(model, cheapest)))?;
    steps.sort_by(|one, other| one.equivalents.cmp(&other.equivalents));
    let groups = steps.chunk_by(|one, other| moves_commute && one.equivalents == other.equivalents);
    if !groups.clone().flat_map(|group| &group[0].equivalents).all_unique() {
        return Ok(Banning::Inconclusive);
    }
    for group in groups {
        let banned = &group[0];
        let kept = (0..model.moves.len()).filter(|id| !banned.equivalents.contains(id)).collect_vec();
        let without = oracle.with(oracle.puzzle.keeping_moves(&kept));
        let mut state = model.start.clone();
        let mut left = cheapest.cost;
        for times in 0..group.len() {
            if let Some(rest) = without.starting_from(state.clone()).solution_within(left)? {
                let moves = std::iter::repeat_n(banned.made, times).chain(rest.iter().map(|&id| kept[id]));
                let other = oracle.route(moves.collect())?;
                if !is_alternative(model, &other, cheapest) {
                    return Ok(Banning::Inconclusive);
                }
                return Ok(Banning::Settled(Some(other)));
            }
            left -= oracle.with_source(model.advance(&mut state, banned.made))?.unwrap_or(0);
        }
    }
    Ok(Banning::Settled(None))
}

/// Knows the cost to a goal, and the way there, from any state that the start reaches.
trait CostToGo {
    /// Whether a goal can be reached at no more than this cost.
    fn can_finish(&mut self, state: &State, cost: Cost) -> Result<bool, NoAnswer>;

    /// The moves to a goal, for a state for which `can_finish` held.
    fn finish(&self, state: &State) -> Vec<MoveId>;
}

impl CostToGo for &StateGraph {
    fn can_finish(&mut self, state: &State, cost: Cost) -> Result<bool, NoAnswer> {
        Ok(self.id(state).and_then(|id| self.distance(id)).is_some_and(|distance| distance <= cost))
    }

    fn finish(&self, state: &State) -> Vec<MoveId> {
        self.id(state).map_or(Vec::new(), |id| self.way_from(id))
    }
}

/// Answers each question by a search, unless an earlier search has answered it.
struct CachedSearches<'a> {
    oracle: &'a Oracle,
    ways: Vec<Vec<MoveId>>,
    /// The states that lie on one of those ways.
    on_a_way: HashMap<State, Waypoint>,
    /// For other states, the highest cost that is known to be too little.
    too_far: HashMap<State, Cost>,
}

#[derive(Clone, Copy)]
struct Waypoint {
    remaining: Cost,
    way: usize,
    /// How many moves of the way come before the state.
    position: usize,
}

impl<'a> CachedSearches<'a> {
    fn new(oracle: &'a Oracle, cheapest: &Route) -> Result<Self, NoAnswer> {
        let mut solver =
            Self { oracle, ways: Vec::new(), on_a_way: HashMap::default(), too_far: HashMap::default() };
        solver.learn(oracle.model().start.clone(), cheapest.moves.clone(), cheapest.cost)?;
        Ok(solver)
    }

    fn learn(&mut self, mut state: State, way: Vec<MoveId>, mut cost: Cost) -> Result<(), NoAnswer> {
        for position in 0..=way.len() {
            self.on_a_way.entry(state.clone()).or_insert(Waypoint {
                remaining: cost,
                way: self.ways.len(),
                position,
            });
            let Some(&id) = way.get(position) else { break };
            cost -= self.oracle.with_source(self.oracle.model().advance(&mut state, id))?.unwrap_or(0);
        }
        self.ways.push(way);
        Ok(())
    }
}

impl CostToGo for CachedSearches<'_> {
    /// It is never asked for more than a cheapest solution has left, so any way that it finds is a cheapest.
    fn can_finish(&mut self, state: &State, cost: Cost) -> Result<bool, NoAnswer> {
        if let Some(&Waypoint { remaining, .. }) = self.on_a_way.get(state) {
            return Ok(remaining <= cost);
        } else if self.too_far.get(state).is_some_and(|&too_little| cost <= too_little) {
            return Ok(false);
        }
        let Some(way) = self.oracle.starting_from(state.clone()).solution_within(cost)? else {
            self.too_far.insert(state.clone(), cost);
            return Ok(false);
        };
        self.learn(state.clone(), way, cost)?;
        Ok(true)
    }

    fn finish(&self, state: &State) -> Vec<MoveId> {
        self.on_a_way
            .get(state)
            .map_or(Vec::new(), |&Waypoint { way, position, .. }| self.ways[way][position..].to_vec())
    }
}

/// The first way that was found to a state of a cheapest solution.
#[derive(Clone, Copy)]
struct Arrival {
    from: usize,
    by: MoveId,
    is_paid: bool,
    cost: Cost,
}

/// The states of cheapest solutions, from the start on.
struct Tree {
    arrivals: IndexMap<State, Option<Arrival>, foldhash::fast::RandomState>,
}

impl Tree {
    fn cost(&self, node: usize) -> Cost {
        self.arrivals[node].map_or(0, |arrival| arrival.cost)
    }

    fn arrival(&self, from: usize, by: MoveId, cost: Cost) -> Arrival {
        Arrival { from, by, is_paid: cost > 0, cost: self.cost(from).saturating_add(cost) }
    }

    /// The steps from the start up to this one, in reverse order.
    fn steps(&self, last: Option<Arrival>) -> impl Iterator<Item = Arrival> {
        std::iter::successors(last, |step| self.arrivals[step.from])
            .inspect(|_| crate::language::checkpoint::spend(4))
    }

    fn paid(&self, last: Option<Arrival>) -> Vec<MoveId> {
        self.steps(last).filter(|step| step.is_paid).map(|step| step.by).sorted_unstable().collect()
    }

    fn moves(&self, last: Option<Arrival>) -> Vec<MoveId> {
        self.steps(last).map(|step| step.by).collect_vec().into_iter().rev().collect()
    }
}

/// Visits every state of every cheapest solution. They all make the same moves just if all ways to each state do,
/// and those to the ends make the known solution's. It begins near the goal, where the guide's searches are short.
fn along_cheapest_ways(
    oracle: &Oracle,
    cheapest: &Route,
    mut guide: impl CostToGo,
) -> Result<Option<Route>, NoAnswer> {
    oracle.within_time(|| {
        let model = oracle.model();
        let mut memory = oracle.budget().empty_lease();
        let mut state = model.start.clone();
        let mut tree = Tree { arrivals: IndexMap::from_iter([(state.clone(), None)]) };
        let mut node = 0;
        for &id in &cheapest.moves {
            let cost = oracle.with_source(model.advance(&mut state, id))?.unwrap_or(0);
            let arrival = tree.arrival(node, id, cost);
            let entry = tree.arrivals.entry(state.clone());
            node = entry.index();
            entry.or_insert(Some(arrival));
        }
        let mut waiting = (0..tree.arrivals.len()).collect_vec();
        while let Some(node) = waiting.pop() {
            memory.cover(tree.arrivals.len() * (size_of_val(&state.values[..]) + 128))?;
            let (state, _) = tree.arrivals.get_index(node).expect("it was stored");
            for (id, next, cost) in oracle.successors(state)? {
                let arrival = tree.arrival(node, id, cost);
                let Some(left) = cheapest.cost.checked_sub(arrival.cost) else { continue };
                let earlier = tree.arrivals.get(&next).copied();
                let is_on_a_way = match earlier {
                    Some(earlier) => earlier.map_or(0, |earlier| earlier.cost) == arrival.cost,
                    None => guide.can_finish(&next, left)?,
                };
                if !is_on_a_way {
                    continue;
                }
                let differs = match earlier {
                    Some(Some(earlier)) if (earlier.from, earlier.by) == (node, id) => false,
                    Some(earlier) => tree.paid(earlier) != tree.paid(Some(arrival)),
                    None if left == 0 => tree.paid(Some(arrival)) != cheapest.paid,
                    None => arrival.is_paid && cheapest.paid.binary_search(&id).is_err(),
                };
                if differs {
                    // The ways may still differ only in moves that count as one.
                    for way in std::iter::once(Some(arrival)).chain(earlier) {
                        let whole = oracle.route([tree.moves(way), guide.finish(&next)].concat())?;
                        if is_alternative(model, &whole, cheapest) {
                            return Ok(Some(whole));
                        }
                    }
                }
                if earlier.is_none() {
                    let (added, _) = tree.arrivals.insert_full(next, Some(arrival));
                    waiting.push(added);
                }
            }
        }
        Ok(None)
    })
}
