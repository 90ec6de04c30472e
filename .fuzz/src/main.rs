//! One binary for every reader, as linking each apart is slow. `AMAZE_READER` names the one to fuzz.

#![no_main]

mod values;

use std::env;
use std::sync::LazyLock;

use amazeingly::fuzz::{Reader, reader};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

static READER: LazyLock<Reader> = LazyLock::new(|| {
    // Handing such small jobs to other threads takes longer than doing them.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1);
    pool.use_current_thread().build_global().unwrap();
    let name = env::var("AMAZE_READER").unwrap_or_default();
    reader(&name).expect("AMAZE_READER names one of the readers in run.sh")
});

fuzz_target!(|bytes: &[u8]| READER(bytes));

fuzz_mutator!(|bytes: &mut [u8], length: usize, most: usize, seed: u32| {
    let mut random = ChaCha8Rng::seed_from_u64(seed.into());
    if random.random_bool(0.5)
        && let Some(changed) = values::with_one_changed(&bytes[..length], &mut random)
        && changed.len() <= most
    {
        bytes[..changed.len()].copy_from_slice(&changed);
        return changed.len();
    }
    fuzzer_mutate(bytes, length, most)
});
