//! Sizes as people type them.

use std::str::FromStr;

/// The width and the height in a size such as `30x20`.
pub(crate) fn sides<T: FromStr>(text: &str) -> Option<(T, T)> {
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    width.trim().parse().ok().zip(height.trim().parse().ok())
}
