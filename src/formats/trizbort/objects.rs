//! The objects in the free text that people type beside a box.

use super::drawing::one_line;
use crate::map::Direction;

/// Indentation says what is inside what. Either way it lies in this room, so that is dropped.
pub(super) fn names(text: &str) -> Vec<String> {
    let entries = entries(text);
    let entries = entries.iter().map(|entry| without_flags(entry));
    let listed = entries.flat_map(|entry| split_at_commas(&entry));
    listed.filter(|name| !name.is_empty() && !is_remark(name)).collect()
}

/// A bar or a line end parts entries, and `\|` is a bar.
fn entries(text: &str) -> Vec<String> {
    let (mut entries, mut entry) = (Vec::new(), String::new());
    for c in text.chars() {
        match c {
            '|' if entry.ends_with('\\') => entry.replace_range(entry.len() - 1.., "|"),
            '|' | '\n' => entries.push(std::mem::take(&mut entry)),
            c => entry.push(c),
        }
    }
    entries.push(entry);
    entries
}

/// Cuts out every `[...]`.
fn without_flags(mut rest: &str) -> String {
    let mut kept = String::new();
    while let Some((before, opened)) = rest.split_once('[')
        && let Some((_, after)) = opened.split_once(']')
    {
        kept.push_str(before);
        rest = after;
    }
    kept + rest
}

/// A comma parts names, except within parentheses or a number such as `1,000`.
fn split_at_commas(entry: &str) -> Vec<String> {
    let (mut names, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    let is_digit = |c: char| c.is_ascii_digit();
    for (at, mark) in entry.match_indices(['(', ')', ',']) {
        let is_in_number = entry[..at].ends_with(is_digit) && entry[at + 1..].starts_with(is_digit);
        match mark {
            "(" => depth += 1,
            ")" => depth = depth.saturating_sub(1),
            _ if depth > 0 || is_in_number => {}
            _ => {
                names.push(one_line(&entry[start..at]));
                start = at + 1;
            }
        }
    }
    names.push(one_line(&entry[start..]));
    names
}

/// Text wholly in parentheses, or a signpost such as `N/W to Swamp` or `E: Swamp`.
fn is_remark(name: &str) -> bool {
    let is_aside = name.starts_with('(') && name.find(')') == Some(name.len() - 1);
    let mut words = name.split(' ');
    let first = words.next().unwrap_or_default();
    let ways = first.strip_suffix(':').or((words.next() == Some("to")).then_some(first));
    let is_way = |word| Direction::from_word(word).is_some();
    is_aside || ways.is_some_and(|ways| ways.split('/').all(is_way))
}

#[cfg(test)]
mod tests {
    use super::names;

    #[test]
    fn lists_are_read_as_people_write_them() {
        let cases: [(&str, &[&str]); 8] = [
            ("Lamp|Jug||\nBread|", &["Lamp", "Jug", "Bread"]),
            ("Lamp, Jug,Bread,", &["Lamp", "Jug", "Bread"]),
            ("Chest [c]|  Bag [old][c]|    Ring", &["Chest", "Bag", "Ring"]),
            (r"Sign: A\|B|C:\Games", &["Sign: A|B", r"C:\Games"]),
            ("1,000 coins, Key (old, bent)", &["1,000 coins", "Key (old, bent)"]),
            ("Cook [f, 1], Odd [ one", &["Cook", "Odd [ one"]),
            ("(dark here)|N/W to Swamp|E: Bog|[s]", &[]),
            ("Key to Shed|North Star|(a) and (b)", &["Key to Shed", "North Star", "(a) and (b)"]),
        ];
        for (text, expected) in cases {
            assert_eq!(names(text), expected);
        }
    }
}
