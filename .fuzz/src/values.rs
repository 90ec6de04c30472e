//! Changes one value and leaves the syntax whole, as few changes to bytes get past a parser.

use std::ops::Range;

use libfuzzer_sys::fuzzer_mutate;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

const MOST_GROWTH: usize = 24;

/// The text with one word or number replaced, if it has any.
pub fn with_one_changed(text: &[u8], random: &mut impl Rng) -> Option<Vec<u8>> {
    let words = words(text);
    let old = words.choose(random)?.clone();
    let new = match random.random_range(0..4) {
        0 => text[words.choose(random)?.clone()].to_vec(),
        1 => random.random_range(-1..12).to_string().into(),
        2 => near_a_power_of_two(random).to_string().into(),
        _ => mutated(&text[old.clone()]),
    };
    Some([&text[..old.start], &new, &text[old.end..]].concat())
}

fn words(text: &[u8]) -> Vec<Range<usize>> {
    let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'-' || *byte > 127;
    let mut end = 0;
    let runs = text.chunk_by(|one, next| is_in_word(one) == is_in_word(next));
    runs.filter_map(|run| {
        end += run.len();
        is_in_word(&run[0]).then(|| end - run.len()..end)
    })
    .collect()
}

fn near_a_power_of_two(random: &mut impl Rng) -> i128 {
    let number = (1 << random.random_range(0..=64)) - random.random_range(0..3);
    if random.random_bool(0.2) { -number } else { number }
}

fn mutated(word: &[u8]) -> Vec<u8> {
    let mut bytes = [word, &[0; MOST_GROWTH]].concat();
    let length = fuzzer_mutate(&mut bytes, word.len(), word.len() + MOST_GROWTH);
    bytes.truncate(length);
    bytes
}
