//! Keys as people type them.

/// A key without its letter case and word breaks, so that `startRoom` is `start_room`.
pub(crate) fn plain_key(key: &str) -> String {
    plain_letters(key).collect()
}

/// Whether two keys have the same [`plain_key`].
pub(crate) fn is_same_key(one: &str, other: &str) -> bool {
    plain_letters(one).eq(plain_letters(other))
}

fn plain_letters(key: &str) -> impl Iterator<Item = char> {
    let letters = key.chars().filter(|&c| !c.is_whitespace() && c != '_' && c != '-');
    letters.map(|c| c.to_ascii_lowercase())
}
