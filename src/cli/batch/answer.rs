//! Solves one line of a batch.

use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use serde::Serialize;

use super::lines::{Line, MAX_LINE_BYTES};
use super::request::Request;
use crate::cli::failure::{Exit, Failure};
use crate::cli::solve::DEFAULT_TIME_LIMIT;
use crate::formats::MapFile;
use crate::formats::json_text::write_json_line;
use crate::map::RoomId;
use crate::render::{Format, RouteJson, write_route};
use crate::route::{Route, depth_first, shortest};

#[derive(Serialize)]
struct FailureJson<'a> {
    error: &'a str,
    /// What `amaze route` would have exited with.
    code: u8,
    line: usize,
}

/// A route with one of the text formats in place of its steps.
#[derive(Serialize)]
struct TextJson<'a> {
    moves: usize,
    cost: u64,
    optimal: bool,
    lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped_objects: Option<Vec<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped_rooms: Option<Vec<RoomId<'a>>>,
    text: &'a str,
}

/// Writes the line's result on one line, and returns the exit code that it earns.
pub(super) fn write(out: &mut impl Write, file: &MapFile, line: &Line) -> io::Result<Exit> {
    match solve(file, line) {
        Ok((route, None | Some(Format::Json))) => write_json_line(out, &RouteJson(&route))?,
        Ok((route, Some(format))) => write_as_text(out, &route, format)?,
        Err(Failure { exit, message }) => {
            let (error, code, line) = (&*message, exit as u8, line.number);
            return write_json_line(out, &FailureJson { error, code, line }).map(|()| exit);
        }
    }
    Ok(Exit::Success)
}

fn solve<'m>(file: &'m MapFile, line: &Line) -> Result<(Route<'m>, Option<Format>), Failure> {
    let began = Instant::now();
    let text = line.text.as_deref().ok_or_else(|| {
        let limit = MAX_LINE_BYTES >> 20;
        Failure::bad_input(format_args!(
            "the line is longer than the limit of {limit} MiB"
        ))
    })?;
    let request = Request::parse(text).map_err(Failure::bad_input)?;
    if request.quest.start.is_none() && file.header.start.is_none() {
        return Err(Failure::bad_input(
            "give a \"start\", as the map names none",
        ));
    }
    // The path is for a scenario or a missing start, and a request can have neither by now.
    let quest = request.quest.quest(Path::new(""), &file.header)?;
    let limit = request.solver.time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
    let route = match request.solver.shortest {
        true => shortest(&file.map, &quest, |_| began.elapsed() >= limit),
        false => depth_first(&file.map, &quest),
    };
    let route = route.map_err(|error| {
        let Failure { exit, message } = error.into();
        let message = message.replace("; --skip-unreachable does", "; \"skip_unreachable\" does");
        Failure { exit, message }
    })?;
    Ok((route, request.format))
}

fn write_as_text(out: &mut impl Write, route: &Route<'_>, format: Format) -> io::Result<()> {
    let mut text = Vec::new();
    write_route(&mut text, route, format)?;
    let text = String::from_utf8_lossy(&text);
    let has_skipped = !route.skipped().is_empty();
    let json = TextJson {
        moves: route.moves(),
        cost: route.cost(),
        optimal: route.is_optimal(),
        lower_bound: route.lower_bound(),
        skipped_objects: has_skipped.then(|| route.skipped_objects().collect()),
        skipped_rooms: has_skipped.then(|| route.skipped_rooms().collect()),
        text: text.trim_end_matches('\n'),
    };
    write_json_line(out, &json)
}
