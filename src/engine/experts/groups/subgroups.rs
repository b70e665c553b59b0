//! Choosing a chain of subgroups from the moves, as Thistlethwaite (1981) and Kociemba (1992) did by hand for the cube.
//!
//! A subset of the moves generates a subgroup, whose orbits colour the points. If no other element of the larger group
//! preserves that colouring, then a position lies in the subgroup just when its colours are in place. So a phase is a
//! smaller puzzle with equal tokens, and has as many states as the subgroup has cosets. The chain is a shortest path
//! through the lattice of such subgroups, with few phases and none of them large.

use foldhash::{HashMap, HashSet};

use super::backtrack::Backtrack;
use super::chain::Chain;
use super::permutation::{Permutation, Point, join_orbits, orbits};

/// The most states of a phase. Its search takes time and memory in proportion to the square root.
const MAX_STATES: f64 = 1e12;

/// A chain is priced in moves. A phase wastes some, and one move is worth a search of so many nodes.
const MOVES_WASTED_BY_A_PHASE: f64 = 2.0;
const NODES_WORTH_A_MOVE: f64 = 2e5;

/// Caps on the subgroups that are listed, on the square of the degree times the orders that are worked out, and on the
/// chains that are tested.
const MAX_SUBGROUPS: usize = 1500;
const MAX_ORDER_WORK: usize = 1 << 21;
const MAX_TRIES: usize = 24;

/// A bit for each move.
type MoveSet = u128;

/// The task of bringing every point to a place of its own colour, with some of the moves.
pub struct Phase {
    pub moves: Vec<usize>,
    pub colours: Vec<Point>,
    /// At most so many states can be reached.
    pub states: f64,
}

struct Subgroup {
    /// All the moves that preserve its orbits.
    moves: MoveSet,
    orbits: Vec<Point>,
    /// Subgroups with the same numbers of moves and sizes of orbits are of one shape, and are taken to be alike.
    shape: usize,
    order: f64,
}

/// The phases that lead to the goal's colouring, or `None` if every chain has one that is too large.
pub fn choose_phases(moves: &[Permutation], goal: &[Point]) -> Option<Vec<Phase>> {
    if moves.len() > MoveSet::BITS as usize {
        return None;
    }
    let lattice = lattice(moves);
    let mut refused = HashSet::default();
    for _ in 0..MAX_TRIES {
        let path = shortest_path(&lattice, goal, &refused)?;
        if let Some(pair) = path.windows(2).find(|pair| !is_told_by_orbits(moves, pair[0], pair[1])) {
            refused.insert((pair[0].shape, pair[1].shape));
            continue;
        }
        let phase = |(index, group): (usize, &&Subgroup)| {
            let (colours, states) = match path.get(index + 1) {
                Some(next) => (next.orbits.clone(), group.order / next.order),
                None => (goal.to_vec(), last_phase_states(group, goal)),
            };
            Phase { moves: members(group.moves).collect(), colours, states }
        };
        return Some(path.iter().enumerate().map(phase).collect());
    }
    None
}

fn members(set: MoveSet) -> impl Iterator<Item = usize> {
    (0..MoveSet::BITS as usize).filter(move |&index| set >> index & 1 == 1)
}

fn chain_of(moves: &[Permutation], set: MoveSet) -> Chain {
    let base: Vec<_> = (0..moves[0].degree()).collect();
    Chain::new(&base, &members(set).map(|index| &moves[index]).collect::<Vec<_>>())
}

/// Subgroups with different orbits, each listed after all that it contains. The last is the whole group.
fn lattice(moves: &[Permutation]) -> Vec<Subgroup> {
    let degree = moves[0].degree();
    let preserving = |orbits: &[Point]| -> MoveSet {
        (0..moves.len()).filter(|&index| moves[index].preserves(orbits)).map(|index| 1 << index).sum()
    };
    let whole = orbits(degree, &moves.iter().collect::<Vec<_>>());
    let mut colourings = vec![orbits(degree, &[])];
    let mut seen: HashSet<_> = [whole.clone(), colourings[0].clone()].into_iter().collect();
    let mut next = 0;
    while next < colourings.len() && colourings.len() < MAX_SUBGROUPS {
        for the_move in moves {
            let mut joined = colourings[next].clone();
            join_orbits(&mut joined, the_move);
            if !seen.contains(&joined) {
                seen.insert(joined.clone());
                colourings.push(joined);
            }
        }
        next += 1;
    }
    colourings.push(whole);

    let mut shapes = HashMap::default();
    let mut by_size: Vec<Vec<Subgroup>> = (0..=moves.len()).map(|_| Vec::new()).collect();
    for orbits in colourings.into_iter().rev() {
        let set = preserving(&orbits);
        let size = set.count_ones() as usize;
        let mut key = vec![0; degree];
        orbits.iter().for_each(|&least| key[usize::from(least)] += 1);
        key.sort_unstable();
        key.push(size);
        let count = shapes.len();
        if count * degree * degree <= MAX_ORDER_WORK || shapes.contains_key(&key) {
            let (shape, order) = *shapes.entry(key).or_insert_with(|| (count, chain_of(moves, set).order()));
            by_size[size].push(Subgroup { moves: set, orbits, shape, order });
        }
    }
    by_size.into_iter().flatten().collect()
}

/// The subgroup's order, or the number of ways to arrange the goal's colours within its orbits if that is less.
fn last_phase_states(group: &Subgroup, goal: &[Point]) -> f64 {
    let mut arrangements = 1.0;
    for point in 0..goal.len() {
        let in_orbit = (0..=point).filter(|&other| group.orbits[other] == group.orbits[point]);
        let alike = in_orbit.clone().filter(|&other| goal[other] == goal[point]);
        arrangements *= in_orbit.count() as f64 / alike.count() as f64;
    }
    group.order.min(arrangements)
}

/// The depth that a tree needs to hold so many states, with what the phase wastes and what its search takes.
fn price(group: &Subgroup, states: f64) -> f64 {
    if states > MAX_STATES {
        return f64::INFINITY;
    }
    let branching = (0.75 * f64::from(group.moves.count_ones())).max(1.5);
    states.log(branching) + MOVES_WASTED_BY_A_PHASE + states.sqrt() / NODES_WORTH_A_MOVE
}

/// The subgroup in which each phase moves, from the whole group down. No step is between a refused pair of shapes.
fn shortest_path<'a>(
    lattice: &'a [Subgroup],
    goal: &[Point],
    refused: &HashSet<(usize, usize)>,
) -> Option<Vec<&'a Subgroup>> {
    // For each subgroup, the price of all the phases from there on, and the next subgroup.
    let mut best: Vec<(f64, Option<usize>)> = Vec::new();
    for group in lattice {
        crate::language::checkpoint::spend(best.len());
        let mut own = (price(group, last_phase_states(group, goal)), None);
        for (index, (inner, (rest, _))) in lattice.iter().zip(&best).enumerate() {
            if inner.moves & !group.moves == 0 {
                let total = rest + price(group, group.order / inner.order);
                if total < own.0 && !refused.contains(&(group.shape, inner.shape)) {
                    own = (total, Some(index));
                }
            }
        }
        best.push(own);
    }
    let whole = lattice.len() - 1;
    let path = std::iter::successors(Some(whole), |&index| best[index].1);
    best[whole].0.is_finite().then(|| path.map(|index| &lattice[index]).collect())
}

/// Whether the elements of the outer group that preserve the inner group's orbits all seem to lie in the inner group.
fn is_told_by_orbits(moves: &[Permutation], outer: &Subgroup, inner: &Subgroup) -> bool {
    let samples = Backtrack::new(&chain_of(moves, outer.moves)).sample_stabiliser(&inner.orbits);
    let inner = chain_of(moves, inner.moves);
    samples.is_some_and(|samples| samples.iter().all(|sample| inner.contains(sample)))
}
