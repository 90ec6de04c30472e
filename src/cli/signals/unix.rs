//! A thread that waits for signals, which every other thread blocks.

use std::io::{self, Write};
use std::process;
use std::sync::Mutex;

use nix::sys::signal::{SigSet, Signal, raise};
use nix::sys::termios::{SetArg, Termios, tcgetattr, tcsetattr};

use super::hooks::{ON_CTRL_C, hold};

const ENDINGS: [Signal; 4] = [Signal::SIGHUP, Signal::SIGINT, Signal::SIGQUIT, Signal::SIGTERM];
const END_BRACKETED_PASTE: &[u8] = b"\x1b[?2004l\n";

static TERMINAL_MODES: Mutex<Option<Termios>> = Mutex::new(None);

/// It must come before any other thread starts, as threads inherit what is blocked.
pub(in crate::cli) fn watch() {
    // Blocked, this signal becomes an error from the write that passes a limit on file size.
    let _ = SigSet::from(Signal::SIGXFSZ).thread_block();
    let endings = SigSet::from_iter(ENDINGS);
    let watcher = move || {
        while let Ok(signal) = endings.wait() {
            let _no_file_is_half_written = hold();
            match ON_CTRL_C.get().filter(|_| signal == Signal::SIGINT) {
                Some(handler) => handler(),
                None => die_of(signal),
            }
        }
    };
    let _ = endings.thread_block();
    if std::thread::Builder::new().spawn(watcher).is_err() {
        let _ = endings.thread_unblock();
    }
}

/// It returns if the signal is ignored, as under `nohup`.
fn die_of(signal: Signal) {
    if process::id() == 1 {
        exit(128 + signal as i32);
    }
    restore_terminal();
    let only = SigSet::from(signal);
    let _ = only.thread_unblock().and_then(|()| raise(signal)).and_then(|()| only.thread_block());
}

/// Has a signal put the terminal back as it is now, before a line editor changes it.
pub(in crate::cli) fn keep_terminal_modes() {
    if let Ok(mut modes) = TERMINAL_MODES.lock() {
        *modes = tcgetattr(io::stdin()).ok();
    }
}

fn restore_terminal() {
    if let Some(modes) = TERMINAL_MODES.lock().ok().and_then(|modes| modes.clone()) {
        let _ = tcsetattr(io::stdin(), SetArg::TCSANOW, &modes);
        let _ = io::stderr().write_all(END_BRACKETED_PASTE);
    }
}

pub(in crate::cli) fn exit(code: i32) -> ! {
    restore_terminal();
    process::exit(code)
}
