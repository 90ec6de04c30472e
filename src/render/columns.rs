//! The columns that the table and CSV share.

use std::borrow::Cow;

use crate::problem::{Arrival, Route, Step, lock_clauses};

pub(super) const HEADINGS: [&str; 3] = ["ID", "Room", "Object collected"];
pub(super) const WALKTHROUGH_HEADINGS: [&str; 5] =
    [HEADINGS[0], HEADINGS[1], HEADINGS[2], "Door", "Actions"];

/// What stands for the door of a step that a task has sent the player to.
pub(crate) const JUMP: &str = "(sent here)";

/// A step's cells under [`HEADINGS`].
pub(super) fn cells<'m>(step: &Step<'m>, nothing: &'m str) -> [Cow<'m, str>; 3] {
    let collected = match step.collected[..] {
        [] => nothing.into(),
        _ => step.collected.join(", ").into(),
    };
    [step.id.to_string().into(), step.room.into(), collected]
}

/// Each step's cells under [`WALKTHROUGH_HEADINGS`].
pub(super) fn walkthrough_rows<'m>(
    route: &Route<'m>,
    nothing: &'m str,
) -> impl Iterator<Item = [Cow<'m, str>; 5]> + Clone {
    let map = route.map();
    let steps = route.steps().zip(route.arrivals()).zip(route.actions_by_step());
    steps.map(move |((step, (arrival, _)), actions)| {
        let door = match arrival {
            Arrival::Start => "".into(),
            Arrival::Jump => JUMP.into(),
            Arrival::Door(door) => match (map.label(door).text(), lock_clauses(map, door)) {
                (label, clauses) if clauses.is_empty() => label.into(),
                (label, clauses) => format!("{label} ({})", clauses.join(", ")).into(),
            },
        };
        let actions = Vec::from_iter(actions.into_iter().map(|turn| turn.summary(map)));
        let [id, room, collected] = cells(&step, nothing);
        [id, room, collected, door, actions.join("; ").into()]
    })
}
