//! Lines and their numbers, whichever way they end.

/// The lines of a text whose lines end in LF, CRLF or a bare CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

/// Turns byte offsets, given in rising order, into line numbers in one pass.
pub(crate) struct LineCounter<'a> {
    bytes: &'a [u8],
    counted_to: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { bytes: text.as_bytes(), counted_to: 0, line: 1 }
    }

    /// The line, counted from 1, that holds the byte at `offset`.
    pub(crate) fn line_at(&mut self, offset: usize) -> usize {
        let offset = offset.clamp(self.counted_to, self.bytes.len());
        let ends_line = |&at: &usize| match self.bytes[at] {
            b'\r' => self.bytes.get(at + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        self.line += (self.counted_to..offset).filter(ends_line).count();
        self.counted_to = offset;
        self.line
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_end_in_any_of_three_ways() {
        let text = "a\nb\r\nc\rd";
        assert_eq!(lines(text).collect::<Vec<_>>(), ["a", "b", "c", "d"]);
        let mut counter = LineCounter::new(text);
        assert_eq!([0, 2, 5, 7].map(|offset| counter.line_at(offset)), [1, 2, 3, 4]);
    }
}
