//! How much memory and how many threads a run may have, given the machine and any `ulimit`.

use std::sync::LazyLock;

use super::{memory, process_limits};

/// The most threads that a run can have.
pub const MAX_THREADS: usize = 1024;

/// Under a `ulimit`, there is one thread for so many bytes, so that the stacks leave room for the search.
const ROOM_PER_THREAD: usize = 32 << 20;

/// What the process could map when first asked, if a `ulimit` bounds that.
static INITIAL_ROOM: LazyLock<Option<usize>> = LazyLock::new(process_limits::room);

/// Three quarters of the memory that is free, and no more than half of what a `ulimit` leaves.
pub fn default_memory_limit() -> usize {
    memory::default_memory_limit().min(INITIAL_ROOM.map_or(usize::MAX, |room| room / 2))
}

/// How many threads there is room for.
pub fn thread_limit() -> usize {
    INITIAL_ROOM.map_or(MAX_THREADS, |room| (room / ROOM_PER_THREAD).clamp(1, MAX_THREADS))
}

/// Whether a `ulimit` bounds the memory that the process can map.
#[cfg(feature = "cli")]
pub fn is_under_ulimit() -> bool {
    INITIAL_ROOM.is_some()
}
