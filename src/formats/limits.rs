//! The limits that every format shares.

/// The largest file that is read.
pub(crate) const MAX_FILE_BYTES: u64 = 1 << 30;
/// How deeply a file's lists and records may nest.
pub(crate) const MAX_DEPTH: usize = 100;
