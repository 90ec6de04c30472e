//! Puts a route's file before the judge, with no file or terminal in sight.

use crate::formats::route_file::{
    Layout, RouteFileError, Separator, Totals, likeliest_layout, moves, route_text,
};
use crate::formats::text::{excerpt, lines};
use crate::render::verdict::{Standing, Verdict};
use crate::route::Route;
use crate::route::verify::{
    Flaw, FlawKind, Rejection, RoomJudge, Rules, Stop, Walked, judge_moves,
};

#[derive(Debug)]
pub(super) enum Refusal {
    Unreadable(RouteFileError),
    Rejected(Rejection),
}

/// Reads a route in any layout and walks it.
pub(super) fn judge(rules: &Rules<'_>, bytes: &[u8]) -> Result<(Walked, Totals), Refusal> {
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

/// Sets a route that can be walked beside the solver's, and checks what it says of itself.
pub(super) fn rank(walked: Walked, totals: Totals, rival: Option<&Route<'_>>) -> Verdict {
    let (moves, cost) = (walked.moves as u64, *walked.costs.start());
    let best_known = rival.map_or(cost, |rival| rival.cost().min(cost));
    let false_claim = if let Some(claim) = totals.moves.filter(|&it| it != moves) {
        format!("\"moves\" is {claim}, but the route takes {moves}")
    } else if let Some(claim) = totals.cost.filter(|it| !walked.costs.contains(it)) {
        format!("\"cost\" is {claim}, but the route costs {cost}")
    } else if totals.is_optimal && best_known < totals.cost.unwrap_or(cost) {
        format!("\"optimal\" is true, but a route of {best_known} exists")
    } else if let Some(claim) = totals.lower_bound.filter(|&it| it > best_known) {
        format!("\"lower_bound\" is {claim}, but a route of {best_known} exists")
    } else {
        let lower_bound = rival.and_then(Route::lower_bound).unwrap_or(0);
        return Ok(Standing { walked, best_known, lower_bound });
    };
    Err(Flaw::new(FlawKind::FalseClaim, false_claim))
}
