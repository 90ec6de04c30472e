//! IFM's text as words, strings, numbers and marks.

use crate::map::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'t> {
    /// A reserved word that is no direction.
    Keyword(&'t str),
    Direction(Direction),
    /// A tag, or the name of a style or a variable.
    Name(&'t str),
    /// What stands between the quotes, as it is written.
    String(&'t str),
    UnclosedString,
    /// One too large to hold counts as the largest.
    Whole(u64),
    Fraction,
    Mark(char),
    End,
}

/// In order, for a binary search.
#[rustfmt::skip]
pub(super) const KEYWORDS: [&str; 56] = [
    "after", "all", "any", "before", "cmd", "dir", "do", "drop", "endstyle", "except", "exit",
    "false", "finish", "follow", "from", "get", "give", "given", "go", "goto", "hidden", "ignore",
    "it", "item", "join", "keep", "last", "leave", "length", "link", "lose", "lost", "map", "need",
    "nodrop", "nolink", "none", "nopath", "note", "oneway", "require", "room", "safe", "score",
    "start", "style", "tag", "task", "them", "times", "title", "to", "true", "undef", "until",
    "with",
];

/// A text, read one token ahead.
#[derive(Clone)]
pub(super) struct Tokens<'t> {
    pub(super) text: &'t str,
    pub(super) next: Token<'t>,
    /// The byte at which `next` begins.
    pub(super) offset: usize,
    end: usize,
}

impl<'t> Tokens<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        let mut tokens = Self { text, next: Token::End, offset: 0, end: 0 };
        tokens.advance();
        tokens
    }

    /// Returns `next`, and reads the token after it.
    pub(super) fn advance(&mut self) -> Token<'t> {
        let mut rest = self.text[self.end..].trim_start();
        while rest.starts_with('#') {
            rest = rest.trim_start_matches(|c| !is_line_break(c)).trim_start();
        }
        let (token, length) = first_token(rest);
        // An error at the end belongs to the last line that says anything.
        self.offset = if rest.is_empty() { self.end } else { self.text.len() - rest.len() };
        self.end = self.offset + length;
        std::mem::replace(&mut self.next, token)
    }
}

fn first_token(text: &str) -> (Token<'_>, usize) {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    match text.chars().next() {
        None => (Token::End, 0),
        Some('"') => string(text),
        Some(first) if begins_name(first) => word(text),
        Some(first) => match (digits(text), text[digits(text)..].strip_prefix('.').map(digits)) {
            (0, None | Some(0)) => (Token::Mark(first), first.len_utf8()),
            (whole, None) => (Token::Whole(text[..whole].parse().unwrap_or(u64::MAX)), whole),
            (whole, Some(part)) => (Token::Fraction, whole + 1 + part),
        },
    }
}

fn string(text: &str) -> (Token<'_>, usize) {
    let mut bytes = text.bytes().enumerate().skip(1);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => return (Token::String(&text[1..at]), at + 1),
            b'\\' => drop(bytes.next()),
            _ => {}
        }
    }
    (Token::UnclosedString, text.len())
}

fn word(text: &str) -> (Token<'_>, usize) {
    let name = |text: &str| {
        text.bytes().take_while(|&it| it.is_ascii_alphanumeric() || it == b'_').count()
    };
    let second = text[name(text)..].strip_prefix('.').filter(|it| it.starts_with(begins_name));
    let word = &text[..name(text) + second.map_or(0, |second| 1 + name(second))];
    let direction = Direction::all().find(|way| word == way.name() || word == way.short_name());
    let token = match direction {
        Some(direction) => Token::Direction(direction),
        None if KEYWORDS.binary_search(&word).is_ok() => Token::Keyword(word),
        None => Token::Name(word),
    };
    (token, word.len())
}

fn begins_name(c: char) -> bool {
    c.is_ascii_alphabetic() || c == '_'
}

fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

/// What a string says, without the space around it.
pub(super) fn unquoted(written: &str) -> String {
    let (mut text, mut letters) = (String::new(), written.chars().peekable());
    while let Some(letter) = letters.next() {
        let letter = if letter == '\\' { letters.next().unwrap_or(letter) } else { letter };
        if is_line_break(letter) {
            while letters.next_if(char::is_ascii_whitespace).is_some() {}
            text.push(' ');
        } else {
            text.push(letter);
        }
    }
    text.trim().to_owned()
}
