//! Bytes to text, however an editor saved them.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How wide a text's code units are, and in which order their bytes come.
#[derive(Clone, Copy)]
pub(crate) struct Units {
    pub(crate) width: usize,
    is_big_endian: bool,
}

impl Units {
    pub(crate) fn of(opening: &[u8]) -> Self {
        let (width, is_big_endian) = match opening {
            [0xff, 0xfe, 0, 0, ..] | [1..=0x7f, 0, 0, 0, ..] => (4, false),
            [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=0x7f, ..] => (4, true),
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => (2, false),
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => (2, true),
            _ => (1, false),
        };
        Self { width, is_big_endian }
    }

    pub(crate) fn value(self, unit: &[u8]) -> u32 {
        let shift_in = |value: u32, &byte: &u8| value << 8 | u32::from(byte);
        match self.is_big_endian {
            true => unit.iter().fold(0, shift_in),
            false => unit.iter().rev().fold(0, shift_in),
        }
    }
}

/// Decodes UTF-8, UTF-16 or UTF-32, with or without a byte-order mark, or else the encoding that
/// XML declares, or else Windows-1252. Clean UTF-8 is not copied.
///
/// No one library call reads all of these. Files in each must go on opening, and none is to be
/// added.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (units, bytes) = (Units::of(bytes), bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes));
    let read_as = |encoding: &'static Encoding| encoding.decode_without_bom_handling(bytes).0;
    let character = |unit| char::from_u32(units.value(unit)).unwrap_or(char::REPLACEMENT_CHARACTER);
    let text = match units.width {
        4 => bytes.chunks_exact(4).map(character).collect(),
        2 => read_as(if units.is_big_endian { UTF_16BE } else { UTF_16LE }),
        _ => (UTF_8.decode_without_bom_handling_and_without_replacement(bytes))
            .unwrap_or_else(|| read_as(declared_encoding(bytes).unwrap_or(WINDOWS_1252))),
    };
    match text {
        Cow::Borrowed(text) => without_marks(text).into(),
        Cow::Owned(text) if without_marks(&text).len() == text.len() => text.into(),
        Cow::Owned(text) => without_marks(&text).to_owned().into(),
    }
}

/// The legacy encoding that an XML declaration names. One that claims Unicode is already known
/// to be wrong: editors keep the declaration when they save in another encoding.
pub(super) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(100)]);
    let (declaration, _) = opening.strip_prefix("<?xml")?.split_once("?>")?;
    let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    Encoding::for_label_no_replacement(label.as_bytes()).filter(|it| it.output_encoding() != UTF_8)
}

/// Drops byte-order marks, and the Ctrl-Z or NULs with which some tools end a file.
fn without_marks(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let clean = "{Café €}";
        for text in [clean.to_owned(), format!("\u{feff}{clean}")] {
            let utf32 = text.chars().map(u32::from);
            let encodings: [Vec<u8>; 5] = [
                text.clone().into_bytes(),
                text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                utf32.clone().flat_map(u32::to_le_bytes).collect(),
                utf32.flat_map(u32::to_be_bytes).collect(),
            ];
            for bytes in encodings {
                assert_eq!(decode(&bytes), clean);
            }
        }
        assert_eq!(decode(b"{Caf\xe9 \x80}\x1a"), clean);
    }

    #[test]
    fn xml_may_declare_a_legacy_encoding() {
        assert!(
            decode(b"<?xml version='1.0' encoding='windows-1251'?>\xe4\xee\xec").ends_with("дом")
        );
        assert!(decode(b"<?xml version='1.0' encoding='utf-8'?>Caf\xe9").ends_with("Café"));
    }
}
