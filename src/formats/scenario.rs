//! The puzzle's scenario file: the start on the first line, then one object a line.

use thiserror::Error;

use crate::text::{decode, lines};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Scenario {
    pub(crate) start: String,
    pub(crate) objects: Vec<String>,
}

#[derive(Debug, PartialEq, Eq, Error)]
#[error(
    "the scenario is empty; give the start room on its first line and one object on each later line"
)]
pub(crate) struct EmptyScenario;

impl Scenario {
    /// Blank lines, and spaces around a line, are passed over.
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, EmptyScenario> {
        let text = decode(bytes);
        let lines = lines(&text).map(str::trim);
        let mut lines = lines.filter(|line| !line.is_empty()).map(str::to_owned);
        Ok(Self { start: lines.next().ok_or(EmptyScenario)?, objects: lines.collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_lines_and_line_ends_do_not_matter() {
        let scenario = Scenario::parse(b"\xef\xbb\xbf\r\n2 \r\nKnife\r\n\r\nPotted Plant").unwrap();
        assert_eq!(scenario.start, "2");
        assert_eq!(scenario.objects, ["Knife", "Potted Plant"]);
    }

    #[test]
    fn a_scenario_needs_a_start() {
        assert_eq!(Scenario::parse(b" \n"), Err(EmptyScenario));
    }
}
