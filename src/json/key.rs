//! Keys as people type them.

/// A key without its letter case and word breaks, so that `startRoom` is `start_room`.
pub(crate) fn plain_key(key: &str) -> String {
    let letters = key.chars().filter(|&c| !c.is_whitespace() && c != '_' && c != '-');
    letters.map(|c| c.to_ascii_lowercase()).collect()
}
