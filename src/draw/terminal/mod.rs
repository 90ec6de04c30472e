//! Drawings made of characters.

mod badge;
mod boxes;
mod canvas;
mod compact;
mod lines;

use unicode_width::UnicodeWidthStr;

use badge::{LOCK, TASK, mark};
use canvas::{Canvas, Ink};

use super::Labels;
use super::caption::{Captions, JUMP_SIGN, clipped, shown, wrapped};
use super::layout::{Sheet, lay_out};
use super::legend::{Sign, itinerary};
use super::marks::Badge;
use super::scene::Scene;
use super::wiring::{Medium, Shape, Wiring, wire};

/// The widths that names are wrapped at, tried in turn until the drawing fits.
const NAME_WIDTHS: [usize; 6] = [24, 18, 14, 12, 10, 8];
/// The distances between small rooms, tried likewise.
const GAPS: [i32; 3] = [4, 3, 2];

/// Where a drawing is to be shown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Screen {
    pub(super) width: usize,
    pub(super) has_colour: bool,
}

impl Screen {
    /// The scene with its legend, unless it is too wide.
    pub(super) fn draw(
        self,
        scene: &Scene<'_>,
        captions: &Captions<'_>,
        wanted: Option<Labels>,
    ) -> Option<(String, Labels)> {
        let sheets = lay_out(scene);
        let choices = [Labels::Names, Labels::Ids, Labels::None].into_iter();
        let mut choices = choices.filter(|&labels| wanted.is_none_or(|it| it == labels));
        choices.find_map(|labels| {
            let (picture, wirings) = self.picture(scene, &sheets, captions, labels)?;
            let key = match labels {
                Labels::Ids => compact::key(captions, &sheets, &wirings),
                _ => Vec::new(),
            };
            let mut parts = vec![
                picture,
                self.signs(&Sign::used(scene, &wirings, captions, labels)),
                self.list(&key),
                self.list(&waypoints(captions, labels)),
            ];
            parts.retain(|part| !part.is_empty());
            Some((parts.join("\n"), labels))
        })
    }

    /// The scene as named boxes and nothing else, unless it is too wide.
    pub(super) fn sketch(self, scene: &Scene<'_>, captions: &Captions<'_>) -> Option<String> {
        Some(self.picture(scene, &lay_out(scene), captions, Labels::Names)?.0)
    }

    fn picture(
        self,
        scene: &Scene<'_>,
        sheets: &[Sheet],
        captions: &Captions<'_>,
        labels: Labels,
    ) -> Option<(String, Vec<Wiring>)> {
        let (shape, narrowest_column) = match labels {
            Labels::Names => (Shape::Box, 8),
            Labels::Ids | Labels::None => (Shape::Dot, 2),
        };
        let is_hopeless =
            |sheet: &Sheet| (sheet.size.x as usize - 1) * narrowest_column >= self.width;
        if sheets.iter().any(is_hopeless) {
            return None;
        }
        let wirings = wire(scene, sheets, Medium { shape, has_free_slants: false });
        let fits = |canvas: &Canvas| canvas.width() <= self.width;
        let texts = sheets.iter().zip(&wirings).map(|(sheet, wiring)| {
            let boxes = |columns| boxes::draw(captions, sheet, wiring, columns);
            let compact = |gap| compact::draw(captions, sheet, wiring, labels, gap);
            let canvas = match labels {
                Labels::Names => NAME_WIDTHS.into_iter().map(boxes).find(fits),
                Labels::Ids | Labels::None => GAPS.into_iter().map(compact).find(fits),
            };
            let text = canvas?.to_text(self.has_colour);
            Some(match sheet.title.as_str() {
                "" => text,
                title => format!("{}\n{text}", clipped(&shown(title), self.width)),
            })
        });
        Some((texts.collect::<Option<Vec<_>>>()?.join("\n"), wirings))
    }

    fn signs(self, signs: &[Sign]) -> String {
        let (mut text, mut used) = (String::new(), 0);
        for &sign in signs {
            let (sample, ink) = match sign {
                Sign::Route => ("━━", Ink::Route),
                Sign::OneWay => ("─►", Ink::Plain),
                Sign::Dashed => ("╌╌", Ink::Plain),
                Sign::Stub => ("╴", Ink::Plain),
                Sign::Lock => (LOCK, Ink::Puzzle),
                Sign::Object => ("*", Ink::Object),
                Sign::Task => (TASK, Ink::Puzzle),
                Sign::Jump => (JUMP_SIGN, Ink::Plain),
                Sign::HiddenDoor => ("+", Ink::Plain),
            };
            let width = sample.width() + 1 + sign.meaning().len();
            let (gap, before) = match used {
                0 => ("", 0),
                _ if used + 3 + width > self.width => ("\n", 0),
                _ => ("   ", used + 3),
            };
            text += &format!("{gap}{} {}", self.paint(sample, ink), sign.meaning());
            used = before + width;
        }
        text + if signs.is_empty() { "" } else { "\n" }
    }

    /// Two columns: a mark, and what it stands for.
    fn list(self, rows: &[(String, Ink, String)]) -> String {
        const MOST_LINES_OF_A_ROW: usize = 6;
        let indent = rows.iter().map(|row| row.0.width() + 2).max().unwrap_or(0);
        let row = |(mark, ink, words): &(String, Ink, String)| {
            let lines = wrapped(words, self.width - indent, MOST_LINES_OF_A_ROW);
            let words = lines.join(&format!("\n{:indent$}", ""));
            let padding = indent - mark.width();
            format!("{}{:padding$}{words}\n", self.paint(mark, *ink), "")
        };
        rows.iter().map(row).collect()
    }

    fn paint(self, text: &str, ink: Ink) -> String {
        if self.has_colour { ink } else { Ink::Plain }.paint(text)
    }
}

fn waypoints(captions: &Captions<'_>, labels: Labels) -> Vec<(String, Ink, String)> {
    let row = |(badge, words): (Option<Badge>, String)| {
        let (mark, ink) = badge.map_or((String::new(), Ink::Plain), |it| mark(it, labels));
        (mark, ink, words)
    };
    itinerary(captions).into_iter().map(row).collect()
}
