//! The limits on a file's size, and on nesting in any format.

use super::ReadError;
use crate::text::{Units, decode};

/// The largest file that is read.
pub(crate) const MAX_FILE_BYTES: u64 = 1 << 30;
/// XML's parser holds the whole tree, which can be many times the size of the text.
pub(super) const MAX_XML_BYTES: usize = 128 << 20;
/// How deeply a file's lists and records may nest.
pub(crate) const MAX_DEPTH: usize = 100;

/// How large a file may be, for refusing it before it is read whole.
pub(crate) struct SizeLimit {
    pub(crate) bytes: u64,
    pub(crate) error: ReadError,
}

impl SizeLimit {
    pub(crate) const OF_ANY_FILE: Self = Self { bytes: MAX_FILE_BYTES, error: ReadError::TooLarge };

    pub(crate) fn of_map(opening: &[u8]) -> Self {
        /// XML's limit is on its text, which leaves out a byte-order mark.
        const MARK: usize = 4;
        let text = decode(opening);
        match text.trim_start().starts_with('<') {
            true => Self {
                bytes: (MAX_XML_BYTES * Units::of(opening).width + MARK) as u64,
                error: ReadError::syntax(&text, 0, &too_much_xml()),
            },
            false => Self::OF_ANY_FILE,
        }
    }
}

pub(super) fn too_much_xml() -> String {
    format!("the file is past the limit of {} MiB for XML", MAX_XML_BYTES >> 20)
}
