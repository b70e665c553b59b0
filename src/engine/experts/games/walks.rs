//! The macro moves of a game: a walk, and then one key that does something else.
//!
//! A key is a *step* if it changes nothing relevant but a lone player, which is found by trying it or by `prediction`. So
//! all the states on a walk have one *board*, and differ in the player's *pose*. Of the states that have been seen, only a
//! fingerprint of the board is kept, with two bits for each pose.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;
use smallvec::SmallVec;

use super::prediction::{Pose, Predictor};
use crate::engine::budget::Stats;
use crate::engine::search::mix;
use crate::engine::successors::{KeyPlayer, PackedState, WideState};
use crate::engine::task::object_reach::ObjectReach;
use crate::language::model::turn::{Movement, Object, ObjectSet};

/// The pose of a state with no player, or with several. Those count as part of the board.
const NO_POSE: Pose = 0;

/// A state is reached when it is the end of a macro move, and walked when its keys are pressed.
const REACHED: u64 = 0b01;
const WALKED: u64 = 0b11;

/// A key, after a position in the walk.
#[derive(Clone, Copy)]
pub struct Link {
    position: u32,
    key: Movement,
}

pub struct Walker {
    player: KeyPlayer,
    keys: Vec<Movement>,
    /// The bits of the relevant objects, and those of the players.
    pub relevant: Vec<u64>,
    of_players: Vec<u64>,
    /// How many objects make one player.
    player_parts: u32,
    /// Each pose as the positions of its bits, and the cells that its keys lead towards.
    poses: IndexSet<SmallVec<[u32; 4]>, RandomState>,
    cells_ahead: Vec<[usize; Movement::KEYS.len()]>,
    predictor: Predictor,
    may_predict: bool,
    seen: HashMap<u64, u64>,
    /// The poses of the last walk, each with the step that led to it. It began with the first.
    walk: Vec<(Pose, Link)>,
    /// The new states that the last walk's macro moves end in, one after another, and the last key of each.
    pub children: Vec<u64>,
    pub last_keys: Vec<Link>,
}

impl Walker {
    pub fn new(
        reach: &ObjectReach,
        player: KeyPlayer,
        keys: Vec<Movement>,
        relevant: &ObjectSet,
        may_predict: bool,
    ) -> Self {
        let (program, cell_of_bit) = (reach.program, player.cells_of_bits());
        let bits_of = |has: &dyn Fn(Object) -> bool| {
            let mut mask = vec![0; cell_of_bit.len() / 64];
            for object in program.objects().filter(|&object| has(object)) {
                for bit in reach.cells[usize::from(object)].ones().filter_map(|cell| player.bit(object, cell))
                {
                    mask[bit / 64] |= 1 << (bit % 64);
                }
            }
            mask
        };
        Self {
            keys,
            relevant: bits_of(&|object| relevant.contains(object.into())),
            of_players: bits_of(&|object| program.is_player(object)),
            player_parts: program.filters[program.player].0.len() as u32,
            poses: IndexSet::from_iter([SmallVec::new()]),
            cells_ahead: vec![Default::default()],
            predictor: Predictor::new(reach.start.extent, cell_of_bit),
            may_predict,
            seen: HashMap::default(),
            walk: Vec::new(),
            children: Vec::new(),
            last_keys: Vec::new(),
            player,
        }
    }

    pub fn bytes(&self) -> usize {
        20 * self.seen.capacity() + 80 * self.poses.capacity() + 8 * self.children.capacity()
    }

    /// The fingerprint of a state's board, and its pose.
    fn split(&mut self, state: &[u64]) -> (u64, Pose) {
        let mut bits = SmallVec::new();
        let mut fingerprint = 0;
        for (index, word) in state.iter().enumerate() {
            fingerprint = mix(fingerprint ^ (word & self.relevant[index] & !self.of_players[index]));
            let mut players = word & self.of_players[index];
            while players != 0 {
                bits.push(64 * index as u32 + players.trailing_zeros());
                players &= players - 1;
            }
        }
        if bits.len() > self.player_parts as usize {
            return (bits.iter().fold(fingerprint, |hash, &bit| mix(hash ^ u64::from(bit))), NO_POSE);
        }
        let (pose, is_new) = self.poses.insert_full(bits);
        if is_new {
            self.cells_ahead.push(self.predictor.cells_ahead(self.poses[pose][0]));
        }
        (fingerprint, pose as Pose)
    }

    /// Notes that a state is reached or walked, and says whether that is news.
    #[inline]
    fn note(&mut self, board: u64, pose: Pose, event: u64) -> bool {
        let events = self.seen.entry(board.wrapping_add((pose / 32).into())).or_default();
        let before = *events;
        *events |= event << (pose % 32 * 2);
        *events != before
    }

    /// Lists the children of a state, unless an earlier walk went through it. If one of them is won, it is the last.
    /// With `plays_all`, no step is predicted.
    pub fn expand(&mut self, origin: &[u64], plays_all: bool, work: &mut Stats) {
        self.walk.clear();
        self.children.clear();
        self.last_keys.clear();
        let (board, first_pose) = self.split(origin);
        if !self.note(board, first_pose, WALKED) {
            return;
        }
        let mut without_pose = WideState::from_slice(origin);
        for &bit in &self.poses[first_pose as usize] {
            without_pose.words_mut()[bit as usize / 64] ^= 1 << (bit % 64);
        }
        let mut child = without_pose.clone();
        let (without_pose, child) = (without_pose.as_slice(), child.words_mut());
        let is_predictable = self.may_predict && first_pose != NO_POSE && !self.predictor.is_refuted();
        if is_predictable {
            self.predictor.look_at(without_pose.iter().zip(&self.relevant).map(|(word, mask)| word & mask));
        }

        self.walk.push((first_pose, Link { position: 0, key: Movement::Still }));
        let mut position = 0;
        while let Some(&(pose, _)) = self.walk.get(position as usize) {
            work.expanded += 1;
            for index in 0..self.keys.len() {
                let link = Link { position, key: self.keys[index] };
                let context = is_predictable
                    .then(|| self.predictor.context(pose, &self.cells_ahead[pose as usize], link.key));
                let mut next = context.filter(|_| !plays_all).and_then(|it| self.predictor.predict(it));
                if next.is_none() {
                    child.copy_from_slice(without_pose);
                    next = self.play((board, pose), link, child, work);
                    if KeyPlayer::is_won(child) {
                        return;
                    }
                    context.inspect(|&context| self.predictor.learn(context, next));
                }
                if let Some(next) = next.filter(|&next| next != pose && self.note(board, next, WALKED)) {
                    self.walk.push((next, link));
                }
            }
            position += 1;
        }
    }

    /// Plays a key on a board, whose words come without the pose. Gives the pose after it, or else lists the child.
    fn play(
        &mut self,
        (board, pose): (u64, Pose),
        link: Link,
        state: &mut [u64],
        work: &mut Stats,
    ) -> Option<Pose> {
        for &bit in &self.poses[pose as usize] {
            state[bit as usize / 64] |= 1 << (bit % 64);
        }
        work.generated += 1;
        // A key whose turns never end leads to no solution.
        if !self.player.press(link.key, state).unwrap_or(false) {
            return Some(pose);
        }
        let is_won = KeyPlayer::is_won(state);
        let (next_board, next_pose) = self.split(state);
        if !is_won && next_board == board && next_pose != NO_POSE {
            return Some(next_pose);
        }
        if is_won || self.note(next_board, next_pose, REACHED) {
            work.visited += 1;
            self.children.extend_from_slice(state);
            self.last_keys.push(link);
        }
        None
    }

    /// The keys of a macro move of the last walk, from the last to the first.
    pub fn keys_back_from(&self, last: Link) -> impl Iterator<Item = Movement> {
        let before = |link: &Link| (link.position > 0).then(|| self.walk[link.position as usize].1);
        std::iter::successors(Some(last), before).map(|link| link.key)
    }
}
