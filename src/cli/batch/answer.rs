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
use crate::json::write_json_line;
use crate::problem::Route;
use crate::render::{Format, write_route_line};
use crate::solve::{Solver, solve};

#[derive(Serialize)]
struct FailureJson<'a> {
    error: &'a str,
    /// What `amaze route` would have exited with.
    code: u8,
    line: usize,
}

/// Writes the line's result on one line, and returns the exit code that it earns.
pub(super) fn write(out: &mut impl Write, file: &MapFile, line: &Line) -> io::Result<Exit> {
    match route_for(file, line) {
        Ok((route, format)) => write_route_line(out, &route, format).map(|()| Exit::Success),
        Err(Failure { exit, message }) => {
            let (error, code, line) = (&*message, exit as u8, line.number);
            write_json_line(out, &FailureJson { error, code, line }).map(|()| exit)
        }
    }
}

fn route_for<'m>(file: &'m MapFile, line: &Line) -> Result<(Route<'m>, Format), Failure> {
    let began = Instant::now();
    let text = line.text.as_deref().ok_or_else(|| {
        let limit = MAX_LINE_BYTES >> 20;
        Failure::bad_input(format_args!("the line is longer than the limit of {limit} MiB"))
    })?;
    let request = Request::parse(text).map_err(Failure::bad_input)?;
    if request.quest.start.is_none() && file.header.start.is_none() {
        return Err(Failure::bad_input("give a \"start\", as the map names none"));
    }
    // The path is for a scenario or a missing start, and a request can have neither by now.
    let problem = request.quest.problem(Path::new(""), file)?;
    let limit = request.solver.time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
    let route = match request.solver.shortest {
        true => solve(&problem, Solver::Shortest(&|_| began.elapsed() >= limit)),
        false => solve(&problem, Solver::DepthFirst),
    };
    let route = route.map_err(|error| Failure::of_route(&error, "\"skip_unreachable\""))?;
    Ok((route, request.format.unwrap_or(Format::Json)))
}
