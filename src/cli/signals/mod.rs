//! Ctrl-C, and the signals that end a process.
//!
//! One thread waits for them all. It lets no file be left half written, and it ends process 1 of a
//! container, which the kernel sends no signal that would simply kill it.

mod hooks;
#[cfg(unix)]
mod unix;
#[cfg(not(unix))]
mod windows;

pub(super) use hooks::{KILLED_BY_CTRL_C, hold, on_ctrl_c};
#[cfg(unix)]
pub(super) use unix::{exit, keep_terminal_modes, watch};
#[cfg(not(unix))]
pub(super) use windows::{exit, keep_terminal_modes, watch};
