//! The advisors, each of which picks the child that best improves one feature.
//!
//! A move that an advisor picks adds nothing to the weight of a path, so the search follows advice before all else.

use super::features::Features;
use crate::engine::successors::Bits;

/// A state that one move leads to, and that this attempt has not expanded.
pub struct Child<const N: usize> {
    /// The box that is moved.
    pub nth: usize,
    pub to: u16,
    /// Where the player can walk in it.
    pub reach: Bits<N>,
    pub features: Features,
    /// Whether a search in the other direction has come to it.
    pub meets: bool,
    /// How many of the squares that were empty but out of reach are now within it.
    pub opened: u16,
    /// The steps to the box from the square that is to be filled next, before the move and after it.
    pub steps_to_next: [u16; 2],
    /// Whether the box can still reach all the goals that it could.
    pub keeps_goals: bool,
}

#[derive(Clone, Copy)]
pub enum Advisor {
    /// Makes the next move of the packing plan.
    Pack,
    /// Joins regions of the floor.
    Join,
    /// Lets the player into squares that it could not reach.
    Explore,
    /// Moves a box out of a part that the packing will cut off.
    OutOfPlan,
    /// Moves a box out of a passage.
    Passages,
    /// Moves a box out of another's way.
    Hotspots,
    /// Moves a box off a goal square whose turn has not come.
    Early,
    /// Clears the way to the square that is to be filled next, by moving the nearest box farther from it.
    Open,
}

impl Advisor {
    /// The index of the child that it picks, if it finds any good.
    #[inline(always)]
    pub fn pick<const N: usize>(
        self,
        parent: Features,
        children: &[Child<N>],
        is_bold: bool,
    ) -> Option<usize> {
        let mut best = None;
        // No advisor picks a move that unpacks a box.
        for (index, child) in
            children.iter().enumerate().filter(|(_, it)| it.features.unpacked <= parent.unpacked)
        {
            if let Some(score) = self.score(parent, child, is_bold) {
                let key = (score, child.features.rank());
                if best.is_none_or(|(least, _)| key < least) {
                    best = Some((key, index));
                }
            }
        }
        best.map(|(_, index)| index)
    }

    /// How good it finds a child, where less is better and the features break ties. `None` if it would not pick it.
    #[inline(always)]
    fn score<const N: usize>(self, parent: Features, child: &Child<N>, is_bold: bool) -> Option<u32> {
        let features = child.features;
        let cuts_nothing = features.regions <= parent.regions;
        let lowering = |before: u8, after: u8| match is_bold {
            true => (after < before).then_some(0),
            false => (after < before && cuts_nothing).then_some(after.into()),
        };
        match self {
            Self::Pack => lowering(parent.unpacked, features.unpacked).map(|_| 0),
            Self::Join => lowering(parent.regions, features.regions),
            Self::Explore if is_bold => (child.opened > 0 && child.keeps_goals).then_some(0),
            Self::Explore => (child.opened > 0 && cuts_nothing).then_some((u16::MAX - child.opened).into()),
            Self::OutOfPlan => lowering(parent.out_of_plan, features.out_of_plan),
            Self::Passages => lowering(parent.in_passages, features.in_passages),
            Self::Hotspots => lowering(parent.hotspots, features.hotspots),
            Self::Early => lowering(parent.early, features.early),
            Self::Open => {
                let [before, after] = child.steps_to_next;
                let clears = after > before && cuts_nothing && features.in_passages <= parent.in_passages;
                clears.then_some(u32::from(before) << 16 | u32::from(u16::MAX - after))
            }
        }
    }
}
