//! Numbers and dates, as the game writes them.

use crate::games::city::model::{Money, Structure};

/// `12,345`.
pub(super) fn grouped(number: impl Into<u64>) -> String {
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
pub(super) fn dollars(money: Money) -> String {
    let sign = if money < 0 { "-" } else { "" };
    format!("{sign}${}", grouped(money.unsigned_abs()))
}

/// What a building's trip leads to.
pub(super) fn counterpart(kind: Structure) -> &'static str {
    if kind.is_workplace() { "home" } else { "workplace" }
}

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

pub(super) fn date(month: u32) -> String {
    format!("{}, year {}", MONTHS[month as usize % 12], month / 12 + 1)
}
