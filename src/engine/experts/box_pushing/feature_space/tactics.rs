//! The tactics: the choices by which one attempt differs from another.
//!
//! No choice suits every level, and a search that takes a wrong turn early seldom recovers. So one attempt runs for as
//! long as there is time, and beside it short attempts go through the other tactics in turn.

use super::advisors::Advisor::{self, *};
use super::features::Drift;
use super::tree::Direction::{self, *};

pub struct Tactic {
    pub direction: Direction,
    /// Without a plan, the goal squares may be filled in any order.
    pub planning: Option<Planning>,
    pub advisors: &'static [Advisor],
    /// Whether the advisors may pick a move that cuts the floor into more regions.
    pub is_bold: bool,
    /// Whether the number of boxes in passages tells cells apart.
    pub counts_passages: bool,
    pub drift: Drift,
}

#[derive(Clone, Copy)]
pub struct Planning {
    pub supply: Supply,
    pub parking: Parking,
    /// Whether ties in the packing order are broken at random. Otherwise the farthest square is filled first.
    pub is_shuffled: bool,
}

/// From which starting squares a box must be able to come, for the plan to count on it.
#[derive(Clone, Copy)]
pub enum Supply {
    /// Any one will do.
    Any,
    /// Half of those from which it could come on an empty floor.
    Half,
    /// One that no other box of the plan needs.
    Distinct,
}

/// Where a plan would rather park a box.
#[derive(Clone, Copy)]
pub enum Parking {
    /// As many pushes as possible from where it goes next.
    FarAway,
    /// Near a square on which a box starts.
    NearStart,
}

const ALL: &[Advisor] = &[Pack, Join, Explore, OutOfPlan, Passages, Hotspots, Early, Open];
const WITHOUT_OPENER: &[Advisor] = &[Pack, Join, Explore, OutOfPlan, Passages, Hotspots, Early];

const fn planning(supply: Supply, parking: Parking, is_shuffled: bool) -> Option<Planning> {
    Some(Planning { supply, parking, is_shuffled })
}

pub const LONG: Tactic = Tactic {
    direction: Forward,
    planning: planning(Supply::Distinct, Parking::FarAway, false),
    advisors: ALL,
    is_bold: true,
    counts_passages: true,
    drift: Drift::FromGoals,
};

const CAUTIOUS: Tactic = Tactic {
    planning: planning(Supply::Half, Parking::FarAway, false),
    advisors: WITHOUT_OPENER,
    is_bold: false,
    drift: Drift::TowardGoals,
    ..LONG
};

pub const SHORT: &[Tactic] = &[
    CAUTIOUS,
    Tactic { planning: planning(Supply::Half, Parking::NearStart, true), is_bold: false, ..LONG },
    Tactic { direction: Backward, ..CAUTIOUS },
    Tactic {
        planning: planning(Supply::Any, Parking::NearStart, true),
        advisors: ALL,
        counts_passages: false,
        drift: Drift::Anywhere,
        ..CAUTIOUS
    },
    Tactic { planning: planning(Supply::Half, Parking::FarAway, true), advisors: WITHOUT_OPENER, ..LONG },
    Tactic { planning: None, ..CAUTIOUS },
];
