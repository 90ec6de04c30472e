//! Keeps names from acting on a terminal.

use std::borrow::Cow;

/// Whether a terminal would obey a character, or reorder or break a line at it, not just show it.
pub(crate) fn is_hazardous(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text on one line, with control characters shown as escapes such as `\n` and `\u{1b}`.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    escaped(text, is_hazardous)
}

/// Text with a backslash escape for each character that `needs_escape`.
pub(crate) fn escaped(text: &str, needs_escape: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&needs_escape) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        match (needs_escape(c), c.is_ascii_punctuation()) {
            (false, _) => shown.push(c),
            (true, true) => shown.extend(['\\', c]),
            (true, false) => shown.extend(c.escape_default()),
        }
    }
    Cow::Owned(shown)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_shown_and_other_text_is_untouched() {
        assert_eq!(plain("a\n\u{1b}[2J\u{9b}\u{202e}"), r"a\n\u{1b}[2J\u{9b}\u{202e}");
        assert_eq!(plain("台所 | C:\\ 👩‍🍳"), "台所 | C:\\ 👩‍🍳");
    }
}
