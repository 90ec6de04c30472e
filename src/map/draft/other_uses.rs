//! Older maps may use `needs`, `after`, `before` and `tasks` for ends of their own.

use super::lookup::{Kind, Lookup};
use super::parts::{ConditionsDraft, PuzzleDraft};
use crate::graph::Room;
use crate::map::{Fault, PlacedFault};

/// Whether the map shows that it means those keys as we do.
pub(super) fn has_true_puzzle(draft: &PuzzleDraft, lookup: &mut Lookup<'_>) -> bool {
    draft.terms().any(|it| it.wins || !it.gives.is_empty() || it.commands.is_some())
        || has_true_condition(draft, lookup)
}

/// Whether any condition names something on the map, or nearly does.
fn has_true_condition(draft: &PuzzleDraft, lookup: &mut Lookup<'_>) -> bool {
    let conditions = (draft.doors.iter().map(|door| &door.2.conditions))
        .chain(draft.terms().map(|terms| &terms.conditions))
        .chain(draft.rooms.values())
        .chain(draft.objects.iter().map(|copy| &copy.draft.conditions));
    let lists = conditions.flat_map(|it| {
        let objects = [&it.needs, &it.leave.listed].map(|list| (Kind::Object, list));
        objects.into_iter().chain([&it.after, &it.before].map(|list| (Kind::Task, list)))
    });
    let used_up = draft.terms().map(|terms| (Kind::Object, &terms.uses_up));
    used_up.chain(lists).any(|(kind, list)| list.iter().any(|it| lookup.is_meant(kind, it)))
}

/// Takes out the conditions on rooms and objects, and the tasks that may be something else. Each key
/// gets one warning.
pub(super) fn pass_over(draft: &mut PuzzleDraft, faults: &mut Vec<PlacedFault>) {
    let mut warned = Vec::new();
    let mut warn = |field: &'static str, room: Option<Room>, offset| {
        if !warned.contains(&field) {
            warned.push(field);
            faults.push(PlacedFault { fault: Fault::OtherUse { field }, room, offset });
        }
    };
    let rooms = draft.rooms.iter_mut().map(|(&room, conditions)| (Some(room), conditions));
    let objects = draft.objects.iter_mut().map(|copy| (copy.room, &mut copy.draft.conditions));
    for (room, ConditionsDraft { needs, after, before, .. }) in rooms.chain(objects) {
        for (field, list) in [("needs", needs), ("after", after), ("before", before)] {
            if let Some(first) = std::mem::take(list).first() {
                warn(field, room, first.offset());
            }
        }
    }
    for task in draft.tasks.extract_if(.., |task| task.draft.may_be_other) {
        warn("tasks", task.room, task.offset);
    }
}
