//! A map's file once it has been read, with what was found wrong in it.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::fmt;

use super::source::Source;
use super::table::Format;
use super::{Draft, Header, MAX_FILE_BYTES, ReadError, table};
use crate::graph::Room;
use crate::map::{Fault, Map, Vocabulary};
use crate::problem::Quest;
use crate::text::{LineCounter, command_advice, decode, list, quoted, stray_line};

/// A fault, placed by line and room.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) fault: Fault,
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
            write!(formatter, "{}", self.fault)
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
    /// A sentence on the keys that are not read, for when something is not found.
    pub(crate) unread_keys: Option<String>,
    is_from_a_mud: bool,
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
        let (file, format) = Self::read(bytes)?;
        match file.map.room_count() == 0 && file.fatal_fault().is_none() {
            true => Err(format.no_rooms()),
            false => Ok(file),
        }
    }

    fn read(bytes: &[u8]) -> Result<(Self, &'static Format), ReadError> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(ReadError::TooLarge);
        }
        let text = LazyCell::new(|| decode(bytes));
        let (format, Draft { mut builder, header }) = table::read(&Source::new(bytes, &|| &text))?;
        let unread = std::mem::take(&mut builder.unread);
        let (map, mut faults) = builder.build();
        faults.extend(unread.faults(&map, format.vocabulary()));
        faults.sort_by_key(|it| (matches!(it.fault, Fault::Unlisted { .. }), it.offset));
        let was_recoded = matches!(LazyCell::get(&text), Some(Cow::Owned(_)));
        let stray = was_recoded.then(|| stray_line(bytes)).flatten();
        let stray =
            stray.map(|line| Finding { fault: Fault::NotUtf8, room: None, line: Some(line) });
        let mut lines = LazyCell::new(|| LineCounter::new(&text));
        let findings = faults.into_iter().map(|placed| Finding {
            fault: placed.fault,
            room: placed.room,
            line: placed.offset.map(|offset| lines.line_at(offset)),
        });
        let findings = stray.into_iter().chain(findings).collect();
        let unread_keys = describe(&unread.names(), format.vocabulary());
        Ok((
            Self { map, header, findings, unread_keys, is_from_a_mud: format.is_from_a_mud },
            format,
        ))
    }

    /// [`Self::unread_keys`] of a file that has no rooms, or faulty ones.
    pub(crate) fn unread_keys_in(bytes: &[u8]) -> Option<String> {
        Self::read(bytes).ok()?.0.unread_keys
    }

    /// The file's own quest, if it names a room to start in. It may have nothing to do.
    ///
    /// An IFM game's is to do every task, to hold or visit whatever scores, and to end with a
    /// finish if it has any.
    pub fn quest(&self) -> Option<Quest> {
        Some(self.header.quest(self.header.start.as_deref()?))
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
                "{count} exits lead to rooms that are not on the map, and are passed over{}",
                command_advice("; `amaze check` shows them")
            ),
            _ => finding.message(&self.map).to_string(),
        })
    }

    /// Whether a finding is to be expected in this kind of file.
    pub(crate) fn is_usual(&self, finding: &Finding) -> bool {
        self.is_from_a_mud && matches!(finding.fault, Fault::MissingRoom { .. })
    }

    fn fatal_fault(&self) -> Option<ReadError> {
        let mut fatal = self.findings.iter().filter(|it| it.fault.is_fatal());
        let first = fatal.next()?;
        Some(ReadError::Faulty {
            kind: first.fault.kind(),
            line: first.line,
            first: first.message(&self.map).to_string(),
            others: fatal.map(|it| it.fault.count()).sum(),
        })
    }
}

fn describe(keys: &[String], [doors, objects, lock, _]: &Vocabulary) -> Option<String> {
    let subject = match keys {
        [] => return None,
        [key] => format!("key {} is", quoted(key)),
        _ => format!("keys {} are", list(keys.iter().map(|it| quoted(it)), "and")),
    };
    Some(format!("The map's {subject} not read; write {doors}, {objects}, and {lock}"))
}
