//! Puts a route's file, in whichever layout, before the judge.

use super::file::{Layout, RouteFileError, Separator, Totals, likeliest_layout, moves, route_text};
use super::{Rejection, RoomJudge, Rules, Stop, Walked, judge_moves};
use crate::text::{excerpt, lines};

#[derive(Debug)]
pub(crate) enum Refusal {
    Unreadable(RouteFileError),
    Rejected(Rejection),
}

/// Reads a route in any layout and walks it.
pub(crate) fn judge(rules: &Rules<'_>, bytes: &[u8]) -> Result<(Walked, Totals), Refusal> {
    // A command can look like anything, so whatever else fails is tried as our own moves.
    const OUR_MOVES: Layout = Layout::Moves(Separator::Semicolon);
    let text = route_text(bytes);
    let judged = match likeliest_layout(&text, rules.map()) {
        Some(OUR_MOVES) => return judge_as(rules, &text, &OUR_MOVES),
        Some(layout) => judge_as(rules, &text, &layout),
        None => Err(Refusal::Unreadable(match lines(text.trim()).next() {
            Some(first) => RouteFileError::NotARoute(excerpt(first)),
            None => RouteFileError::Empty,
        })),
    };
    judged.or_else(|refusal| judge_as(rules, &text, &OUR_MOVES).or(Err(refusal)))
}

fn judge_as(rules: &Rules<'_>, text: &str, layout: &Layout) -> Result<(Walked, Totals), Refusal> {
    let (walked, totals) = match layout {
        Layout::Moves(separator) => {
            (judge_moves(rules, moves(text, *separator)), Totals::default())
        }
        Layout::Rooms(layout) => {
            let mut judge = RoomJudge::new(rules);
            let totals = layout.read(text, rules.map(), |row| {
                judge.take(Stop {
                    line: row.line,
                    id: &row.id,
                    name: row.name.as_deref(),
                    direction: row.direction.as_deref(),
                    collected: row.collected.as_deref(),
                });
            });
            let totals = totals.map_err(Refusal::Unreadable)?;
            (judge.finish(), totals)
        }
    };
    Ok((walked.map_err(Refusal::Rejected)?, totals))
}
