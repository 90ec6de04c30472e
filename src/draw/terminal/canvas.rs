//! A grid of characters to draw lines and words on.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::draw::point::Point;

/// What a character stands for, which gives its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Ink {
    #[default]
    Plain,
    Faint,
    Route,
    Waypoint,
    Object,
    Puzzle,
    Start,
    End,
}

impl Ink {
    /// The text between the escape codes that colour it.
    pub(super) fn paint(self, text: &str) -> String {
        let style = match self {
            Self::Plain => Style::new(),
            Self::Faint => Style::new().dimmed(),
            Self::Route => AnsiColor::Yellow.on_default(),
            Self::Waypoint => AnsiColor::Magenta.on_default().bold(),
            Self::Object => AnsiColor::Cyan.on_default(),
            Self::Puzzle => AnsiColor::BrightBlue.on_default(),
            Self::Start => AnsiColor::Green.on_default().bold(),
            Self::End => AnsiColor::Red.on_default().bold(),
        };
        format!("{style}{text}{style:#}")
    }
}

/// Holds only what is drawn, by row and then column, so empty space costs nothing.
#[derive(Default)]
pub(super) struct Canvas(BTreeMap<(i32, i32), (String, Ink)>);

impl Canvas {
    /// Puts text at a place, where it hides whatever else starts within its width.
    pub(super) fn put(&mut self, at: Point, text: impl Into<String>, ink: Ink) {
        self.0.insert((at.y, at.x), (text.into(), ink));
    }

    pub(super) fn erase(&mut self, at: Point) {
        self.0.remove(&(at.y, at.x));
    }

    pub(super) fn get(&self, at: Point) -> Option<&str> {
        self.0.get(&(at.y, at.x)).map(|(text, _)| text.as_str())
    }

    fn left_edge(&self) -> i32 {
        self.0.keys().map(|&(_, x)| x).min().unwrap_or(0)
    }

    pub(super) fn width(&self) -> usize {
        let ends = self.0.iter().map(|(&(_, x), (text, _))| x + text.width() as i32);
        (ends.max().unwrap_or(0) - self.left_edge()) as usize
    }

    pub(super) fn to_text(&self, has_colour: bool) -> String {
        let left = self.left_edge();
        let mut runs: Vec<(String, Ink)> = Vec::new();
        let (mut row, mut column) = (self.0.keys().next().map_or(0, |key| key.0), left);
        let mut add = |text: &str, ink| match runs.last_mut() {
            Some((run, last)) if *last == ink => run.push_str(text),
            _ if text.is_empty() => {}
            _ => runs.push((text.to_owned(), ink)),
        };
        for (&(y, x), (text, ink)) in &self.0 {
            if y > row {
                add(&"\n".repeat((y - row) as usize), Ink::Plain);
                (row, column) = (y, left);
            }
            if x >= column {
                add(&" ".repeat((x - column) as usize), Ink::Plain);
                add(text, if has_colour { *ink } else { Ink::Plain });
                column = x + text.width() as i32;
            }
        }
        add("\n", Ink::Plain);
        runs.iter().map(|(text, ink)| ink.paint(text)).collect()
    }
}
