//! Room for deep recursion. A real computer can be asked for more stack. A browser has one small
//! stack that cannot grow, so there the limits are lower.

pub const fn limit(native: usize, in_browser: usize) -> usize {
    if cfg!(target_family = "wasm") { in_browser } else { native }
}

#[cfg(not(target_family = "wasm"))]
pub use stacker::grow as with_room;

#[cfg(target_family = "wasm")]
pub fn with_room<T>(_bytes: usize, work: impl FnOnce() -> T) -> T {
    work()
}

/// Runs one level of a recursion whose depth the user decides, on more stack if need be.
pub fn deeper<T>(level: impl FnOnce() -> T) -> T {
    // Out of line, so that the rare switch of stacks does not widen every level's frame.
    #[cfg(not(target_family = "wasm"))]
    #[inline(never)]
    fn on_new_stack<T>(level: impl FnOnce() -> T) -> T {
        with_room(4 << 20, level)
    }

    #[cfg(not(target_family = "wasm"))]
    if stacker::remaining_stack().is_none_or(|bytes| bytes <= 512 << 10) {
        return on_new_stack(level);
    }
    level()
}
