//! The features of a state. They only put states in order: they are not a lower bound, and nothing is pruned by them.
//!
//! The children that move one box differ in that box alone. So what the other boxes add to each feature is worked out
//! once, and a child then costs a few operations on sets.

use super::cells::Cell;
use super::plan::{Plan, Progress};
use super::stops::{regions, set_of};
use super::survey::Survey;
use crate::engine::successors::Bits;
use crate::engine::task::tokens::token_model::Place;

/// Less is better in each, and the earlier ones count for more.
#[derive(Clone, Copy)]
pub struct Features {
    /// The boxes that the packing would cut off where they stand.
    pub out_of_plan: u8,
    /// The moves of the packing plan that are still to be made.
    pub unpacked: u8,
    /// The number of regions into which the boxes cut the floor.
    pub regions: u8,
    /// The boxes that stand between rooms.
    pub in_passages: u8,
    /// The boxes that keep another from some goal square.
    pub hotspots: u8,
    /// The boxes that stand on a goal square before its turn.
    pub early: u8,
    /// How far the boxes are from where the tactic would have them drift.
    distance: u16,
}

impl Features {
    #[inline(always)]
    pub fn cell(self, counts_passages: bool) -> Cell {
        [self.out_of_plan, self.unpacked, self.regions, if counts_passages { self.in_passages } else { 0 }]
    }

    /// All the features as one number.
    #[inline(always)]
    pub fn rank(self) -> u64 {
        let Self { out_of_plan, unpacked, regions, in_passages, hotspots, early, distance } = self;
        u64::from_be_bytes([out_of_plan, unpacked, regions, in_passages, hotspots, early, 0, 0])
            | u64::from(distance)
    }
}

/// Where the boxes should be when all else is equal.
#[derive(Clone, Copy)]
pub enum Drift {
    TowardGoals,
    /// Boxes that wait near the goal squares are often in the way of the packing.
    FromGoals,
    Anywhere,
}

/// A state that is being expanded.
pub struct Position<'a, const N: usize> {
    survey: &'a Survey<'a, N>,
    plan: &'a Plan<N>,
    drift: Drift,
    boxes: Bits<N>,
    /// The boxes that are not on a goal square of another kind. Only they can be packed.
    fitting: Bits<N>,
    progress: Progress<N>,
    pub regions: u8,
    /// The total push distance from each box to its nearest goal square.
    distance: u16,
}

impl<'a, const N: usize> Position<'a, N> {
    #[inline(always)]
    pub fn new(
        survey: &'a Survey<'a, N>,
        plan: &'a Plan<N>,
        drift: Drift,
        places: &[u16],
        reach: Bits<N>,
    ) -> Self {
        let floor = &survey.floor;
        let boxes = set_of(places);
        let numbered = places.iter().map(|&place| usize::from(place)).enumerate();
        let fitting =
            numbered.filter(|&(nth, place)| fits(survey, nth, place)).map(|(_, place)| place).collect();
        Self {
            survey,
            plan,
            drift,
            boxes,
            fitting,
            progress: plan.progress(fitting),
            regions: regions(floor, floor.all - boxes - reach).saturating_add(1),
            distance: places.iter().map(|&place| survey.nearest[usize::from(place)]).sum(),
        }
    }

    /// The steps to a square from the one that is to be filled next.
    #[inline(always)]
    pub fn steps_to_next(&self, place: Place) -> u16 {
        self.plan.steps_to_next(self.progress, place)
    }

    /// All the boxes but this one, which stands on this square.
    #[inline(always)]
    pub fn without(&self, nth: usize, place: Place) -> Others<'_, N> {
        let (boxes, fitting) = (self.boxes.without(place), self.fitting.without(place));
        let progress = self.plan.progress(fitting);
        let (out_of_plan, cut_off) = self.plan.out_of_plan(boxes, progress);
        Others {
            position: self,
            nth,
            boxes,
            fitting,
            progress,
            wanted: self.plan.wanted(fitting, progress),
            out_of_plan,
            cut_off,
            hotspots: boxes.spread(&self.survey.blocked_by) & boxes,
            distance: self.distance - self.survey.nearest[place],
        }
    }
}

/// All the boxes of a state but one, and what they add to the features.
pub struct Others<'a, const N: usize> {
    position: &'a Position<'a, N>,
    /// The box that is left out.
    nth: usize,
    boxes: Bits<N>,
    fitting: Bits<N>,
    progress: Progress<N>,
    /// The squares on which the last box could change the progress.
    wanted: Bits<N>,
    out_of_plan: u8,
    /// The squares on which it would be one more box out of plan.
    cut_off: Bits<N>,
    hotspots: Bits<N>,
    distance: u16,
}

impl<const N: usize> Others<'_, N> {
    /// The features of the state that has the last box on this square, and so many regions.
    #[inline(always)]
    pub fn with(&self, place: Place, regions: u8) -> Features {
        let Position { survey, plan, drift, .. } = *self.position;
        let boxes = self.boxes.with(place);
        let (progress, out_of_plan) = if self.wanted.has(place) && fits(survey, self.nth, place) {
            let progress = plan.progress(self.fitting.with(place));
            (progress, plan.out_of_plan(boxes, progress).0)
        } else {
            (self.progress, self.out_of_plan + u8::from(self.cut_off.has(place)))
        };
        let loose = boxes - progress.packed;
        let hotspots = (self.hotspots | (survey.blocked_by[place] & self.boxes)) & loose;
        let distance = self.distance + survey.nearest[place];
        Features {
            out_of_plan,
            unpacked: progress.left,
            regions,
            in_passages: (loose & survey.passages).len() as u8,
            hotspots: hotspots.len() as u8 + u8::from(survey.blocks[place].meets(self.boxes)),
            early: (loose & survey.floor.required).len() as u8,
            distance: match drift {
                Drift::TowardGoals => distance,
                Drift::FromGoals => u16::MAX - distance,
                Drift::Anywhere => 0,
            },
        }
    }
}

/// Whether this square is no goal square of another kind of box.
#[inline(always)]
fn fits<const N: usize>(survey: &Survey<N>, nth: usize, place: Place) -> bool {
    survey.floor.is_home(nth, place) || !survey.floor.required.has(place)
}
