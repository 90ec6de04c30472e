//! The cells of a line that bars divide.

use std::borrow::Cow;

pub(super) const BARS: [char; 5] = ['|', '│', '┃', '┆', '║'];

/// The trimmed cells between bars, in which `\|` is a bar and `\\` a backslash.
pub(super) fn barred_cells(text: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let text = text.trim();
    // Only the kind of bar that comes first parts cells, so a name may hold the others.
    let is_drawn = text.chars().find(|c| BARS.contains(c)) != Some('|');
    let is_bar = move |c: char| BARS.contains(&c) && (c != '|') == is_drawn;
    let mut is_escaped = false;
    let ends_cell = move |c: char| {
        let ends_cell = is_bar(c) && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        ends_cell
    };
    let inside = text.strip_prefix(is_bar).unwrap_or(text);
    inside.split_terminator(ends_cell).map(|cell| unescaped(cell.trim()))
}

fn unescaped(cell: &str) -> Cow<'_, str> {
    if !cell.contains('\\') {
        return Cow::Borrowed(cell);
    }
    let parts: Vec<String> = cell.split(r"\\").map(|it| it.replace(r"\|", "|")).collect();
    Cow::Owned(parts.join(r"\"))
}
