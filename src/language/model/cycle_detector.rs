//! Telling that steps which run by themselves will never end.

/// Notices that a sequence has come back to an earlier item, while remembering just one (Brent, 1980).
pub struct CycleDetector<T> {
    kept: Option<T>,
    seen: u64,
}

impl<T: Clone + PartialEq> CycleDetector<T> {
    /// Most stages end before this round, and so never pay for a copy of the state.
    const FIRST_KEPT: u64 = 32;

    pub fn new() -> Self {
        Self { kept: None, seen: 0 }
    }

    #[inline]
    pub fn has_seen(&mut self, item: &T) -> bool {
        if self.kept.as_ref() == Some(item) {
            return true;
        }
        self.seen += 1;
        if self.seen >= Self::FIRST_KEPT && self.seen.is_power_of_two() {
            self.kept = Some(item.clone());
        }
        false
    }
}
