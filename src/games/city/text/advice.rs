//! The advice, in words.

use super::figures::{counterpart, dollars};
use crate::games::city::model::{Advice, Outlook, Spot, Structure, Survey, Town};

/// Whatever it goes on to say, it begins with any loss.
pub(super) fn advice(town: &Town, survey: &Survey, outlook: &Outlook) -> String {
    let loss = match outlook.budget.net() {
        0.. => String::new(),
        net => format!("The town is losing {} a month. ", dollars(-net)),
    };
    format!("Advice: {loss}{}", remedy(Advice::of(town, survey, outlook)))
}

fn remedy(advice: Advice) -> String {
    let order = |kind: Structure| format!("\"build {} X Y\"", kind.words()[1]);
    match advice {
        Advice::Begin => "Lay a road, and put homes and a factory beside it.".to_owned(),
        Advice::StopFire(Spot { x, y }) => {
            format!("Stop the fire before it starts: \"demolish {x} {y}\".")
        }
        Advice::Accept => "The offer is worth its price: \"accept\".".to_owned(),
        Advice::SaveUpForOffer(event) => format!(
            "The offer is worth its price. Try to have {} in time.",
            dollars(event.price.unwrap_or(0))
        ),
        Advice::Hoard => {
            "The town is large enough for the goal. Spend nothing, and wait.".to_owned()
        }
        Advice::NoRoad(spot, kind) => {
            format!("The {} at {spot} has no road. Lay one along a side of it.", kind.noun())
        }
        Advice::Missing(Structure::Residential) => {
            format!(
                "Nobody can live here yet. Put homes by a road: {}.",
                order(Structure::Residential)
            )
        }
        Advice::Missing(kind) => {
            format!(
                "Nobody comes without a job. Put a factory on the homes' road: {}.",
                order(kind)
            )
        }
        Advice::CutOff(spot, kind) => format!(
            "The road from the {} at {spot} leads to no {}. Join the roads: see \"map access\".",
            kind.noun(),
            counterpart(kind)
        ),
        Advice::LowerTax(rate) => format!("A lower tax would draw more people: \"tax {rate}\"."),
        Advice::RaiseTax(rate) => format!("Raise the tax: \"tax {rate}\"."),
        Advice::CutUpkeep => {
            "Demolish what stands idle, for its salvage and its upkeep.".to_owned()
        }
        Advice::LongTrip(spot, kind) => format!(
            "The {} at {spot} is far from any {1}. Build a {1} nearer, or a shorter road.",
            kind.noun(),
            counterpart(kind)
        ),
        Advice::Smog(spot) => format!(
            "The home at {spot} is choked with smoke. Move it or the factories: see \"map pollution\"."
        ),
        Advice::LetThemArrive => "People are moving in. Give them time: \"wait 3\".".to_owned(),
        Advice::Build(kind) => {
            let why = match kind {
                Structure::Residential => {
                    "There are jobs for more people. Build homes, clear of smoke"
                }
                Structure::Commercial => "People want more places to shop. Build a shop near them",
                Structure::Industrial => {
                    "More jobs would bring more people. Build a factory, away from homes"
                }
                _ => "A civic building among the homes would let each hold more people",
            };
            format!("{why}: {}.", order(kind))
        }
        Advice::SaveUpFor(kind) => format!(
            "The town needs another {}. Wait until you have {}.",
            kind.noun(),
            dollars(kind.price())
        ),
        Advice::ExtendRoads => "Every lot beside a road is taken. Extend the roads.".to_owned(),
        Advice::Improve => {
            "To grow further, improve the land of the poorest homes: see \"map value\".".to_owned()
        }
    }
}
