//! Puts a route's file, in whichever layout, before the judge.

use super::Rejection;
use super::file::{Layout, RouteFileError, Separator, Totals, likeliest_layout, moves, route_text};
use super::moves::judge_moves;
use super::referee::{Referee, Walked};
use super::rooms::RoomJudge;
use crate::problem::Problem;
use crate::text::{excerpt, lines};

#[derive(Debug)]
pub(crate) enum Refusal {
    Unreadable(RouteFileError),
    Rejected(Rejection),
}

/// Reads a route in any layout and walks it.
pub(crate) fn judge(problem: &Problem<'_>, bytes: &[u8]) -> Result<(Walked, Totals), Refusal> {
    // A command can look like anything, so whatever else fails is tried as our own moves.
    const OUR_MOVES: Layout = Layout::Moves(Separator::Semicolon);
    let (referee, text) = (&Referee::new(problem), route_text(bytes));
    let judged = match likeliest_layout(&text, referee.problem.map) {
        Some(OUR_MOVES) => return judge_as(referee, &text, &OUR_MOVES),
        Some(layout) => judge_as(referee, &text, &layout),
        None => Err(Refusal::Unreadable(match lines(text.trim()).next() {
            Some(first) => RouteFileError::NotARoute(excerpt(first)),
            None => RouteFileError::Empty,
        })),
    };
    judged.or_else(|refusal| judge_as(referee, &text, &OUR_MOVES).or(Err(refusal)))
}

fn judge_as(
    referee: &Referee<'_>,
    text: &str,
    layout: &Layout,
) -> Result<(Walked, Totals), Refusal> {
    let (walked, totals) = match layout {
        Layout::Moves(separator) => {
            (judge_moves(referee, moves(text, *separator)), Totals::default())
        }
        Layout::Rooms(layout) => {
            let mut judge = RoomJudge::new(referee);
            let totals = layout.read(text, referee.problem.map, |row| judge.take(&row));
            let totals = totals.map_err(Refusal::Unreadable)?;
            (judge.finish(), totals)
        }
    };
    Ok((walked.map_err(Refusal::Rejected)?, totals))
}
