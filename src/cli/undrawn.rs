//! Says what a drawing leaves out, and how to see it.

use std::collections::HashSet;

use super::output::note;
use crate::draw::{Drawing, MOST_ROOMS, Style, Subject, View};
use crate::graph::Room;
use crate::problem::{Arrival, Route};
use crate::text::{counted, list, quoted};

/// The line that ends a view of our own choosing, unless that shows everything at once.
/// In a map that has a quest of its own, a start would draw that, so none is advised.
pub(super) fn how_to_see_more(
    subject: &Subject<'_>,
    view: &View,
    has_quest: bool,
) -> Option<String> {
    let (drawn, all) = (view.room_count, subject.map.room_count());
    let moves = subject.route.map_or(0, Route::moves);
    let what = match view.style {
        _ if view.moves < moves => format!("{} of {}", view.moves, counted(moves, "move")),
        _ if drawn < all => format!("{drawn} of {}", counted(all, "room")),
        Style::Boxes => return None,
        Style::Panels => {
            return Some("drew the map in parts; see it whole with -o FILE.svg".into());
        }
        Style::Walls => "the walls alone".to_owned(),
    };
    let start = if subject.route.is_some() { "another START" } else { "a START" };
    let ways = [
        (start, moves == 0 && drawn < all && !has_quest),
        ("--around N", true),
        ("--area NAME", subject.map.area_names().nth(1).is_some()),
        ("-o FILE.svg", true),
    ];
    let ways = ways.into_iter().filter(|it| it.1).map(|it| it.0.to_owned());
    Some(format!("drew {what}; for more: {}", list(ways, "or")))
}

/// Says what the drawing leaves out that was not asked to be left out, and how to see it.
pub(super) fn explain_gaps(subject: &Subject<'_>, drawing: &Drawing, width: usize) {
    let map = subject.map;
    let is_inside = |&room: &Room| subject.includes(room);
    let (drawn, all) = (drawing.rooms.len(), map.room_indices().filter(is_inside).count());
    let route = subject.route.filter(|route| route.moves() > 0);
    let remedy = match subject.around {
        _ if drawn == all => None,
        _ if drawing.is_cut_to_width => {
            Some(format!("no more fit {width} columns, so try --width or -o FILE.svg"))
        }
        _ if drawn == MOST_ROOMS => Some("that is the limit of one drawing".to_owned()),
        Some(_) => None,
        None if route.is_some() => Some("--around DOORS draws more or less".to_owned()),
        None => Some("give a START or a quest to look elsewhere, or --around DOORS".to_owned()),
    };
    if let (Some(remedy), Some(&middle)) = (remedy, drawing.rooms.first()) {
        let middle = route.map_or(map.mention(middle).to_string(), |_| "the route".to_owned());
        note(format_args!("drew {drawn} of {}, around {middle}; {remedy}", counted(all, "room")));
        if subject.area.is_none() && route.is_none() && map.area_names().nth(1).is_some() {
            let areas = list(map.area_names().map(quoted), "or");
            note(format_args!("--area draws one of {areas}"));
        }
    }
    let shown: HashSet<&Room> = drawing.rooms.iter().collect();
    let mut moves = 0;
    for (arrival, room) in subject.route.into_iter().flat_map(Route::arrivals) {
        moves += usize::from(matches!(arrival, Arrival::Door(_)));
        match arrival {
            _ if shown.contains(&room) => continue,
            Arrival::Start => note("the route starts outside the drawing"),
            Arrival::Door(_) => note(format_args!("the route leaves the drawing at move {moves}")),
            Arrival::Jump => {
                note(format_args!("a task takes the route out of the drawing after move {moves}"))
            }
        }
        break;
    }
}
