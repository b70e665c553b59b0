//! What makes the hardware go faster: huge pages, prefetching, instructions that are chosen at run time, and
//! one setting of the allocator.
//!
//! This is the only `unsafe` code in the crate. `docs/performance.md` says what each part is worth.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

use crate::engine::budget::{Budget, Lease, Limit};

/// Zeroed memory for random access, on huge pages where the system has them.
#[derive(Debug)]
pub struct Pages {
    map: Map,
    len: usize,
    _lease: Lease,
}

#[cfg(not(target_family = "wasm"))]
type Map = memmap2::MmapMut;
#[cfg(target_family = "wasm")]
type Map = Vec<u128>;

#[cfg(not(target_family = "wasm"))]
fn map_zeroed(len: usize) -> Option<Map> {
    const HUGE_PAGE: usize = 2 << 20;
    let map =
        Map::map_anon(if len < HUGE_PAGE / 2 { len.max(1) } else { len.next_multiple_of(HUGE_PAGE) }).ok()?;
    // It is only advice: without it the pages are small, and slower.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Some(map)
}

#[cfg(target_family = "wasm")]
fn map_zeroed(len: usize) -> Option<Map> {
    bytemuck::try_zeroed_vec(len.div_ceil(size_of::<u128>())).ok()
}

impl Pages {
    pub fn new(len: usize, budget: &Budget) -> Result<Self, Limit> {
        let lease = budget.lease(len)?;
        Ok(Self { map: map_zeroed(len).ok_or(Limit::Memory)?, len, _lease: lease })
    }

    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.map)[..self.len]
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.map)[..self.len]
    }
}

/// Zeroed words that threads can share.
#[derive(Debug)]
pub struct SharedWords(Pages);

impl SharedWords {
    pub fn new(len: usize, budget: &Budget) -> Result<Self, Limit> {
        Pages::new(len.checked_mul(8).ok_or(Limit::Memory)?, budget).map(Self)
    }

    #[inline(always)]
    pub fn words(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is aligned for words, writable, at least this long and lives as long as `self`.
        // Any bits are a valid `AtomicU64`, and nothing reaches this memory except through these atomics.
        unsafe { std::slice::from_raw_parts(self.0.map.as_ptr().cast(), self.0.len / 8) }
    }
}

/// Makes all threads allocate from one heap. Otherwise glibc maps 64 MiB for each, which `ulimit -v` counts.
#[cfg(feature = "cli")]
pub fn share_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use std::ffi::c_int;
        const M_ARENA_MAX: c_int = -8;
        // SAFETY: this is the signature in `malloc.h`, and the function only sets a number.
        unsafe extern "C" {
            safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
        }
        mallopt(M_ARENA_MAX, 1);
    }
}

/// Starts to fetch an item that will soon be read.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 processor has it.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Runs `work` with vector and bit instructions if this processor has them.
/// Only what is inlined into `work` gains, so mark it `#[inline(always)]`.
#[inline(always)]
pub fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_extensions<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        use std::arch::is_x86_feature_detected as has;
        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") {
            // SAFETY: the processor has just been seen to have every feature that the function enables.
            return unsafe { with_extensions(work) };
        }
    }
    work()
}
