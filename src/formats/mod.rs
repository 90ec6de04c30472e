//! Bytes to a [`Map`] and back.

mod detect;
mod error;
mod fields;
pub(crate) mod json;
mod mmp;
mod mudlet;
mod other_kinds;
mod puzzle_xml;
mod scenario;
mod trizbort;
mod typed_json;
mod xml;

use std::fmt;

use detect::Format;
pub use error::ReadError;
pub(crate) use scenario::Scenario;

use crate::graph::Room;
use crate::map::{Map, MapBuilder, Problem};
use crate::text::{LineCounter, decode};

/// The largest file that is read.
pub(crate) const MAX_FILE_BYTES: u64 = 1 << 30;
/// How deeply a file's lists and records may nest.
pub(crate) const MAX_DEPTH: usize = 100;

/// What a file says besides its rooms. Rooms and objects are named as a person would type them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Header {
    pub(crate) title: Option<String>,
    pub(crate) start: Option<String>,
    pub(crate) objects: Vec<String>,
    pub(crate) dais: Option<String>,
}

/// What a format's reader hands back.
#[derive(Debug, Default)]
struct Draft {
    builder: MapBuilder,
    header: Header,
}

/// A problem, placed by line and room.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) problem: Problem,
    pub(crate) room: Option<Room>,
    pub(crate) line: Option<usize>,
}

impl Finding {
    pub(crate) fn message(&self, map: &Map) -> impl fmt::Display {
        fmt::from_fn(move |formatter| {
            if let Some(line) = self.line {
                write!(formatter, "line {line}: ")?;
            }
            if let Some(room) = self.room {
                write!(formatter, "{}: ", map.mention(room))?;
            }
            write!(formatter, "{}", self.problem)
        })
    }
}

/// A map, and what else its file held.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapFile {
    /// The rooms, doors and objects.
    pub map: Map,
    pub(crate) header: Header,
    pub(crate) findings: Vec<Finding>,
    format: Format,
}

impl MapFile {
    /// Reads a map in any supported format and text encoding, in linear time and memory.
    pub fn parse(bytes: &[u8]) -> Result<Self, ReadError> {
        let file = Self::parse_despite_faults(bytes)?;
        match file.fatal_fault() {
            Some(error) => Err(error),
            None => Ok(file),
        }
    }

    /// Like [`Self::parse`], but fatal faults are only listed among the findings.
    pub(crate) fn parse_despite_faults(bytes: &[u8]) -> Result<Self, ReadError> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(ReadError::TooLarge);
        }
        let text = decode(bytes);
        let (format, Draft { builder, header }) = detect::read(&text)
            .map_err(|error| other_kinds::identify(bytes, &text).unwrap_or(error))?;
        let (map, faults) = builder.build();
        if map.room_count() == 0 && !faults.iter().any(|fault| fault.problem.is_fatal()) {
            return Err(ReadError::no_rooms(format));
        }
        let mut lines = LineCounter::new(&text);
        let findings = faults.into_iter().map(|fault| Finding {
            problem: fault.problem,
            room: fault.room,
            line: fault.offset.map(|offset| lines.line_at(offset)),
        });
        Ok(Self { map, header, findings: findings.collect(), format })
    }

    /// One message for each part of the file that was passed over, such as a door to no room.
    /// A MUD's map has many exits to no room, and those share one message.
    pub fn warnings(&self) -> impl ExactSizeIterator<Item = String> {
        let is_summarised = |finding: &Finding| self.is_usual(finding);
        let (summarised, mut shown): (Vec<_>, Vec<_>) =
            self.findings.iter().partition(|it| is_summarised(it));
        shown.splice(..0, summarised.first().copied());
        shown.into_iter().map(move |finding| match summarised.len() {
            count @ 2.. if is_summarised(finding) => format!(
                "{count} exits lead to rooms that are not on the map, and are passed over; `amaze check` shows them"
            ),
            _ => finding.message(&self.map).to_string(),
        })
    }

    /// Whether a finding is to be expected in this kind of file.
    pub(crate) fn is_usual(&self, finding: &Finding) -> bool {
        self.format.is_from_a_mud() && matches!(finding.problem, Problem::MissingRoom { .. })
    }

    fn fatal_fault(&self) -> Option<ReadError> {
        let mut fatal = self.findings.iter().filter(|it| it.problem.is_fatal());
        Some(ReadError::Faulty {
            first: fatal.next()?.message(&self.map).to_string(),
            others: fatal.map(|it| it.problem.count()).sum(),
        })
    }
}
