//! A typed line to the commands on it.

use crate::text::lines;

/// Commands that end in a file's name, where dots and commas are mostly part of the name.
const FILE_VERBS: [&str; 4] = ["save", "restore", "load", "export"];

/// The commands of a line, or of several that were pasted at once.
pub(super) fn commands(text: &str) -> impl Iterator<Item = &str> {
    lines(text).flat_map(commands_of_line)
}

/// Splits a line at `;`, `then`, `,` and `.`, but not inside double quotes, numbers (`2, 3` or
/// `7.5`) or a file's name. A line that begins with `#` is a comment.
fn commands_of_line(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(line).filter(|line| !line.trim_start().starts_with('#'));
    let pieces = std::iter::from_fn(move || {
        let text = rest.take()?.trim_start();
        let Some((at, length)) = first_separator(text) else {
            return Some(text);
        };
        rest = Some(&text[at + length..]);
        Some(&text[..at])
    });
    pieces.map(str::trim).filter(|piece| !piece.is_empty())
}

/// Where the first separator stands, and its length.
fn first_separator(text: &str) -> Option<(usize, usize)> {
    let names_file = FILE_VERBS.iter().any(|verb| starts_with_word(text, verb));
    let (mut is_quoted, mut previous) = (false, ' ');
    for (at, c) in text.char_indices() {
        let after = &text[at + c.len_utf8()..];
        let is_digit_next = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
        let separates = match c {
            _ if is_quoted => false,
            ';' => true,
            ',' | '.' if names_file => ends_word(after) && !matches!(previous, '.' | '/' | ' '),
            ',' => !is_digit_next(after.trim_start()),
            '.' => !is_digit_next(after),
            _ if previous.is_whitespace() && starts_with_word(&text[at..], "then") => {
                return Some((at, "then".len()));
            }
            _ => false,
        };
        if separates {
            return Some((at, 1));
        }
        is_quoted ^= c == '"';
        previous = c;
    }
    None
}

fn starts_with_word(text: &str, word: &str) -> bool {
    let parts = text.split_at_checked(word.len());
    parts.is_some_and(|(start, rest)| start.eq_ignore_ascii_case(word) && ends_word(rest))
}

fn ends_word(rest: &str) -> bool {
    rest.chars().next().is_none_or(char::is_whitespace)
}

/// A command's first word, and the rest of it, both trimmed.
pub(crate) fn first_word(command: &str) -> (&str, &str) {
    let command = command.trim();
    let (word, rest) = (command.split_once(char::is_whitespace)).unwrap_or((command, ""));
    (word, rest.trim_start())
}

/// The file that the rest of a command names, with or without quotes.
pub(crate) fn file_name(rest: &str) -> Option<&str> {
    let rest = rest.trim();
    let unquoted = |quote| rest.strip_prefix(quote)?.strip_suffix(quote);
    let name = unquoted('"').or(unquoted('\'')).unwrap_or(rest);
    (!name.is_empty()).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_splits_between_commands_and_nowhere_else() {
        for (line, expected) in [
            ("n;e, s.w THEN look.", "n|e|s|w|look"),
            ("n, then é;; ", "n|é"),
            ("build c 2, 3, tax 7.5. map", "build c 2, 3|tax 7.5|map"),
            ("save ../a,b.json. quit", "save ../a,b.json|quit"),
            ("save \"now; then\"; athens", "save \"now; then\"|athens"),
            ("save .", "save ."),
            (" # n; e", ""),
            ("# first\nn; e\r\n# s\nsave \"a\rw", "n|e|save \"a|w"),
        ] {
            assert_eq!(commands(line).collect::<Vec<_>>().join("|"), expected);
        }
    }
}
