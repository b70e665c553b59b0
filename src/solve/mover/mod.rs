//! IDA* for puzzles in which one symbol trades places with its neighbours.
use super::heuristic::Wanted;
use super::task::Task;
use super::textbook::Attempt;
use crate::search::Meter;
pub struct Mover;
impl Mover {
    pub fn find(task: &Task) -> Option<Self> {
        None
    }
}
impl Task<'_> {
    pub fn follow_mover(&self, wanted: Wanted, meter: &mut Meter) -> Option<Attempt> {
        None
    }
}
