//! The positions of the player: each is a cell, with the symbol that spells the player there.
//!
//! A state is a position and the *rest*, which is the same state with the player lifted off the board.

use super::analysis::Analysis;
use super::atoms::Atom;
use super::roles::{Role, stride};
use crate::engine::task::Obstacle;

pub struct Position {
    pub player: Atom,
    /// What the cell holds in the rest.
    pub ground: Atom,
    /// Whether that atom is ground indeed, and not a token that stands in for it.
    pub is_on_ground: bool,
}

pub struct Positions {
    pub list: Vec<Position>,
    of_atom: Vec<Option<u16>>,
}

impl Positions {
    pub fn new(analysis: &Analysis) -> Result<Self, Obstacle> {
        analysis.player?;
        let atoms = analysis.atoms;
        let mut left_behind = vec![None; atoms.all().len()];
        for [(player, behind), _] in
            analysis.transitions.iter().filter_map(|it| stride(it, atoms, |atom| analysis.is_player(atom)))
        {
            if analysis.roles[behind] == Role::Ground {
                left_behind[player].get_or_insert(behind);
            }
        }
        let mut positions = Self { list: Vec::new(), of_atom: vec![None; atoms.all().len()] };
        for player in analysis.resting.ones().filter(|&atom| analysis.is_player(atom)) {
            // Where no step shows the ground, any other atom will do, since no step leaves it either.
            let var = atoms.variable(player);
            let any_other = atoms.of_variable(var).find(|&atom| !analysis.is_player(atom));
            let ground = left_behind[player].or(analysis.ground_of(var)).or(any_other);
            positions.of_atom[player] = Some(positions.list.len() as u16);
            let ground = ground.ok_or("the player never leaves its cell")?;
            positions.list.push(Position {
                player,
                ground,
                is_on_ground: analysis.roles[ground] == Role::Ground,
            });
        }
        Ok(positions)
    }

    #[inline(always)]
    pub fn of(&self, atom: Atom) -> Option<usize> {
        self.of_atom[atom].map(usize::from)
    }
}
