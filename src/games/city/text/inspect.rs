//! Why one lot thrives or does not.

use super::figures::{counterpart, dollars};
use crate::games::city::model::rules::{BRIDGE_PRICE, PLAIN_VALUE, POLLUTION, SCENERY, SERVICES};
use crate::games::city::model::{Ground, Land, Outlook, Spot, Structure, Survey, Town, rules};
use crate::games::{Text, Tone};
use crate::text::{capitalised, counted, list};

pub(crate) fn inspect(town: &Town, spot: Spot) -> Text {
    let (kind, ground) = (town.lots[spot].kind, town.lots[spot].ground);
    if kind.is_none() && ground != Ground::Open {
        return wilderness(ground, spot);
    }
    let survey = Survey::of(town);
    let network = survey.access.network(spot);
    let mut facts = vec![("Land value", land_value(&survey.land, spot))];
    facts.extend(kind.map(|kind| ("Upkeep", format!("{} a month", dollars(kind.upkeep())))));
    let verdict = match (kind, network) {
        (None, _) if town.has_road_beside(spot) => "It is beside a road, ready to build on.".into(),
        (None, _) => "No road touches it, so a building here would stand idle.".into(),
        (Some(_), None) => "It stands idle: no road touches any of its four sides.".into(),
        (Some(Structure::Road), Some(network)) => {
            let length = survey.access.length(network);
            let on_it = town.built().filter(|&(it, _)| survey.access.network(it) == Some(network));
            let buildings = counted(on_it.count() - length, "building");
            format!("It is part of {} of road, serving {buildings}.", counted(length, "lot"))
        }
        (Some(Structure::Civic), Some(_)) => {
            format!("It raises land value up to {} lots away.", SERVICES.radius())
        }
        (Some(kind), Some(_)) => occupancy(town, &survey, spot, kind, &mut facts),
    };
    if kind == Some(Structure::Industrial) {
        facts.push(("Smoke", format!("lowers land value up to {} lots away", POLLUTION.radius())));
    }
    let name = capitalised(kind.map_or("vacant lot", Structure::noun));
    let mut text = Text::default();
    text.say_in(Tone::Bold, format!("{name} at {spot}"));
    text.terms(facts.iter().map(|(term, fact)| (*term, fact.as_str())));
    text.gap().say(verdict);
    text
}

fn wilderness(ground: Ground, spot: Spot) -> Text {
    let view = format!("It gives a view to land up to {} lots away.", SCENERY.radius());
    let mut text = Text::default();
    text.say_in(Tone::Bold, format!("{} at {spot}", capitalised(ground.name()))).say(
        match ground {
            Ground::Water => format!("{view} A road can bridge it for {}.", dollars(BRIDGE_PRICE)),
            Ground::Park => view,
            Ground::Open | Ground::Rock => "Nothing can be built here, not even a road.".to_owned(),
        },
    );
    text
}

fn land_value(land: &Land, spot: Spot) -> String {
    let causes = [
        ("plus", land.scenery[spot], "the view"),
        ("plus", land.services[spot], "civic buildings"),
        ("less", land.pollution[spot], "pollution"),
    ];
    let causes = causes.into_iter().filter(|&(_, amount, _)| amount > 0);
    let causes: String =
        causes.map(|(sign, amount, cause)| format!(", {sign} {amount} for {cause}")).collect();
    match causes.is_empty() {
        true => format!("{PLAIN_VALUE}, as plain land is"),
        false => format!("{}: plain land is {PLAIN_VALUE}{causes}", land.value(spot)),
    }
}

/// Adds the figures of a home or a workplace that has a road, and returns the verdict on it.
fn occupancy(
    town: &Town,
    survey: &Survey,
    spot: Spot,
    kind: Structure,
    facts: &mut Vec<(&'static str, String)>,
) -> String {
    let Some(trip) = survey.access.trip(spot, kind) else {
        return format!("It cannot thrive: its road leads to no {}.", counterpart(kind));
    };
    let outlook = Outlook::of(town, survey);
    let prospect = outlook.prospects[spot];
    let (is_home, residents) = (!kind.is_workplace(), u32::from(town.lots[spot].residents));
    let capacity = rules::capacity(kind, survey.land.value(spot));
    let (term, count) =
        if is_home { ("Residents", residents) } else { ("Workers", prospect.taken) };
    facts.insert(0, (term, format!("{count}, with room for {}", prospect.room)));
    let lots = counted(trip as usize, "lot");
    facts.insert(1, ("Trip", format!("{lots} of road to the nearest {}", counterpart(kind))));

    let lost = |percent: u32| 100_u32.saturating_sub(percent);
    let lost_between = |from: u32, to: u32| (100 * (from - to)).checked_div(from).unwrap_or(0);
    let unpolluted = rules::capacity(kind, survey.land.value_if_clean(spot));
    let (offer, uptake) = match survey.access.network(spot).filter(|_| is_home) {
        // The network's own rate: in one small home, rounding would add points to it.
        Some(network) => ((lost(outlook.shopping[network]), "too few shops"), "too few jobs"),
        None => (
            (lost_between(prospect.room, prospect.offered), "too few customers"),
            "too few workers",
        ),
    };
    let trade = if kind == Structure::Industrial { town.trade() } else { 100 };
    let mut drags = vec![
        (lost_between(unpolluted, capacity), "pollution"),
        (lost(rules::trip_appeal(trip)), "the long trip"),
        (lost(rules::tax_appeal(town.tax)), "the tax"),
        (lost(trade), "the slump in trade"),
        offer,
        (lost_between(prospect.offered, prospect.taken), uptake),
    ];
    // Sharing whole people among buildings leaves differences that mean nothing.
    drags.retain(|&(percent, _)| percent >= 5);
    drags.sort_by_key(|&(percent, _)| std::cmp::Reverse(percent));
    let drags = drags.iter().map(|(percent, cause)| format!("{cause} (-{percent}%)"));
    let verdict = match list(drags, "and") {
        drags if drags.is_empty() => "It thrives.".to_owned(),
        drags => format!("It is held back by {drags}."),
    };
    let trend = match is_home {
        true if residents < prospect.taken => " People are moving in.",
        true if residents > prospect.taken => " People are moving out.",
        _ => "",
    };
    verdict + trend
}
