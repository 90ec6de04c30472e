//! Bytes to a [`Map`] and back.

mod error;
pub(crate) mod json;
pub(crate) mod json_text;
pub(crate) mod route_file;
mod scenario;
pub(crate) mod text;

use std::fmt;

pub use error::ReadError;
pub(crate) use scenario::Scenario;

use crate::map::{Map, MapBuilder, Problem, Room};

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
        let text = text::decode(bytes);
        if text.trim_start().is_empty() {
            return Err(ReadError::Empty);
        }
        let Draft { builder, header } = json::read(&text)?;
        let (map, faults) = builder.build();
        if map.room_count() == 0 && !faults.iter().any(|fault| fault.problem.is_fatal()) {
            return Err(ReadError::NoRooms);
        }
        let mut lines = text::LineCounter::new(&text);
        let findings = faults.into_iter().map(|fault| Finding {
            problem: fault.problem,
            room: fault.room,
            line: fault.offset.map(|offset| lines.line_at(offset)),
        });
        Ok(Self {
            map,
            header,
            findings: findings.collect(),
        })
    }

    /// One message for each part of the file that was passed over, such as a door to no room.
    pub fn warnings(&self) -> impl ExactSizeIterator<Item = String> {
        let findings = self.findings.iter();
        findings.map(|finding| finding.message(&self.map).to_string())
    }

    fn fatal_fault(&self) -> Option<ReadError> {
        let mut fatal = self.findings.iter().filter(|it| it.problem.is_fatal());
        Some(ReadError::Faulty {
            first: fatal.next()?.message(&self.map).to_string(),
            others: fatal.count(),
        })
    }
}
