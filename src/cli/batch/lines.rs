//! Cuts a stream into lines as they arrive, however it is encoded and its lines end.

use std::io::{self, BufRead};

use crate::text::{Units, decode};

pub(super) const MAX_LINE_BYTES: usize = 16 << 20;

/// A line that is neither blank nor a comment.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub(super) number: usize,
    /// `None` if it is past the size limit.
    pub(super) text: Option<String>,
}

pub(super) struct Lines<R> {
    input: R,
    units: Option<Units>,
    number: usize,
    /// A line that ends in CR is answered at once, so an LF that follows is dropped later.
    is_after_cr: bool,
    has_ended: bool,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        Self { input, units: None, number: 0, is_after_cr: false, has_ended: false }
    }

    /// The next line's bytes, of which only one unit past the limit is kept.
    fn read_line(&mut self) -> io::Result<Vec<u8>> {
        let units = match self.units {
            Some(units) => units,
            None => *self.units.insert(Units::of(self.input.fill_buf()?)),
        };
        let (mut line, mut unit) = (Vec::new(), [0; 4]);
        let unit = &mut unit[..units.width];
        loop {
            match self.input.read_exact(unit) {
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                    self.has_ended = true;
                    return Ok(line);
                }
                read => read?,
            }
            let character = char::from_u32(units.value(unit));
            let was_after_cr = std::mem::replace(&mut self.is_after_cr, character == Some('\r'));
            match character {
                Some('\n') if was_after_cr => {}
                Some('\n' | '\r') => return Ok(line),
                _ if line.len() > MAX_LINE_BYTES => {}
                _ => line.extend_from_slice(unit),
            }
        }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.has_ended {
            let bytes = match self.read_line() {
                Ok(bytes) => bytes,
                Err(error) => {
                    self.has_ended = true;
                    return Some(Err(error));
                }
            };
            self.number += 1;
            let text = (bytes.len() <= MAX_LINE_BYTES).then(|| decode(&bytes).into_owned());
            if text.as_ref().is_none_or(|text| !is_passed_over(text)) {
                let number = self.number;
                return Some(Ok(Line { number, text }));
            }
        }
        None
    }
}

fn is_passed_over(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || line.starts_with('#') || line.starts_with("//")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines_of(bytes: &[u8]) -> Vec<(usize, Option<String>)> {
        let lines = Lines::new(bytes).map(Result::unwrap);
        lines.map(|line| (line.number, line.text)).collect()
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        // U+010A and U+0D0A hold the bytes of line ends.
        let text = "\u{feff}{Ċ}\r\n\n {\u{d0a}}\r{é}";
        let expected = [(1, "{Ċ}"), (3, " {\u{d0a}}"), (4, "{é}")];
        let utf32 = text.chars().map(u32::from);
        let encodings: [Vec<u8>; 4] = [
            text.into(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            utf32.flat_map(u32::to_le_bytes).collect(),
        ];
        for bytes in encodings {
            assert_eq!(lines_of(&bytes), expected.map(|it| (it.0, Some(it.1.to_owned()))));
        }
    }

    #[test]
    fn a_line_past_the_limit_does_not_take_the_next_with_it() {
        let bytes = [&vec![b'x'; MAX_LINE_BYTES + 9][..], b"\n{}"].concat();
        assert_eq!(lines_of(&bytes), [(1, None), (2, Some("{}".to_owned()))]);
    }
}
