//! Landmarks: the changes that every solution must still make (Hoffmann, Porteous and Sebastia, 2004).
//!
//! An atom that the goal does not allow must be consumed, as a coin must be collected. A variable whose ground the goal does
//! not allow must be written, as a target must be filled. A door is not in the goal at all. It is found by sparing it: if
//! the goal cannot be reached even in the relaxation without consuming it, the goal is taken not to allow it.

use itertools::Itertools;
use smallvec::SmallVec;

use super::analysis::Analysis;
use super::atoms::{Atom, Atoms};
use super::flows::{Classes, TokenFlow, flows};
use super::reachability::{Reachability, irreplaceable};
use super::roles::Role;
use super::transitions::Transition;
use crate::engine::task::partial_states::PartialState;
use crate::language::model::Var;

/// The transitions that are looked at in all, in sparing one atom after another.
const MAX_WORK: usize = 1 << 21;

pub type Landmark = usize;

pub struct Landmarks {
    /// For each atom, the landmark of consuming it.
    of_consuming: Vec<Option<Landmark>>,
    /// For each atom, the landmark that producing it achieves.
    of_producing: Vec<Option<Landmark>>,
    /// The variables that must be written, each with its landmark.
    to_write: Vec<(Var, Landmark)>,
    pub count: usize,
}

/// The atoms that every solution consumes, and that can never hold again, although the goal would allow them.
pub fn necessary_atoms(analysis: &Analysis) -> Vec<Atom> {
    let Analysis { atoms, transitions, .. } = analysis;
    let irreplaceable = irreplaceable(atoms, transitions);
    let consumed: foldhash::HashSet<Atom> = transitions.iter().flat_map(Transition::consumed).collect();
    let is_candidate = |atom: &Atom| {
        analysis.roles[*atom] == Role::Token
            && analysis.allowed[*atom]
            && irreplaceable[*atom]
            && consumed.contains(atom)
    };
    let is_necessary =
        |&atom: &Atom| is_needed(analysis, &|transition| transition.consumed().contains(&atom));
    let candidates = analysis.start_atoms().filter(is_candidate).take(MAX_WORK / transitions.len().max(1));
    candidates.filter(is_necessary).collect()
}

/// Whether the goal is out of reach without these transitions, even in the relaxation.
fn is_needed(analysis: &Analysis, is_among: &dyn Fn(&Transition) -> bool) -> bool {
    let reached = Reachability::new(analysis.task, analysis.atoms, &analysis.transitions, &|transition| {
        !is_among(transition)
    });
    !analysis
        .goals
        .iter()
        .any(|goal: &PartialState| goal.iter().all(|(&var, test)| reached.can_pass(var, test)))
}

/// How many of the matched tokens every solution removes, as it does the boxes that fill holes.
pub fn necessary_removals(analysis: &Analysis, classes: &Classes, necessary: &[Atom]) -> usize {
    let is_matched =
        |flow: &TokenFlow| classes.of(analysis, flow.either_atom()).is_some_and(|class| class.is_matched);
    let removes = |transition: &Transition| {
        flows(analysis, transition).iter().any(|flow| flow.to.is_none() && is_matched(flow))
    };
    if !analysis.transitions.iter().any(removes) {
        return 0;
    }
    let takes_its_own_token = |atom: &&Atom| {
        let mut consumers =
            analysis.transitions.iter().filter(|transition| transition.consumed().contains(*atom));
        consumers.all(|it| {
            removes(it) && !it.overlaps && it.consumed().filter(|atom| necessary.contains(atom)).count() == 1
        })
    };
    necessary.iter().filter(takes_its_own_token).count().max(is_needed(analysis, &removes).into())
}

impl Landmarks {
    pub fn new(analysis: &Analysis, classes: &Classes) -> Self {
        let atoms = analysis.atoms;
        let mut landmarks = Self::none(atoms);
        for var in atoms.variables() {
            let ground = analysis.ground_of(var);
            let allowed = atoms.of_variable(var).filter(|&atom| analysis.allowed[atom]).collect_vec();
            // Where the player must end is no landmark, since it must come after all of them.
            if ground.is_some_and(|atom| !analysis.allowed[atom])
                && !allowed.iter().all(|&atom| analysis.is_player(atom))
            {
                for &atom in &allowed {
                    landmarks.of_producing[atom] = Some(landmarks.count);
                }
                landmarks.to_write.push((var, landmarks.count));
                landmarks.count += 1;
            }
            let is_misplaced = |atom: Atom| {
                !analysis.allowed[atom]
                    || classes
                        .of(analysis, atom)
                        .is_some_and(|class| class.has_no_spare && !classes.targets.contains(&var))
            };
            for atom in atoms.of_variable(var).filter(|&atom| analysis.resting[atom] && Some(atom) != ground)
            {
                if !analysis.is_player(atom) && is_misplaced(atom) {
                    landmarks.of_consuming[atom] = Some(landmarks.count);
                    landmarks.count += 1;
                }
            }
        }
        landmarks
    }

    pub fn none(atoms: &Atoms) -> Self {
        let nothing = vec![None; atoms.all().len()];
        Self { of_consuming: nothing.clone(), of_producing: nothing, to_write: Vec::new(), count: 0 }
    }

    pub fn achieved_by<'a>(
        &'a self,
        transition: &'a Transition,
    ) -> impl Iterator<Item = Landmark> + Clone + 'a {
        transition
            .changes
            .iter()
            .flat_map(|&(old, new)| [self.of_consuming[old], self.of_producing[new]])
            .flatten()
    }

    /// Those that are still to be achieved in a packed state, which has these things on its board.
    #[inline(always)]
    pub fn open(&self, atoms: &Atoms, state: &[u64], things: &[Atom]) -> SmallVec<[Landmark; 24]> {
        let mut open = SmallVec::new();
        for &atom in things {
            if let Some(landmark) = self.of_consuming[atom] {
                open.push(landmark);
            }
        }
        for &(var, landmark) in &self.to_write {
            if self.of_producing[atoms.read(state, var)].is_none() {
                open.push(landmark);
            }
        }
        open
    }
}
