//! Solving through a chain of subgroups, with a bidirectional search for each phase.
//!
//! A phase first lists the states near its goal. It then searches forward from all the candidates that the phase before
//! has left, shortest first, and each meeting is a candidate for the next. As in Kociemba's algorithm, it is the choice
//! among many ways through one phase that makes the next one short.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::ball::{BYTES_PER_NODE, Ball, Node, Steps};
use super::permutation::Permutation;
use super::subgroups::Phase;
use super::words::{Alphabet, Letter};

/// The work of generating one node, in nanoseconds.
const NODE_WORK: u64 = 70;

/// The nodes that are generated between two looks at the limits, and before the index is read for them.
const NODES_PER_STEP: usize = 1 << 13;
const BATCH: usize = 64;

/// A phase leaves at most one candidate for so many nodes of its search.
const NODES_PER_CANDIDATE: usize = 128;

/// A forward search that has met nothing goes on for so many times its size.
const PATIENCE: usize = 4;

/// A deeper search is given up. A group in which one is needed grows so slowly that other methods suit it.
const MAX_DEPTH: usize = 1000;

/// One pass through all the phases, which can be paused.
pub struct Pass {
    /// Each half of each search generates about so many nodes.
    pub size: usize,
    /// The ways through all the phases so far, shortest first.
    candidates: Vec<Vec<Letter>>,
    finished_phases: usize,
    search: Option<Search>,
    pub counts: Counts,
}

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub generated: u64,
    pub expanded: u64,
}

pub enum Progress {
    Paused,
    /// With the shortest solution, unless some phase found no way through.
    Ended(Option<Vec<Letter>>),
}

struct Search {
    /// The random number that stands for each point's colour.
    goal: Vec<u64>,
    backward: Ball,
    forward: Ball,
    /// How many of the candidates have become roots.
    rooted: usize,
    probes: usize,
    /// For each length, the pairs of a forward and a backward node that meet in a way so long.
    meetings: Vec<Vec<[Node; 2]>>,
    meeting_count: usize,
}

impl Pass {
    pub fn new(size: usize) -> Self {
        Self {
            size,
            candidates: vec![Vec::new()],
            finished_phases: 0,
            search: None,
            counts: Counts::default(),
        }
    }

    /// The size at which the two halves of the largest search should meet a few times.
    pub fn least_size(phases: &[Phase]) -> usize {
        (2.0 * phases.iter().map(|phase| phase.states).fold(1e7, f64::max).sqrt()) as usize
    }

    /// The most memory that a pass of this size takes.
    pub fn bytes(size: usize) -> usize {
        2 * size * BYTES_PER_NODE
    }

    /// The work that it is likely to take.
    pub fn work(size: usize, phases: &[Phase]) -> u64 {
        (2 * size * phases.len()) as u64 * NODE_WORK
    }

    /// Does a little work. The position takes each point of the goal to the place of the token that belongs there.
    pub fn step(&mut self, alphabet: &Alphabet, phases: &[Phase], position: &Permutation) -> Progress {
        let phase = &phases[self.finished_phases];
        let search = self.search.get_or_insert_with(|| Search::new(alphabet, phase, self.size));
        let counts = &mut self.counts;
        if search.grow_backward(counts)
            || search.probe(alphabet, position, &self.candidates, self.size, counts)
        {
            return Progress::Paused;
        }
        let join = |&[forward, backward]: &[Node; 2]| {
            let (root, mut letters) = search.forward.trace(forward);
            letters.reverse();
            let rest = search.backward.trace(backward).1;
            alphabet.simplify(&[&self.candidates[root][..], &letters, &rest].concat())
        };
        let mut by_length = Vec::new();
        for candidate in search.meetings.iter().flatten().map(join) {
            by_length.resize(by_length.len().max(candidate.len() + 1), Vec::new());
            by_length[candidate.len()].push(candidate);
        }
        self.candidates = by_length.into_iter().flatten().collect();
        self.search = None;
        self.finished_phases += 1;
        if self.candidates.is_empty() || self.finished_phases == phases.len() {
            return Progress::Ended(self.candidates.first().cloned());
        }
        Progress::Paused
    }
}

impl Search {
    fn new(alphabet: &Alphabet, phase: &Phase, size: usize) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut numbers = || phase.colours.iter().map(|_| random.random()).collect::<Vec<u64>>();
        let (weights, values) = (numbers(), numbers());
        let goal: Vec<_> = phase.colours.iter().map(|&colour| values[usize::from(colour)]).collect();
        let ball = |is_backward, capacity: usize| {
            let steps = Steps::new(alphabet, &phase.moves, &weights, is_backward);
            Ball::new(steps, capacity.min((phase.states as usize).saturating_add(1)))
        };
        // The last layer of the forward search is looked up but not kept, and with many moves it is most of the search.
        let (mut backward, forward) =
            (ball(true, size), ball(false, size / (phase.moves.len() / 4).clamp(1, 4)));
        backward.insert(Node::root(backward.steps.key(&goal), 0, 0));
        Self { goal, backward, forward, rooted: 0, probes: 0, meetings: Vec::new(), meeting_count: 0 }
    }

    /// Lists more of the states near the goal. It returns `false` if there was no more to do.
    fn grow_backward(&mut self, counts: &mut Counts) -> bool {
        let ball = &mut self.backward;
        let can_grow =
            |ball: &Ball| !ball.is_full() && ball.next_depth().is_some_and(|depth| depth < MAX_DEPTH);
        let mut children = Vec::new();
        let mut generated = 0;
        while generated < NODES_PER_STEP && can_grow(ball) {
            while children.len() < BATCH && can_grow(ball) {
                ball.expand(&|_| self.goal.clone(), &mut children);
                counts.expanded += 1;
            }
            generated += children.len() + 1;
            ball.prefetch(&children);
            for child in children.drain(..) {
                ball.insert(child);
            }
        }
        counts.generated += generated as u64;
        generated > 0
    }

    /// Searches further forward. It returns `false` once the phase is over.
    fn probe(
        &mut self,
        alphabet: &Alphabet,
        position: &Permutation,
        candidates: &[Vec<Letter>],
        size: usize,
        counts: &mut Counts,
    ) -> bool {
        let root_state = |root: usize| {
            let mut reached = position.clone();
            candidates[root].iter().for_each(|&letter| reached.append(alphabet.permutation(letter)));
            reached.inverse().0.iter().map(|&home| self.goal[usize::from(home)]).collect::<Vec<_>>()
        };
        let mut nodes = Vec::new();
        let pause_at = self.probes + NODES_PER_STEP;
        while self.probes < pause_at {
            let depth = self.forward.next_depth();
            match candidates.get(self.rooted) {
                // A candidate joins when the search has come to its length, so that the queue stays in order.
                Some(candidate) if depth.is_none_or(|depth| candidate.len() <= depth + 1) => {
                    let key = self.forward.steps.key(&root_state(self.rooted));
                    nodes.push(Node::root(key, self.rooted, candidate.len()));
                    self.rooted += 1;
                }
                _ if depth.is_none_or(|depth| depth >= MAX_DEPTH) => return false,
                _ => {
                    while nodes.len() < BATCH && self.forward.next_depth() == depth {
                        self.forward.expand(&root_state, &mut nodes);
                        counts.expanded += 1;
                    }
                }
            }
            self.probes += nodes.len();
            counts.generated += nodes.len() as u64;
            self.backward.prefetch(&nodes);
            if !self.forward.is_full() {
                self.forward.prefetch(&nodes);
            }
            for node in nodes.drain(..) {
                if self.forward.insert(node)
                    && let Ok(met) = self.backward.find(node.key)
                {
                    let length = usize::from(node.depth + met.depth);
                    self.meetings.resize(self.meetings.len().max(length + 1), Vec::new());
                    self.meetings[length].push([node, met]);
                    self.meeting_count += 1;
                }
            }
            let most_probes = if self.meeting_count > 0 { size } else { PATIENCE * size };
            if self.meeting_count > size / NODES_PER_CANDIDATE || self.probes > most_probes {
                return false;
            }
        }
        true
    }
}
