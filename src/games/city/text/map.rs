//! The grid and its layers, in even columns on a screen of any width.

use std::ops::Range;

use crate::games::city::model::rules::{EASY_TRIP, PLAIN_VALUE, POLLUTION};
use crate::games::city::model::{Ground, Outlook, Spot, Structure, Survey, Town};
use crate::games::city::order::Layer;
use crate::games::city::words::BRIDGE;
use crate::games::{Text, Tone};

/// The columns that a row's number takes.
const MARGIN: usize = 2;
/// The most rows shown round one lot, so that an order in a tall town does not flood the screen.
const WINDOW_ROWS: usize = 20;

const AT_RISK: char = '!';

type Cell = (Tone, String);

/// The part of the map round `near` that fits the screen, or else all of it, in strips that do.
pub(crate) fn map(town: &Town, layer: Layer, near: Option<Spot>, width: usize) -> Text {
    let size = town.size();
    let survey = (layer != Layer::Buildings).then(|| Survey::of(town));
    let outlook =
        survey.as_ref().filter(|_| layer == Layer::Fullness).map(|it| Outlook::of(town, it));
    let at_risk = at_risk(town);
    let cell = |spot| match (&survey, &outlook) {
        (_, Some(outlook)) => fullness(town, outlook, spot),
        (Some(survey), _) if town.lots[spot].ground == Ground::Open || layer == Layer::Access => {
            measure(town, survey, layer, spot)
        }
        _ if at_risk.contains(&spot) => {
            (Tone::Red, format!("{AT_RISK}{}", town.lots[spot].symbol()))
        }
        _ => building(town, spot),
    };
    let pitch = if survey.is_some() { 4 } else { 3 };
    let fit = (width.saturating_sub(MARGIN) / pitch).max(1);
    let mut text = Text::default();
    if let Some(near) = near {
        let columns = window(near.x, fit, size.width());
        let rows = window(near.y, WINDOW_ROWS, size.height());
        let is_part = columns.len() * rows.len() < size.lots();
        strip(&mut text, columns, rows, pitch, cell);
        if is_part {
            text.say(format!("This is the part near {near}. \"map\" shows it all."));
        }
    } else {
        let each = size.width().div_ceil(size.width().div_ceil(fit));
        for left in (0..size.width()).step_by(each) {
            let columns = left..size.width().min(left + each);
            strip(text.gap(), columns, 0..size.height(), pitch, cell);
        }
    }
    text
}

pub(crate) fn map_with_key(town: &Town, layer: Layer, near: Option<Spot>, width: usize) -> Text {
    let mut text = map(town, layer, near, width);
    text.gap().say(match layer {
        Layer::Buildings => key(town),
        Layer::Fullness => "Fullness: the percentage of each home's room that is lived in, and of \
            each workplace's jobs that are filled. ++ is full. \"inspect X Y\" says what holds one back."
            .to_owned(),
        Layer::Pollution => "Pollution: each lot loses this much land value.".to_owned(),
        Layer::Value => format!(
            "Land value: plain land is {PLAIN_VALUE}. A home holds as many people as its value."
        ),
        Layer::Access => format!(
            "Access: road lots to the nearest workplace, or from a workplace to the nearest home. \
             Up to {EASY_TRIP} is easy. ! has no road, and ? has a road that leads to none."
        ),
    });
    text
}

/// The symbols of the map, with those of a scenario only if they are on it.
fn key(town: &Town) -> String {
    let kinds = Structure::ALL.map(|kind| (kind.symbol(), kind.name()));
    let [vacant, wild @ ..] = Ground::ALL.map(|ground| (ground.symbol(), ground.name()));
    let is_shown =
        |&(symbol, _): &(char, &str)| town.lots.iter().any(|(_, lot)| lot.symbol() == symbol);
    let rare = wild.into_iter().chain([(BRIDGE, "bridge")]).filter(is_shown);
    let warning = (!at_risk(town).is_empty()).then_some((AT_RISK, "at risk"));
    let symbols = [vacant].into_iter().chain(kinds).chain(rare).chain(warning);
    Vec::from_iter(symbols.map(|(symbol, name)| format!("{symbol} {name}"))).join(", ")
}

fn at_risk(town: &Town) -> Vec<Spot> {
    town.event().into_iter().flat_map(|event| event.at_risk(town)).map(|(spot, _)| spot).collect()
}

/// As many as `most` places out of `all`, counted from 0, with `middle` among them.
fn window(middle: i32, most: usize, all: usize) -> Range<usize> {
    let length = most.min(all);
    let start = (middle as usize - 1).saturating_sub(length / 2).min(all - length);
    start..start + length
}

fn strip(
    text: &mut Text,
    columns: Range<usize>,
    rows: Range<usize>,
    pitch: usize,
    cell: impl Fn(Spot) -> Cell,
) {
    let numbers: String = columns.clone().map(|x| format!("{:pitch$}", x + 1)).collect();
    text.row([(Tone::Plain, format!("{:MARGIN$}{numbers}", ""))]);
    for y in rows.map(|y| y as i32 + 1) {
        let cells = columns.clone().map(|x| cell(Spot { x: x as i32 + 1, y }));
        let cells = cells.map(|(tone, cell)| (tone, format!("{cell:>pitch$}")));
        text.row([(Tone::Plain, format!("{y:MARGIN$}"))].into_iter().chain(cells));
    }
}

fn building(town: &Town, spot: Spot) -> Cell {
    let tone = match town.lots[spot].kind {
        None => [Tone::Dim, Tone::Cyan, Tone::Plain, Tone::Green][town.lots[spot].ground as usize],
        Some(Structure::Residential) => Tone::Green,
        Some(Structure::Commercial) => Tone::Blue,
        Some(Structure::Industrial) => Tone::Yellow,
        Some(Structure::Civic) => Tone::Magenta,
        Some(Structure::Road) => Tone::Bold,
    };
    (tone, town.lots[spot].symbol().into())
}

fn fullness(town: &Town, outlook: &Outlook, spot: Spot) -> Cell {
    let (lot, prospect) = (town.lots[spot], outlook.prospects[spot]);
    let occupants = match lot.kind {
        Some(Structure::Residential) => lot.residents.into(),
        Some(kind) if kind.is_workplace() => prospect.taken,
        _ => return (Tone::Dim, lot.symbol().into()),
    };
    // A home that is being left may still hold more than it has room for.
    let percent = (100 * occupants / prospect.room.max(1)).min(100);
    let tone = [Tone::Red, Tone::Yellow, Tone::Green][percent as usize / 40];
    let figure = if percent == 100 { "++".to_owned() } else { percent.to_string() };
    (tone, format!("{}{figure}", lot.symbol()))
}

/// A lot's symbol with its figure in a layer.
fn measure(town: &Town, survey: &Survey, layer: Layer, spot: Spot) -> Cell {
    let lot = town.lots[spot];
    let (tone, figure) = match (layer, lot.kind) {
        (Layer::Pollution, _) => match survey.land.pollution[spot] {
            0 => (Tone::Dim, String::new()),
            level if level < POLLUTION.by_steps[1] => (Tone::Yellow, level.to_string()),
            level => (Tone::Red, level.to_string()),
        },
        (Layer::Value, _) => match survey.land.value(spot) {
            value if value < PLAIN_VALUE => (Tone::Red, value.to_string()),
            value if value > PLAIN_VALUE => (Tone::Green, value.to_string()),
            value => (Tone::Plain, value.to_string()),
        },
        (_, None) => (Tone::Dim, String::new()),
        (_, Some(kind)) => match survey.access.trip(spot, kind) {
            _ if survey.access.network(spot).is_none() => (Tone::Red, "!".to_owned()),
            _ if kind == Structure::Civic => (Tone::Green, String::new()),
            None => (Tone::Red, "?".to_owned()),
            Some(trip @ ..=EASY_TRIP) => (Tone::Green, trip.to_string()),
            Some(trip) => (Tone::Yellow, trip.min(99).to_string()),
        },
    };
    (tone, format!("{}{figure}", lot.symbol()))
}
