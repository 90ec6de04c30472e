//! Puts a route's file, in whichever layout, before the judge.

use super::file::{Layout, RouteFileError, Separator, Totals, likeliest_layout, moves, route_text};
use super::judgement::{Judgement, Refusal};
use super::moves::judge_moves;
use super::referee::Referee;
use super::rooms::RoomJudge;
use super::walkthrough::{judge_commands, judge_walkthrough, takes_something};
use crate::problem::Problem;

/// Reads a route in any layout and walks it.
pub(crate) fn judge(problem: &Problem<'_>, bytes: &[u8]) -> Judgement {
    let (referee, text) = (&Referee::new(problem), route_text(bytes));
    let layout = likeliest_layout(&text, problem.map);
    if problem.is_walkthrough {
        return judge_walkthrough(referee, &text, layout.as_ref());
    }
    judge_plain(referee, &text, layout.as_ref()).or_else(|refusal| {
        if !takes_something(&text) {
            return Err(refusal);
        }
        match judge_commands(referee, &text) {
            Err(_) if layout.as_ref().is_some_and(Layout::is_marked) => Err(refusal),
            judged => judged,
        }
    })
}

fn judge_plain(referee: &Referee<'_>, text: &str, layout: Option<&Layout>) -> Judgement {
    // A command can look like anything, so whatever else fails is tried as our own moves.
    const OUR_MOVES: Layout = Layout::Moves(Separator::Semicolon);
    let judged = match layout {
        Some(&OUR_MOVES) => return judge_as(referee, text, &OUR_MOVES),
        Some(layout) => judge_as(referee, text, layout),
        None => Err(Refusal::Unreadable(RouteFileError::of_unknown(text))),
    };
    judged.or_else(|refusal| judge_as(referee, text, &OUR_MOVES).or(Err(refusal)))
}

fn judge_as(referee: &Referee<'_>, text: &str, layout: &Layout) -> Judgement {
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
