//! Finds where a text stops being UTF-8. [`decode`](super::decode()) then takes all of it for
//! Windows-1252, which garbles a file that has just one such byte.

use super::decode::{Units, declared_encoding};
use super::lines::LineCounter;

pub(crate) const NOT_UTF_8: &str = "this line is not UTF-8, so the text is read as Windows-1252; \
    if names look wrong, save it as UTF-8";

/// The first line that is not UTF-8, unless the text says that it is something else.
pub(crate) fn stray_line(bytes: &[u8]) -> Option<usize> {
    let clean = bytes.utf8_chunks().next().filter(|it| !it.invalid().is_empty())?.valid();
    let is_guessed = Units::of(bytes).width == 1 && declared_encoding(bytes).is_none();
    is_guessed.then(|| LineCounter::new(clean).line_at(clean.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_guess_has_a_stray_line() {
        assert_eq!(stray_line(b"Caf\xc3\xa9\r\n\rIt\x92s\n\xe9"), Some(3));
        assert_eq!(stray_line("Café".as_bytes()), None);
        assert_eq!(stray_line(b"\xff\xfe\xe9\0"), None);
        assert_eq!(stray_line(b"<?xml version='1.0' encoding='latin1'?>\xe9"), None);
    }
}
