//! Keeps the bot's memory down to what it is using.

/// Has the allocator hand large blocks back to the system as soon as they are freed.
///
/// Left alone, glibc stops doing so once it has seen a few, and then every thread that has ever drawn
/// a picture holds on to the memory of its largest. The limits are just above what a picture needs
/// when it is drawn in a rush, so that a rush does not wait for fresh pages. Threads also share
/// arenas, since what one arena has spare is of no use to another.
#[allow(unsafe_code)]
pub fn return_large_blocks() {
    // SAFETY: it takes two integers, and locks what it changes.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        libc::mallopt(libc::M_ARENA_MAX, cores.min(64) as i32 + 1);
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1280 << 10);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 3 << 20);
    }
}
