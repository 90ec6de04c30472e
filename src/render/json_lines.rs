//! Writes many routes of one map as lines of JSON.

use std::io::{self, Write};
use std::sync::OnceLock;

use serde::Serialize;

use super::json::{RouteJson, Totals};
use super::{Format, write_route};
use crate::json::write_json_line;
use crate::map::Map;
use crate::problem::Route;

/// Each remembered step takes about 100 bytes, so a map with more doors goes without.
const MOST_STEPS_REMEMBERED: usize = 200_000;

/// Spelling out a route's steps takes longer than finding it, and routes share most of them.
pub(crate) struct Results {
    /// For each door, the JSON of a step through it that collects nothing.
    steps: Vec<OnceLock<Box<[u8]>>>,
}

/// A route with its text in some other format, in place of its steps.
#[derive(Serialize)]
struct Told<'a> {
    #[serde(flatten)]
    totals: Totals<'a>,
    text: &'a str,
}

impl Results {
    pub(crate) fn new(map: &Map) -> Self {
        let doors = map.graph().door_count();
        let doors = if doors > MOST_STEPS_REMEMBERED { 0 } else { doors };
        Self { steps: vec![OnceLock::new(); doors] }
    }

    /// Any format but JSON is given as `text`, in place of the steps.
    pub(crate) fn write(
        &self,
        out: &mut impl Write,
        route: &Route<'_>,
        format: Format,
    ) -> io::Result<()> {
        if format == Format::Json {
            return self.write_steps(out, route);
        }
        let mut text = Vec::new();
        write_route(&mut text, route, format)?;
        let text = str::from_utf8(&text).map_err(io::Error::other)?;
        let (totals, text) = (Totals::of(route), text.trim_end_matches('\n'));
        write_json_line(out, &Told { totals, text })
    }

    fn write_steps(&self, out: &mut impl Write, route: &Route<'_>) -> io::Result<()> {
        if self.steps.is_empty() {
            return write_json_line(out, &RouteJson::of(route));
        }
        let mut totals = json(&Totals::of(route));
        totals.pop_if(|last| *last == b'}');
        out.write_all(&totals)?;
        out.write_all(b", \"steps\": [")?;
        for (number, deeds) in route.deeds_by_step() {
            if number > 0 && deeds.is_empty() {
                out.write_all(self.idle_step(route, number))?;
            } else {
                out.write_all(if number == 0 { b"" } else { b", " })?;
                out.write_all(&json(&route.step_doing(number, deeds)))?;
            }
        }
        out.write_all(b"]}\n")
    }

    /// A step that does nothing but go through a door, with the comma before it.
    #[inline]
    fn idle_step(&self, route: &Route<'_>, number: usize) -> &[u8] {
        let spell_out = || [b", ", &json(&route.step_doing(number, &[]))[..]].concat().into();
        self.steps[route.doors()[number - 1].index()].get_or_init(spell_out)
    }
}

fn json(value: &impl Serialize) -> Vec<u8> {
    let mut line = Vec::with_capacity(80);
    write_json_line(&mut line, value).expect("plain data can be written to memory");
    line.pop_if(|last| *last == b'\n');
    line
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::problem::Quest;
    use crate::solve::depth_first;
    use crate::testing::{random_map, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn remembered_steps_give_the_solvers_own_json(map in random_map(8)) {
            let results = Results::new(&map);
            for start in map.rooms() {
                let quest = Quest::new(map.id(start).to_string()).collect_all().skip_unreachable();
                let route = depth_first(&map, &quest).unwrap();
                let (mut ours, mut theirs) = (Vec::new(), Vec::new());
                results.write(&mut ours, &route, Format::Json).unwrap();
                write_json_line(&mut theirs, &RouteJson::of(&route)).unwrap();
                prop_assert_eq!(String::from_utf8(ours), String::from_utf8(theirs));
            }
        }
    }
}
