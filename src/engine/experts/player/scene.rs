//! Reading a packed state as the player and a short list of the other things on the board.

use smallvec::SmallVec;

use super::analysis::Analysis;
use super::atoms::{Atom, Atoms};
use super::roles::Role;
use crate::language::model::Var;

#[derive(Default)]
pub struct Scene {
    /// `None` if there is no player, or it has left the board.
    pub player: Option<Atom>,
    /// All the other atoms that are not the usual ground of their variables.
    pub things: SmallVec<[Atom; 24]>,
}

pub struct SceneReader {
    /// A packed state with the ground in every variable that has one.
    empty: Vec<u64>,
    /// The atoms that stand in `empty` for the variables that have no ground.
    stand_ins: Vec<(Var, Atom)>,
    roles: Vec<Role>,
}

impl SceneReader {
    pub fn new(analysis: &Analysis) -> Self {
        let atoms = analysis.atoms;
        let (mut empty, mut stand_ins) = (vec![0; atoms.layout.words], Vec::new());
        for var in atoms.variables() {
            match analysis.ground_of(var) {
                Some(ground) => atoms.write(&mut empty, ground),
                None => stand_ins.push((var, atoms.of_variable(var).start)),
            }
        }
        Self { empty, stand_ins, roles: analysis.roles.clone() }
    }

    pub fn is_usual_ground(&self, atoms: &Atoms, atom: Atom) -> bool {
        self.roles[atom] == Role::Ground
            && atoms.read(&self.empty, atoms.variable(atom)) == atom
            && !self.stand_ins.iter().any(|stand_in| stand_in.1 == atom)
    }

    #[inline(always)]
    pub fn read(&self, atoms: &Atoms, state: &[u64]) -> Scene {
        let mut scene = Scene::default();
        let mut note = |atom: Atom| match self.roles[atom] {
            Role::Player => scene.player = Some(atom),
            _ => scene.things.push(atom),
        };
        atoms.for_each_change(
            &self.empty,
            state,
            #[inline(always)]
            |_, atom| note(atom),
        );
        for &(var, stand_in) in &self.stand_ins {
            if atoms.read(state, var) == stand_in {
                note(stand_in);
            }
        }
        scene
    }
}
