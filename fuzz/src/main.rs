//! One binary for every reader, as linking each apart is slow. `AMAZE_READER` names the one to fuzz.

#![no_main]

use std::env;
use std::sync::LazyLock;

use amazeingly::fuzz::{Reader, reader};

static READER: LazyLock<Reader> = LazyLock::new(|| {
    let name = env::var("AMAZE_READER").unwrap_or_default();
    reader(&name).expect("AMAZE_READER names one of the readers in run.sh")
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| READER(bytes));
