//! A line for TinTin++ with `#config speedwalk on`, and the commands that it sends for one.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::map::{Direction, Label};
use crate::text::plain;

/// The only directions that take a count. `2ne` would be north, north and east.
const COUNTED: &str = "neswud";
const LONGEST_RUN: usize = 999;
/// What parts commands, or stands for a variable or a function, unless a `\` comes before it.
const SPECIAL: &str = "\\;$@&*";
/// Braces keep a `;` from parting commands even after a `\`, so they are written by their codes.
const BRACES: &str = "{}";

/// `#` begins the client's commands and `!` repeats an old one. The rest cannot be escaped there,
/// since a `\` at the start sends all the rest of the line as one command.
pub(super) fn is_for_client(command: &str) -> bool {
    command.starts_with(|c| matches!(c, '#' | '!') || SPECIAL.contains(c) || BRACES.contains(c))
}

pub(super) fn write<'m>(
    out: &mut impl Write,
    commands: impl Iterator<Item = Cow<'m, str>>,
) -> io::Result<()> {
    let (mut commands, mut separator) = (commands.peekable(), "");
    while let Some(command) = commands.next() {
        out.write_all(std::mem::replace(&mut separator, ";").as_bytes())?;
        let way = Direction::from_word(&command);
        let Some(letter) = way.map(Direction::short_name).filter(|it| is_counted(it)) else {
            out.write_all(escaped(way.map_or(&command, |it| it.name())).as_bytes())?;
            continue;
        };
        let mut count = 1;
        while count < LONGEST_RUN
            && commands.next_if(|it| Direction::from_word(it) == way).is_some()
        {
            count += 1;
        }
        if count > 1 { write!(out, "{count}{letter}") } else { write!(out, "{letter}") }?;
    }
    Ok(())
}

/// The word that a move is sent as.
pub(in crate::render) fn word(label: Label<'_>) -> &str {
    let way = Direction::from_word(label.text());
    way.map_or(
        label.text(),
        |it| if is_counted(it.short_name()) { it.short_name() } else { it.name() },
    )
}

fn is_counted(word: &str) -> bool {
    word.len() == 1 && COUNTED.contains(word)
}

/// Whether TinTin++ would walk a word letter by letter, as it does `use` and `2nd`.
fn is_speedwalk(word: &str) -> bool {
    word.ends_with(|c| COUNTED.contains(c))
        && word.chars().all(|c| c.is_ascii_digit() || COUNTED.contains(c))
}

fn escaped(command: &str) -> String {
    let (command, mut text) = (plain(command.trim()), String::new());
    for (place, c) in command.chars().enumerate() {
        match c {
            _ if BRACES.contains(c) || (place == 1 && is_speedwalk(&command)) => {
                text += &format!("\\x{:02X}", u32::from(c));
            }
            _ if SPECIAL.contains(c) => text.extend(['\\', c]),
            _ => text.push(c),
        }
    }
    text
}

/// What the game gets for a line, each command with how often it comes.
pub(crate) fn commands_in(line: &str) -> Vec<(usize, String)> {
    let (mut commands, mut rest) = (Vec::new(), line.chars());
    while !rest.as_str().is_empty() {
        let (mut command, mut is_escaped) = (String::new(), false);
        while let Some(c) = rest.next().filter(|&c| c != ';') {
            is_escaped |= c == '\\';
            command.extend(if c == '\\' { unescaped(&mut rest) } else { Some(c) });
        }
        match command.trim() {
            walk if !is_escaped && is_speedwalk(walk) => commands.extend(runs(walk)),
            other => commands.push((1, other.to_owned())),
        }
    }
    commands
}

fn unescaped(rest: &mut std::str::Chars<'_>) -> Option<char> {
    let code =
        rest.as_str().strip_prefix('x').and_then(|it| u8::from_str_radix(it.get(..2)?, 16).ok());
    match code {
        Some(code) => rest.nth(2).map(|_| code.into()),
        None => rest.next(),
    }
}

fn runs(walk: &str) -> impl Iterator<Item = (usize, String)> {
    walk.split_inclusive(|c| COUNTED.contains(c)).map(|run| match run.split_at(run.len() - 1) {
        ("", letter) => (1, letter.to_owned()),
        (count, letter) => match count.parse() {
            Ok(count @ ..=LONGEST_RUN) => (count, letter.to_owned()),
            _ => (1, run.to_owned()),
        },
    })
}
