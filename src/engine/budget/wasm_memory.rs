//! What WebAssembly says about this instance's memory.

use std::time::Duration;

const PAGE_BYTES: usize = 1 << 16;

/// A reading costs nothing.
pub const READING_LIFETIME: Duration = Duration::ZERO;

/// The most that the instance has held, since it gives nothing back.
pub fn resident_bytes() -> usize {
    std::arch::wasm32::memory_size(0).saturating_mul(PAGE_BYTES)
}

/// A browser does not say what is free.
pub fn default_memory_limit() -> usize {
    512 << 20
}
