//! A bound for goals that count things and do not place them, such as building a snowman or clearing the board.
//!
//! It is a pattern database (Culberson and Schaeffer, 1998) of the things alone. The player, the marks, the counters and
//! the guards are left out, so any push can be made that no other thing blocks. There are two such abstractions. One
//! keeps only what kind each thing is, and so knows that a ball which has grown cannot shrink. The other keeps where each
//! is, but merges the kinds that turn into each other, and so knows how far the balls must travel to meet.

use foldhash::HashMap;
use foldhash::fast::FixedState;
use indexmap::IndexSet;
use itertools::Itertools;
use smallvec::SmallVec;

use super::analysis::Analysis;
use super::atoms::{Atom, Kind};
use super::transitions::Transition;
use crate::engine::task::normal_form::goal_conjuncts;
use crate::engine::task::shortest_paths::{Digraph, Edge};
use crate::language::checkpoint;
use crate::language::model::{Comparison, Condition, Cost, Expr, Goal, Term, Var};

const MAX_THINGS: usize = 8;
const MAX_STATES: usize = 100_000;

/// What an abstraction keeps of a thing.
type Token = u16;

/// The tokens of a state, in ascending order.
type Tokens = SmallVec<[Token; MAX_THINGS]>;

pub struct Abstraction {
    /// For each atom that is a thing.
    token_of: Vec<Option<Token>>,
    states: IndexSet<Tokens, FixedState>,
    /// For each state, the least cost of reaching one that may be a goal.
    costs: Vec<Option<Cost>>,
}

/// A transition, in tokens.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Operator {
    taken: Tokens,
    put: Tokens,
    /// The cells in which no token may be, once those are taken.
    free: SmallVec<[Var; 4]>,
    cost: Cost,
}

/// A count that the goal compares with a number.
struct CountedGoal {
    comparison: Comparison,
    number: i64,
    /// How many cells that never change are counted.
    constant: i64,
    /// For each token, whether it surely counts and whether it may.
    counts: Vec<[bool; 2]>,
}

/// Those of the two abstractions that are small enough, if the goal counts things.
pub fn abstractions(analysis: &Analysis, is_thing: &dyn Fn(Atom) -> bool) -> Vec<Abstraction> {
    let atoms = analysis.atoms;
    let started = analysis.start_atoms().filter(|&atom| is_thing(atom)).count();
    // Matches that are made together may share a thing, which one transition after another could not.
    if !(1..=MAX_THINGS).contains(&started)
        || analysis.transitions.iter().any(|transition| transition.overlaps)
    {
        return Vec::new();
    }
    let mut classes: Vec<Kind> = (0..atoms.kind_count).collect();
    for transition in &analysis.transitions {
        let taken = transition.consumed().filter(|&atom| is_thing(atom)).exactly_one();
        let put = transition.produced().filter(|&atom| is_thing(atom)).exactly_one();
        if let (Ok(taken), Ok(put)) = (taken, put) {
            let [old, new] = [taken, put].map(|atom| classes[atoms.kind(atom)]);
            classes.iter_mut().filter(|class| **class == old).for_each(|class| *class = new);
        }
    }
    let by_kind = |atom| (None, atoms.kind(atom));
    let by_place = |atom| (Some(atoms.variable(atom)), classes[atoms.kind(atom)]);
    let places = atoms.all().filter(|&atom| is_thing(atom)).map(|atom| atoms.variable(atom)).dedup().count();
    let placements: f64 = (0..started).map(|nth| (places - nth) as f64 / (nth + 1) as f64).product();
    let mut found = Vec::from_iter(Abstraction::new(analysis, is_thing, &by_kind));
    if placements <= MAX_STATES as f64 {
        found.extend(Abstraction::new(analysis, is_thing, &by_place));
    }
    found
}

impl Abstraction {
    /// `kept` gives the cell of a thing, if that is kept, and its class. `None` if the goal counts no things, or the states
    /// are too many.
    fn new(
        analysis: &Analysis,
        is_thing: &dyn Fn(Atom) -> bool,
        kept: &dyn Fn(Atom) -> (Option<Var>, Kind),
    ) -> Option<Self> {
        let mut tokens = IndexSet::<_, FixedState>::default();
        let token_of = analysis
            .atoms
            .all()
            .map(|atom| is_thing(atom).then(|| tokens.insert_full(kept(atom)).0 as Token));
        let mut abstraction =
            Self { token_of: token_of.collect(), states: IndexSet::default(), costs: Vec::new() };
        let counted = |goal| {
            Some(abstraction.counts_of(analysis, goal, tokens.len())).filter(|counts| !counts.is_empty())
        };
        let goals: Vec<_> = analysis.task.model.goals.iter().map(counted).collect::<Option<_>>()?;
        let operators =
            analysis.transitions.iter().map(|transition| abstraction.operator(analysis, transition));
        let mut by_first_token = HashMap::<Option<Token>, Vec<Operator>>::default();
        for operator in operators.filter(|operator| operator.taken != operator.put).unique() {
            by_first_token.entry(operator.taken.first().copied()).or_default().push(operator);
        }

        abstraction.states.insert(abstraction.tokens_in(analysis.start_atoms()));
        let (mut backward, mut next) = (Vec::new(), 0);
        while let Some(state) = abstraction.states.get_index(next).cloned() {
            let firsts = state.iter().copied().dedup().map(Some).chain([None]);
            for operator in firsts.filter_map(|first| by_first_token.get(&first)).flatten() {
                checkpoint::spend(4);
                let Some(after) = operator.apply(&state, |token| tokens[usize::from(token)].0) else {
                    continue;
                };
                if after.len() > MAX_THINGS || abstraction.states.len() > MAX_STATES {
                    return None;
                }
                backward.push(Edge::new(abstraction.states.insert_full(after).0, next, operator.cost));
            }
            next += 1;
        }
        let may_be_goal =
            |state: &Tokens| goals.iter().any(|counts| counts.iter().all(|count| count.may_hold(state)));
        let ends = abstraction.states.iter().positions(may_be_goal);
        abstraction.costs = Digraph::new(next, backward).costs_from(ends);
        Some(abstraction)
    }

    fn tokens_in(&self, atoms: impl Iterator<Item = Atom>) -> Tokens {
        let mut tokens: Tokens = atoms.filter_map(|atom| self.token_of[atom]).collect();
        tokens.sort_unstable();
        tokens
    }

    /// A thing that the transition only needs is taken and put back.
    fn operator(&self, analysis: &Analysis, transition: &Transition) -> Operator {
        let needed = || transition.needed(analysis.atoms);
        let unchanged = needed().filter(|atom| !transition.consumed().contains(atom));
        let without_things = needed().filter(|&atom| self.token_of[atom].is_none());
        Operator {
            taken: self.tokens_in(needed()),
            put: self.tokens_in(transition.produced().chain(unchanged)),
            free: without_things.map(|atom| analysis.atoms.variable(atom)).collect(),
            cost: transition.cost,
        }
    }

    /// The goal's comparisons of a count with a number, where only things are counted.
    fn counts_of(&self, analysis: &Analysis, goal: &Goal, token_count: usize) -> Vec<CountedGoal> {
        let (atoms, start) = (analysis.atoms, &analysis.task.model.start);
        let counted_goal = |conjunct: Condition| {
            let Condition::Compare(comparison, sides) = conjunct else { return None };
            let (comparison, count, number) = match &*sides {
                [Expr::Count(count), other] => (comparison, count, other.as_number()?),
                [other, Expr::Count(count)] => (comparison.mirrored(), count, other.as_number()?),
                _ => return None,
            };
            let symbols = count.filter.fixed_symbols()?;
            let mut counts = vec![[true, false]; token_count];
            for atom in atoms.all() {
                let is_counted = count.cells.binary_search(&atoms.variable(atom)).is_ok()
                    && symbols.contains(atoms.value(atom));
                match self.token_of[atom].map(|token| &mut counts[usize::from(token)]) {
                    Some([surely, maybe]) => {
                        (*surely, *maybe) = (*surely && is_counted, *maybe || is_counted)
                    }
                    None if is_counted => return None,
                    None => {}
                }
            }
            let fixed = count.cells.iter().filter(|&&cell| atoms.of_variable(cell).is_empty());
            let constant = fixed.filter(|&&cell| symbols.contains(start.values[cell])).count() as i64;
            Some(CountedGoal { comparison, number, constant, counts })
        };
        goal_conjuncts(goal).into_iter().filter_map(counted_goal).collect()
    }

    /// `None` if no goal can be reached with these things on the board.
    pub fn bound(&self, things: &[Atom]) -> Option<Cost> {
        self.states
            .get_index_of(&self.tokens_in(things.iter().copied()))
            .map_or(Some(0), |state| self.costs[state])
    }
}

impl Operator {
    fn apply(&self, state: &Tokens, cell_of: impl Fn(Token) -> Option<Var>) -> Option<Tokens> {
        let mut after = Tokens::from_slice(state);
        for token in &self.taken {
            after.remove(after.iter().position(|held| held == token)?);
        }
        if after.iter().any(|&token| cell_of(token).is_some_and(|cell| self.free.contains(&cell))) {
            return None;
        }
        after.extend_from_slice(&self.put);
        after.sort_unstable();
        Some(after)
    }
}

impl CountedGoal {
    fn may_hold(&self, state: &Tokens) -> bool {
        let [least, most] = [0, 1]
            .map(|end| state.iter().filter(|&&token| self.counts[usize::from(token)][end]).count() as i64);
        let accepts =
            |count| self.comparison.apply(Term::Number(self.constant + count), Term::Number(self.number));
        (least..=most).any(|count| accepts(count) == Ok(true))
    }
}
