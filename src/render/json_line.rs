//! A route as one line of JSON, in any format.

use std::io::{self, Write};

use serde::Serialize;

use super::json::{RouteJson, Totals};
use super::{Format, write_route};
use crate::json::write_json_line;
use crate::problem::Route;

/// A route with its text in some other format, in place of its steps.
#[derive(Serialize)]
struct RouteText<'a> {
    #[serde(flatten)]
    totals: Totals<'a>,
    text: &'a str,
}

pub(crate) fn write_route_line(
    out: &mut impl Write,
    route: &Route<'_>,
    format: Format,
) -> io::Result<()> {
    if format == Format::Json {
        return write_json_line(out, &RouteJson::of(route));
    }
    let mut text = Vec::new();
    write_route(&mut text, route, format)?;
    let text = str::from_utf8(&text).map_err(io::Error::other)?;
    write_json_line(
        out,
        &RouteText { totals: Totals::of(route), text: text.trim_end_matches('\n') },
    )
}
