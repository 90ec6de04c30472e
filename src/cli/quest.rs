//! The arguments that describe a quest, for every command that takes one.

use std::path::{Path, PathBuf};

use super::failure::Failure;
use super::input::{bad_file, name_of, read_bytes, refuse_shared_stdin};
use crate::formats::{Header, MapFile, Scenario};
use crate::problem::{Problem, Quest};
use crate::solve::RouteError;

const HEADING: &str = "Quest";

#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
pub(super) struct QuestArgs {
    /// The room to start in: its id, or its name if that is unique [default: the map's own start]
    #[arg(allow_negative_numbers = true)]
    pub(super) start: Option<String>,

    /// The objects to collect [default: the map's own list]
    #[arg(value_name = "OBJECT")]
    pub(super) objects: Vec<String>,

    /// Collect every object on the map
    #[arg(long, help_heading = HEADING)]
    pub(super) all: bool,

    /// Read the start from the first line of FILE, and one object from each later line
    #[arg(long, value_name = "FILE", conflicts_with = "start", help_heading = HEADING)]
    pub(super) scenario: Option<PathBuf>,

    /// Pass through this room (repeatable)
    #[arg(long, value_name = "ROOM", allow_negative_numbers = true, help_heading = HEADING)]
    pub(super) visit: Vec<String>,

    /// Pass through every room that can be reached
    #[arg(long, help_heading = HEADING)]
    pub(super) visit_all: bool,

    /// Keep --visit-all to the rooms of this area
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    pub(super) area: Option<String>,

    /// End in this room
    #[arg(long, value_name = "ROOM", allow_negative_numbers = true, help_heading = HEADING)]
    pub(super) end: Option<String>,

    /// End in the start room
    #[arg(long = "return", conflicts_with = "end", help_heading = HEADING)]
    pub(super) return_to_start: bool,

    /// Never enter this room (repeatable)
    #[arg(long, value_name = "ROOM", allow_negative_numbers = true, help_heading = HEADING)]
    pub(super) avoid: Vec<String>,

    /// Do what one route can, and list what was left on standard error
    #[arg(long, help_heading = HEADING)]
    pub(super) skip_unreachable: bool,
}

impl QuestArgs {
    /// The quest, looked up on the map. `map_path` is where that came from.
    pub(super) fn problem<'m>(
        &self,
        map_path: &Path,
        file: &'m MapFile,
    ) -> Result<Problem<'m>, Failure> {
        let quest = self.quest(map_path, &file.header)?;
        Ok(Problem::new(&file.map, &quest).map_err(RouteError::from)?)
    }

    /// The quest, with a start or objects from the map's own file where the arguments give none.
    fn quest(&self, map_path: &Path, header: &Header) -> Result<Quest, Failure> {
        let Scenario { start, objects } = match &self.scenario {
            Some(path) => {
                refuse_shared_stdin(map_path, path, "the scenario")?;
                Scenario::parse(&read_bytes(path)?).map_err(|why| bad_file(path, why))?
            }
            None => self.typed_scenario(map_path, header)?,
        };
        let mut quest = Quest::new(start).collect(objects).visit(&self.visit).avoid(&self.avoid);
        quest = match (self.visit_all, &self.area) {
            (true, Some(area)) => quest.visit_area(area),
            (true, None) => quest.visit_all(),
            (false, Some(_)) => return Err(Failure::bad_input("--area needs --visit-all")),
            (false, None) => quest,
        };
        if self.all {
            quest = quest.collect_all();
        }
        if let Some(end) = &self.end {
            quest = quest.end_in(end);
        }
        if self.return_to_start {
            quest = quest.return_to_start();
        }
        if self.skip_unreachable {
            quest = quest.skip_unreachable();
        }
        Ok(quest)
    }

    fn typed_scenario(&self, map_path: &Path, header: &Header) -> Result<Scenario, Failure> {
        let start = self.start.as_ref().or(header.start.as_ref()).ok_or_else(|| {
            let name = name_of(map_path);
            Failure::bad_input(format_args!(
                "give a room to start in, as {name} names none; `amaze list MAP --rooms` shows them"
            ))
        })?;
        let has_own_targets = !self.objects.is_empty()
            || !self.visit.is_empty()
            || self.all
            || self.visit_all
            || (self.start.is_some() && self.end.is_some());
        let objects = if has_own_targets { &self.objects } else { &header.objects };
        Ok(Scenario { start: start.clone(), objects: objects.clone() })
    }
}
