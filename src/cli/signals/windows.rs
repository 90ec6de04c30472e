//! Where there is only Ctrl-C.

pub(in crate::cli) use std::process::exit;

use super::hooks::{KILLED_BY_CTRL_C, ON_CTRL_C, hold};

pub(in crate::cli) fn watch() {
    // If no handler can be set, Ctrl-C simply keeps its usual meaning.
    let _ = ctrlc::set_handler(|| {
        let _no_file_is_half_written = hold();
        ON_CTRL_C.get().map_or_else(|| exit(KILLED_BY_CTRL_C), |handler| handler());
    });
}

pub(in crate::cli) fn keep_terminal_modes() {}
