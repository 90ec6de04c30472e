//! What programs dress a cell in, and what shape of text is left.

use crate::map::Direction;
use crate::text::fold;

const PAIRS: [(char, char); 10] = [
    ('"', '"'),
    ('\'', '\''),
    ('`', '`'),
    ('‘', '’'),
    ('“', '”'),
    ('[', ']'),
    ('(', ')'),
    ('{', '}'),
    ('<', '>'),
    ('*', '*'),
];
const WORDS_FOR_NOTHING: &str = "no none nothing null nil undefined empty false n/a nan 0";

/// A cell without its quotes, brackets and marks: `['Key']`, `#2` and `2.` are dressed. A name may
/// have such marks of its own, so the whole cell is to be tried first.
pub(crate) fn bare(cell: &str) -> &str {
    let mut cell = cell.trim();
    loop {
        let inside = |&(open, close)| cell.strip_prefix(open)?.strip_suffix(close);
        let unmarked = || cell.strip_prefix('#').or(cell.strip_suffix(['.', ':', ',']));
        let unnumbered = || cell.strip_suffix(')').filter(|it| !it.contains('('));
        match PAIRS.iter().find_map(inside).or_else(unmarked).or_else(unnumbered) {
            Some(less) => cell = less.trim(),
            None => return cell,
        }
    }
}

/// Whether a cell stands for "nothing here", as `None`, `--`, `[]` and `no objects` do.
pub(crate) fn means_nothing(cell: &str) -> bool {
    let first = fold(bare(cell).split_whitespace().next().unwrap_or_default());
    first.chars().all(|c| "-–—_/".contains(c)) || WORDS_FOR_NOTHING.split(' ').any(|it| it == first)
}

/// The direction that a cell such as `N`, `go north` or `'north'` gives.
pub(crate) fn direction_in(cell: &str) -> Option<Direction> {
    let is_verb =
        |word: &str| ["go", "move", "walk"].iter().any(|it| it.eq_ignore_ascii_case(word));
    let text = bare(cell);
    Direction::from_word(text.split_once(' ').filter(|it| is_verb(it.0)).map_or(text, |it| it.1))
}

/// Text that fits nothing on the map is a false claim if it has the shape of a true one. Otherwise
/// it is more likely a layout that we do not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Number,
    Words,
    Other,
}

impl Shape {
    pub(crate) fn of(cell: &str) -> Self {
        let text = bare(cell);
        let is_worded = |c: char| c.is_alphanumeric() || " _-'’".contains(c);
        match text.parse::<i64>() {
            Ok(_) => Self::Number,
            _ if text.starts_with(char::is_alphabetic) && text.chars().all(is_worded) => {
                Self::Words
            }
            _ => Self::Other,
        }
    }
}
