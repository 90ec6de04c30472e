//! Reads a route as it was printed for pasting, with its doors opened and its runs counted.

use crate::map::Label;
use crate::render::tintin_commands;
use crate::text::lines;

/// Counts can make a short text very long.
const MOST_BYTES_SPELT_OUT: usize = 64 << 20;

/// The texts, with a command a line, that a pasted route may stand for: as most clients read it,
/// and as TinTin++ does if that differs.
pub(super) fn readings(text: &str) -> impl Iterator<Item = String> {
    let spelt_out = |commands_in: fn(&str) -> Vec<(usize, String)>| {
        let mut spelt = String::new();
        for (count, command) in lines(text).flat_map(commands_in).filter(|it| !it.1.is_empty()) {
            (spelt.len() + count * command.len() < MOST_BYTES_SPELT_OUT).then_some(())?;
            spelt += &format!("{}\n", Label::from_word(&command).text()).repeat(count);
        }
        Some(spelt)
    };
    let plainly = spelt_out(|line| line.split(';').map(|it| (1, it.trim().to_owned())).collect());
    let by_tintin = spelt_out(tintin_commands).filter(|it| Some(it) != plainly.as_ref());
    plainly.into_iter().chain(by_tintin)
}
