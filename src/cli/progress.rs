//! The line that a terminal shows on standard error while something slow goes on.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// Work that ends sooner shows nothing.
pub(super) const QUIET_TIME: Duration = Duration::from_millis(500);

/// A line with this template, in which `{msg}` stands for its message.
pub(super) fn progress_line(template: &str) -> ProgressBar {
    let line = ProgressBar::new_spinner();
    if let Ok(style) = ProgressStyle::with_template(&format!("amaze: {template}")) {
        line.set_style(style);
    }
    line
}

/// Does work that cannot tell how far it has got, and counts the seconds beside `doing`.
pub(super) fn with_stopwatch<T>(doing: &str, work: impl FnOnce() -> T) -> T {
    let (line, began) = (progress_line("{msg}"), Instant::now());
    if line.is_hidden() {
        return work();
    }
    thread::scope(|scope| {
        let (_until_done, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            while done.recv_timeout(QUIET_TIME) == Err(RecvTimeoutError::Timeout) {
                line.set_message(format!("{:.1} s, {doing}", began.elapsed().as_secs_f64()));
            }
            line.finish_and_clear();
        });
        work()
    })
}
