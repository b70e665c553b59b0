//! What the operating system says about this process's memory.
//!
//! Asking takes far longer than a step of a search, so each reading is kept for a short while.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// A reading is reused for this long. In that time a thread can fill only a few megabytes.
pub const READING_LIFETIME: Duration = Duration::from_millis(2);

/// The bytes that the process holds, or 0 where the system does not say.
pub fn resident_bytes() -> usize {
    static BYTES: AtomicUsize = AtomicUsize::new(0);
    static READER: LazyLock<Mutex<(Option<System>, Option<Instant>)>> =
        LazyLock::new(|| Mutex::new((System::new().ok(), None)));
    if let Ok(mut reader) = READER.try_lock()
        && let (Some(system), last_read) = &mut *reader
        && last_read.is_none_or(|time| time.elapsed() >= READING_LIFETIME)
    {
        BYTES.store(own_process(system).map_or(0, |process| saturate(process.memory())), Relaxed);
        *last_read = Some(Instant::now());
    }
    BYTES.load(Relaxed)
}

/// Three quarters of the memory that was free, in the machine or the process's cgroup, when first asked.
pub fn default_memory_limit() -> usize {
    static LIMIT: LazyLock<usize> = LazyLock::new(|| {
        let Ok(mut system) = System::new() else { return usize::MAX };
        system.refresh_memory();
        // Inside a container, the container's cgroup may show only as the root.
        let cgroups = [system.cgroup_limits(), own_process(&mut system).and_then(Process::cgroup_limits)];
        let free = cgroups.into_iter().flatten().map(|cgroup| cgroup.total_memory.saturating_sub(cgroup.rss));
        saturate(free.fold(system.available_memory(), u64::min) / 4 * 3)
    });
    *LIMIT
}

fn own_process(system: &mut System) -> Option<&Process> {
    let pid = sysinfo::get_current_pid().ok()?;
    let memory_only = ProcessRefreshKind::nothing().without_tasks().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory_only);
    system.process(pid)
}

fn saturate(bytes: u64) -> usize {
    usize::try_from(bytes).unwrap_or(usize::MAX)
}
