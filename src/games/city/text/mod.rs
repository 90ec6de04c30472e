//! All that the game says.

mod advice;
mod help;
mod inspect;
mod map;
mod orders;
mod status;
mod topics;

pub(super) use help::{help, slip, title, welcome};
pub(super) use inspect::inspect;
pub(super) use map::{map, map_with_key};
pub(super) use orders::{built, demolished, refusal, tax};
pub(super) use status::{report, status};

use super::model::{Money, Structure};

/// `12,345`.
fn grouped(number: impl Into<u64>) -> String {
    let digits = number.into().to_string();
    let mut text = String::new();
    for (place, digit) in digits.char_indices() {
        if place > 0 && (digits.len() - place) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `$1,500`, `-$20`.
fn dollars(money: Money) -> String {
    let sign = if money < 0 { "-" } else { "" };
    format!("{sign}${}", grouped(money.unsigned_abs()))
}

/// What a building's trip leads to.
fn counterpart(kind: Structure) -> &'static str {
    if kind.is_workplace() { "home" } else { "workplace" }
}
