//! The say that the rest of the command has in what a signal does.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

pub(in crate::cli) const KILLED_BY_CTRL_C: i32 = 130;

pub(super) static ON_CTRL_C: OnceLock<fn()> = OnceLock::new();
static WRITING: Mutex<()> = Mutex::new(());

/// Has Ctrl-C call this from now on, and not end the process.
pub(in crate::cli) fn on_ctrl_c(handler: fn()) {
    ON_CTRL_C.get_or_init(|| handler);
}

/// While this is kept, a signal waits.
pub(in crate::cli) fn hold() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}
