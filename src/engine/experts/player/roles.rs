//! The role of each atom: the player, the ground that the player walks on, or a token.
//!
//! The player is a set of symbols of which the board never has two, such as `@` and `+` for a porter on the floor and on a
//! target. The set is grown from a symbol that the start has once, as Fast Downward synthesises its invariants (Helmert,
//! 2009). Nothing else may move by itself. The ground is whatever the player both steps onto and leaves behind.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::atoms::{Atom, Atoms, Kind};
use super::transitions::Transition;
use crate::engine::task::{Obstacle, Task};
use crate::language::checkpoint;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Player,
    Ground,
    Token,
}

/// The kinds that make up the player, or what keeps the likeliest symbol from being one.
pub fn find_player(task: &Task, atoms: &Atoms, transitions: &[Transition]) -> Result<Vec<Kind>, Obstacle> {
    let start = atoms.variables().map(|var| atoms.of(var, task.model.start.values[var]));
    let numbers = start.filter(|&atom| atoms.is_symbol(atom)).map(|atom| atoms.kind(atom)).counts();
    let is_candidate = |kind: &Kind| numbers[kind] == 1 && task.model.symbols.blank() != Some(*kind as i64);
    let moves = transitions.iter().filter(|transition| transition.is_move());
    let uses = moves.flat_map(|it| it.needed(atoms)).map(|atom| atoms.kind(atom)).counts();
    let most_used_first = |kind: &Kind| (std::cmp::Reverse(uses.get(kind).copied()), *kind);
    let mut first_obstacle = None;
    for seed in numbers.keys().copied().filter(is_candidate).sorted_by_cached_key(most_used_first).take(4) {
        let found = grow(seed, atoms, transitions, &|kind| !numbers.contains_key(&kind));
        match found.and_then(|kinds| check(kinds, atoms, transitions)) {
            Ok(kinds) => return Ok(kinds),
            Err(obstacle) => first_obstacle = first_obstacle.or(Some(obstacle)),
        }
    }
    Err(first_obstacle.unwrap_or("there is not just one token that moves by itself".into()))
}

/// Adds the other spellings of the seed. Where a transition takes the player off the board and writes a symbol that the
/// start lacks, that is taken for the player. The smallest transitions are asked first, since they are the least ambiguous.
fn grow(
    seed: Kind,
    atoms: &Atoms,
    transitions: &[Transition],
    is_absent: &dyn Fn(Kind) -> bool,
) -> Result<Vec<Kind>, Obstacle> {
    const MAX_SPELLINGS: usize = 64;
    let smallest_first =
        transitions.iter().sorted_by_cached_key(|transition| transition.changes.len()).collect_vec();
    let mut kinds = vec![seed];
    while kinds.len() <= MAX_SPELLINGS {
        checkpoint::spend(transitions.len());
        let is_player = |atom: &Atom| kinds.contains(&atoms.kind(*atom));
        let spelling = |transition: &&Transition| {
            let left = transition.consumed().find(is_player)?;
            if transition.produced().any(|atom| is_player(&atom)) {
                return None;
            }
            let new =
                transition.produced().filter(|&atom| atoms.is_symbol(atom) && is_absent(atoms.kind(atom)));
            new.min_by_key(|&atom| atoms.variable(atom) == atoms.variable(left))
        };
        match smallest_first.iter().find_map(spelling) {
            Some(atom) => kinds.push(atoms.kind(atom)),
            None => return Ok(kinds),
        }
    }
    Err("the player has too many spellings".into())
}

fn check(kinds: Vec<Kind>, atoms: &Atoms, transitions: &[Transition]) -> Result<Vec<Kind>, Obstacle> {
    let is_player = |atom: &Atom| kinds.contains(&atoms.kind(*atom));
    for transition in transitions {
        let produced = transition.produced().filter(is_player).count();
        if produced > transition.consumed().filter(is_player).count() || (produced > 0 && transition.overlaps)
        {
            return Err(transition.obstacle("may make a second player"));
        }
        let is_carried = |old: Atom| transition.produced().any(|new| atoms.kind(new) == atoms.kind(old));
        let carries_a_symbol = transition.consumed().any(|old| atoms.is_symbol(old) && is_carried(old));
        if transition.is_move() && carries_a_symbol && !transition.needed(atoms).any(|atom| is_player(&atom))
        {
            return Err(transition.obstacle("moves a token without the player"));
        }
    }
    Ok(kinds)
}

/// If the player goes from one cell to another and no other cell changes: the changes of those two cells.
pub fn stride(
    transition: &Transition,
    atoms: &Atoms,
    is_player: impl Fn(Atom) -> bool,
) -> Option<[(Atom, Atom); 2]> {
    let of_cells = transition.changes.iter().copied().filter(|change| atoms.is_symbol(change.0));
    let [first, second] = of_cells.collect_array()?;
    let (left, entered) = if is_player(first.0) { (first, second) } else { (second, first) };
    let players = [left.0, left.1, entered.0, entered.1].map(is_player);
    (players == [true, false, false, true]).then_some([left, entered])
}

/// The role of each atom. A mark that is not there counts as ground.
pub fn roles(task: &Task, atoms: &Atoms, transitions: &[Transition], player: &[Kind]) -> Vec<Role> {
    let is_player = |atom: Atom| player.contains(&atoms.kind(atom));
    let [mut left_behind, mut entered] = [(); 2].map(|()| FixedBitSet::with_capacity(atoms.kind_count));
    for [(_, behind), (ahead, _)] in transitions.iter().filter_map(|it| stride(it, atoms, is_player)) {
        left_behind.insert(atoms.kind(behind));
        entered.insert(atoms.kind(ahead));
    }
    let role = |atom: Atom| {
        let is_blank = if atoms.is_symbol(atom) { task.model.symbols.blank() } else { Some(0) }
            == Some(atoms.value(atom));
        if is_player(atom) {
            Role::Player
        } else if is_blank || (left_behind[atoms.kind(atom)] && entered[atoms.kind(atom)]) {
            Role::Ground
        } else {
            Role::Token
        }
    };
    atoms.all().map(role).collect()
}
