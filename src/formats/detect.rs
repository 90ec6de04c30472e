//! Tells a map's format from its content, and hands it to that format's reader.

use std::fmt;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::xml::Element;
use super::{
    Draft, ReadError, json, mmp, mudlet, other_kinds, puzzle_xml, trizbort, typed_json, xml,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Json,
    PuzzleXml,
    Trizbort,
    TrizbortIo,
    Mudlet,
    Mmp,
}

impl Format {
    /// A MUD's map is seldom the whole game, so many of its exits lead off it.
    pub(super) fn is_from_a_mud(self) -> bool {
        matches!(self, Self::Mudlet | Self::Mmp)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Json => "JSON",
            Self::PuzzleXml => "XML",
            Self::Trizbort => "Trizbort",
            Self::TrizbortIo => "Trizbort.io",
            Self::Mudlet => "Mudlet",
            Self::Mmp => "MMP",
        })
    }
}

pub(super) fn read(text: &str) -> Result<(Format, Draft), ReadError> {
    let content = text.trim_start();
    match content.chars().next() {
        None => Err(ReadError::Empty),
        Some('<') => read_xml(xml::parse(text)?.root()),
        // A slash begins a comment, and a lone number is JSON too.
        Some('{' | '[' | '/' | '0'..='9') => read_json(text),
        Some(_) => {
            let message = "not a map: a map is JSON or XML, and this is neither";
            Err(ReadError::syntax(text, text.len() - content.len(), message))
        }
    }
}

fn read_xml(root: Element<'_>) -> Result<(Format, Draft), ReadError> {
    if root.is("trizbort") {
        Ok((Format::Trizbort, trizbort::desktop::read(root)))
    } else if !root.is("map") {
        Err(other_kinds::xml_rooted_at(root.name()))
    } else if mmp::is_mmp(root) {
        Ok((Format::Mmp, mmp::read(root)))
    } else {
        Ok((Format::PuzzleXml, puzzle_xml::read(root)))
    }
}

/// The keys that give away another program's JSON.
#[derive(Default, Deserialize)]
struct Telltales {
    areas: Option<IgnoredAny>,
    #[serde(alias = "_elements")]
    elements: Option<IgnoredAny>,
}

/// Our own JSON is tried first, so that it pays nothing for the others. That pass also checks
/// the syntax and the nesting for them.
fn read_json(text: &str) -> Result<(Format, Draft), ReadError> {
    let ours = json::read(text)?;
    if ours.builder.room_count() > 0 {
        return Ok((Format::Json, ours));
    }
    let keys: Telltales = typed_json::parse(text, Format::Json).unwrap_or_default();
    if keys.areas.is_some() {
        Ok((Format::Mudlet, mudlet::read(text)?))
    } else if keys.elements.is_some() {
        Ok((Format::TrizbortIo, trizbort::web::read(text)?))
    } else {
        Ok((Format::Json, ours))
    }
}
