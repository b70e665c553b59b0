//! A packing plan: the stages by which the goal squares are filled, and how far a state has followed them.
//!
//! A stage is a set of filled squares. The next one adds a box, or moves one that was parked. The first stage may be filled
//! in any order, so a plan with the goal as its only stage just counts the boxes on goal squares.
//!
//! Packed boxes cut parts of the floor off from the squares that are still to be filled. If such a part holds more boxes
//! than the plan uses up before then, the rest are *out of plan*, and must be moved out in time.

use itertools::Itertools;

use super::routes::Routes;
use super::survey::Survey;
use crate::engine::successors::Bits;
use crate::engine::task::shortest_paths::steps_from;
use crate::engine::task::tokens::token_model::Place;

pub struct Plan<const N: usize> {
    stages: Vec<Stage<N>>,
}

struct Stage<const N: usize> {
    filled: Bits<N>,
    size: usize,
    /// The squares from which no box can be brought into the plan any more, or none if it needs no more.
    cut_off: Bits<N>,
    /// For each square, the steps from it to the square that is filled next.
    steps_to_next: Vec<u16>,
}

#[derive(Clone, Copy)]
pub struct Progress<const N: usize> {
    pub stage: usize,
    /// The boxes that stand where that stage wants them.
    pub packed: Bits<N>,
    /// The moves of the plan that are still to be made.
    pub left: u8,
}

impl<const N: usize> Plan<N> {
    /// There must be at least one stage.
    pub fn new(survey: &Survey<N>, stages: &[Bits<N>]) -> Self {
        let floor = &survey.floor;
        let mut basin = Bits::NONE;
        let mut backward = Vec::new();
        for (index, &filled) in stages.iter().enumerate().rev() {
            let next = stages.get(index + 1).copied().unwrap_or(filled);
            let target = next - filled;
            if next.len() > filled.len() {
                let routes = Routes::new(floor, &survey.network, filled, |_, place| target.has(place).into());
                let sources = routes.by_square(floor).into_iter().positions(|goals| goals != 0).collect();
                basin = basin | target | sources;
            }
            let steps =
                steps_from(target.iter(), floor.warehouse.places(), |place| floor.neighbours[place].iter());
            backward.push(Stage {
                filled,
                size: filled.len(),
                cut_off: if basin.is_empty() { basin } else { floor.all - basin },
                steps_to_next: steps
                    .into_iter()
                    .map(|steps| steps.map_or(u16::MAX, |steps| steps as u16))
                    .collect(),
            });
        }
        backward.reverse();
        Self { stages: backward }
    }

    #[inline(always)]
    pub fn progress(&self, boxes: Bits<N>) -> Progress<N> {
        let stage = self.stages.iter().rposition(|stage| (stage.filled - boxes).is_empty()).unwrap_or(0);
        let filled = self.stages[stage].filled;
        let left = self.stages.len() - 1 - stage + (filled - boxes).len();
        Progress { stage, packed: filled & boxes, left: left.min(255) as u8 }
    }

    /// The squares on which one more box could change the progress of these.
    #[inline(always)]
    pub fn wanted(&self, boxes: Bits<N>, progress: Progress<N>) -> Bits<N> {
        let mut wanted = self.stages[0].filled - boxes;
        for stage in &self.stages[progress.stage..] {
            let missing = stage.filled - boxes;
            if missing.len() == 1 {
                wanted = wanted | missing;
            }
        }
        wanted
    }

    /// How many boxes are out of plan, and the squares on which one more would add to them.
    #[inline(always)]
    pub fn out_of_plan(&self, boxes: Bits<N>, progress: Progress<N>) -> (u8, Bits<N>) {
        let (loose, packed) = (boxes - progress.packed, progress.packed.len());
        let (mut most, mut zone) = (0, Bits::NONE);
        for stage in &self.stages[progress.stage..] {
            let excess = ((loose & stage.cut_off).len() + packed) as isize - stage.size as isize;
            if excess >= most && !stage.cut_off.is_empty() {
                (most, zone) = (excess, stage.cut_off);
            }
        }
        (most as u8, zone)
    }

    #[inline(always)]
    pub fn steps_to_next(&self, progress: Progress<N>, place: Place) -> u16 {
        self.stages[progress.stage].steps_to_next[place]
    }
}
