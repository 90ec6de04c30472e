//! Judges a route that names only its doors.
//!
//! Several doors of a room may share a label, and a command may hold the `;` that parts moves.
//! So every reading is followed at once, and the route is valid if one of them is.

use std::cmp::Reverse;
use std::rc::Rc;

use super::flaw::Allowance;
use super::phrases::Phrase;
use super::tally::Tally;
use super::{Flaw, FlawKind, Rejection, Rules, Walked};
use crate::text::quoted;

#[derive(Clone)]
struct Reading {
    tally: Tally,
    /// The pieces of a command that is not yet complete.
    begun: Phrase,
}

struct MoveJudge<'r> {
    rules: &'r Rules<'r>,
    readings: Vec<Reading>,
    /// Why the reading that got furthest failed.
    last_flaw: Option<Flaw>,
    allowance: Allowance,
}

/// Judges the text between separators, in order. Of valid readings it takes the cheapest.
pub(crate) fn judge_moves<'a>(
    rules: &Rules<'_>,
    pieces: impl Iterator<Item = &'a str>,
) -> Result<Walked, Rejection> {
    let mut judge = MoveJudge {
        rules,
        readings: vec![Reading::at_rest(rules.begin())],
        last_flaw: None,
        allowance: Allowance::new(),
    };
    let mut earlier = Vec::new();
    for text in pieces {
        judge.allowance.earn();
        std::mem::swap(&mut earlier, &mut judge.readings);
        for reading in earlier.drain(..) {
            judge.read_on(reading, text)?;
        }
        judge.merge_readings();
        if judge.readings.is_empty() {
            break;
        }
    }
    judge.finish()
}

impl Reading {
    fn at_rest(tally: Tally) -> Self {
        let begun = Phrase::EMPTY;
        Self { tally, begun }
    }
}

impl MoveJudge<'_> {
    fn read_on(&mut self, Reading { tally, begun }: Reading, text: &str) -> Result<(), Rejection> {
        let (map, doors) = (self.rules.map, &self.rules.doors);
        let phrase = doors.phrases.extend(begun, doors.phrases.piece(text));
        let is_new_move = begun == Phrase::EMPTY;
        let is_gap = is_new_move && text.trim().is_empty();
        if let Some(begun) = phrase.filter(|&it| doors.phrases.goes_on(it)) {
            let tally = tally.clone();
            self.readings.push(Reading { tally, begun });
        }
        if is_gap {
            self.readings.push(Reading::at_rest(tally.clone()));
        }
        let labels = [phrase, doors.abbreviated(text).filter(|_| is_new_move)];
        let fitting = labels.map(|it| it.map_or(&[][..], |it| doors.labelled(tally.room, it)));
        self.allowance.spend(1 + fitting[0].len() + fitting[1].len())?;
        let ways = fitting.into_iter().flat_map(|doors| {
            doors.chunk_by(|&one, &other| map.destination(one) == map.destination(other))
        });
        let count = ways.clone().count();
        if count == 0 && is_new_move && !is_gap {
            let (room, label) = (map.mention(tally.room), quoted(text.trim()));
            let flaw = Flaw::new(FlawKind::NoDoor, format!("{room} has no door {label}"));
            self.last_flaw = Some(flaw.at_step(tally.moves + 1));
        }
        // The last way gets the tally itself, so that a plain route never copies what it has done.
        for (doors, mut tally) in ways.zip(std::iter::repeat_n(tally, count)) {
            let shared = Rc::as_ptr(&tally.done);
            match self.rules.go(&mut tally, doors) {
                Ok(()) => {
                    if shared != Rc::as_ptr(&tally.done) {
                        self.allowance.spend(tally.done.as_slice().len())?;
                    }
                    self.readings.push(Reading::at_rest(tally));
                }
                Err(flaw) => self.last_flaw = Some(flaw),
            }
        }
        Ok(())
    }

    /// Of readings that have the same future, only the cheapest matters.
    fn merge_readings(&mut self) {
        let future = |it: &Reading| (it.begun, it.tally.room, it.tally.fingerprint);
        self.readings.sort_by_key(|it| (future(it), it.tally.cost, it.tally.moves));
        self.readings.dedup_by(|one, other| {
            future(one) == future(other) && one.tally.done == other.tally.done
        });
    }

    fn finish(self) -> Result<Walked, Rejection> {
        let end = self.rules.errand.end;
        let complete = self.readings.iter().filter(|it| it.begun == Phrase::EMPTY);
        let best = complete.map(|it| &it.tally).min_by_key(|tally| {
            let ends_elsewhere = end.is_some_and(|end| end != tally.room);
            (ends_elsewhere, Reverse(tally.done_count), tally.cost)
        });
        match best {
            Some(tally) => self.rules.finish(tally, None),
            None => {
                let flaw = self.last_flaw.unwrap_or_else(|| {
                    Flaw::new(FlawKind::NoDoor, "a command is left unfinished".to_owned())
                });
                Err(flaw.into())
            }
        }
    }
}
