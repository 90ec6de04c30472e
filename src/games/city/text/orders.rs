//! The answers to the mayor's orders.

use std::cmp::Ordering;

use super::dollars;
use crate::games::city::model::rules::{HIGHEST_TAX, LONGEST_WAIT, MOST_UNDONE, USUAL_TAX};
use crate::games::city::model::{Line, Refusal, Structure, Town, Works, rules};
use crate::games::{Text, Tone};
use crate::text::counted;

fn place(line: Line) -> String {
    match line.0 == line.1 {
        true => format!("at {}", line.0),
        false => format!("from {} to {}", line.0, line.1),
    }
}

pub(crate) fn built(town: &Town, kind: Structure, line: Line, works: Works) -> Text {
    let what = match works.lots {
        1 => format!("a {}", kind.noun()),
        lots => format!("{lots} {} lots", kind.name()),
    };
    let (place, price) = (place(line), dollars(works.money));
    let mut text = Text::from(format!("Built {what} {place} for {price}."));
    let mut stranded = line.spots().filter(|&spot| !town.has_road_beside(spot));
    if let Some(spot) = stranded.next().filter(|_| kind != Structure::Road) {
        let others = match stranded.count() {
            0 => String::new(),
            more => format!(" or {more} more"),
        };
        text.say_in(Tone::Yellow, format!("No road touches {spot}{others} yet."));
    }
    text
}

pub(crate) fn demolished(works: Works) -> Text {
    let (lots, salvage) = (counted(works.lots, "lot"), dollars(works.money));
    format!("Cleared {lots}. The salvage brings {salvage}.").into()
}

pub(crate) fn tax(percent: u32) -> Text {
    let change = rules::tax_appeal(percent).abs_diff(100);
    let effect =
        |how| format!("Buildings hold {change}% {how} people and jobs than at {USUAL_TAX}%.");
    let effect = match percent.cmp(&USUAL_TAX) {
        Ordering::Less => effect("more"),
        Ordering::Equal => "That is the usual rate.".to_owned(),
        Ordering::Greater => effect("fewer"),
    };
    format!("The tax is {percent}%. {effect}").into()
}

pub(crate) fn refusal(refusal: Refusal) -> String {
    match refusal {
        Refusal::OffTheMap(spot, size) => format!(
            "{spot} is off the map: columns run from 1 to {} and rows from 1 to {}.",
            size.width(),
            size.height()
        ),
        Refusal::Crooked(Line(from, to)) => format!(
            "A line must keep to one row or one column. Go from {from} to {0},{1}, and then from \
             there to {to}.",
            to.x, from.y
        ),
        Refusal::Taken(spot, kind) => format!(
            "{spot} is taken: there is a {} there. \"demolish {} {}\" clears it.",
            kind.noun(),
            spot.x,
            spot.y
        ),
        Refusal::NothingThere(line) => format!("There is nothing to demolish {}.", place(line)),
        Refusal::TooDear { price, money } => format!(
            "Not enough money: that costs {}, and you have {}.",
            dollars(price),
            dollars(money)
        ),
        Refusal::TaxOutOfRange => format!("The tax must be from 0 to {HIGHEST_TAX} percent."),
        Refusal::WaitOutOfRange => format!("You can wait from 1 to {LONGEST_WAIT} months."),
        Refusal::NothingToUndo => format!(
            "There is nothing to undo. Only this month's last {MOST_UNDONE} orders can be taken \
             back."
        ),
        Refusal::Bankrupt => {
            "The town is bankrupt. Type \"start\" to begin again, or \"restore\".".to_owned()
        }
    }
}
