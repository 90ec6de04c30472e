//! The columns that the table and CSV share.

use std::borrow::Cow;

use crate::problem::Step;

pub(super) const HEADINGS: [&str; 3] = ["ID", "Room", "Object collected"];

/// A step's cells under [`HEADINGS`].
pub(super) fn cells<'m>(step: &Step<'m>, nothing: &'m str) -> [Cow<'m, str>; 3] {
    let collected = match step.collected[..] {
        [] => nothing.into(),
        _ => step.collected.join(", ").into(),
    };
    [step.id.to_string().into(), step.room.into(), collected]
}
