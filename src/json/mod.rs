//! What every reader and writer of JSON shares, whatever the document means.

mod error;
mod key;
mod layout;
mod scalar;

pub(crate) use error::complaint;
pub(crate) use key::{is_same_key, plain_key};
pub(crate) use layout::{write_after, write_json, write_json_line};
pub(crate) use scalar::Scalar;
