//! The quest that a map's file holds.

use crate::formats::Header;
use crate::problem::Quest;

/// All that the file asks for, from a start that may not be its own.
pub(crate) fn own_quest(header: &Header, start: &str) -> Quest {
    let quest = Quest::new(start).collect(&header.objects).do_tasks(&header.tasks);
    let quest = quest.visit(&header.visits);
    if header.must_win { quest.win() } else { quest }
}
