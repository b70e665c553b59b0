//! The limits that `ulimit -v` and `ulimit -d` set. Past one of them an allocation fails, which aborts the process.
//!
//! They count memory that is mapped, whether or not it is used. Only Linux enforces them, so they are read from
//! `/proc`. Elsewhere there are none.

use std::fs;
use std::sync::{LazyLock, Mutex, PoisonError};

use web_time::Instant;

use super::memory::READING_LIFETIME;

/// Each limit's name in `/proc/self/limits`, and that of what it counts in `/proc/self/status`.
const NAMES: [(&str, &str); 2] = [("Max address space", "VmSize:"), ("Max data size", "VmData:")];

/// Room for what is allocated between two readings, and for the report.
const RESERVE: usize = 8 << 20;

/// The limits that are set, in bytes.
static LIMITS: LazyLock<Vec<(&str, usize)>> = LazyLock::new(|| {
    let text = fs::read_to_string("/proc/self/limits").unwrap_or_default();
    NAMES.iter().filter_map(|&(limit, counted)| Some((counted, number_after(&text, limit)?))).collect()
});

#[derive(Clone, Copy)]
struct Reading {
    /// The bytes that can still be mapped.
    room: usize,
    /// The bytes of heap and stacks that are in use.
    held: usize,
    time: Instant,
}

/// The bytes that the process can still map, if there is a limit.
pub fn room() -> Option<usize> {
    read().map(|reading| reading.room)
}

/// How many bytes the process lacks to take `more` safely. A vector that grows maps as much again as it holds,
/// so there must always be room for all that is held to double.
pub fn shortfall(more: usize) -> usize {
    static LAST: Mutex<Option<Reading>> = Mutex::new(None);
    if LIMITS.is_empty() {
        return 0;
    }
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    if more > 0 || last.is_none_or(|reading| reading.time.elapsed() >= READING_LIFETIME) {
        *last = read();
    }
    last.map_or(0, |reading| (reading.held + RESERVE).saturating_add(more).saturating_sub(reading.room))
}

fn read() -> Option<Reading> {
    if LIMITS.is_empty() {
        return None;
    }
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let bytes = |name| number_after(&status, name).unwrap_or(0).saturating_mul(1024);
    let room = LIMITS.iter().map(|&(counted, limit)| limit.saturating_sub(bytes(counted))).min()?;
    Some(Reading { room, held: bytes("RssAnon:"), time: Instant::now() })
}

fn number_after(text: &str, name: &str) -> Option<usize> {
    text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}
