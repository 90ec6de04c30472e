//! Drawings made of characters.

mod boxes;
mod canvas;
mod lines;

use canvas::Canvas;
use lines::Pen;

use super::caption::{Captions, clipped, shown};
use super::layout::Sheet;
use super::scene::Scene;
use super::wiring::{Rules, Shape, Wire, wire};

/// The widths that names are wrapped at, tried in turn until the drawing fits.
const NAME_WIDTHS: [usize; 6] = [24, 18, 14, 12, 10, 8];

/// The sheets with named boxes, unless they cannot be made to fit `width`.
pub(super) fn with_names(
    scene: &Scene<'_>,
    sheets: &[Sheet],
    captions: &Captions<'_>,
    width: usize,
    has_colour: bool,
) -> Option<String> {
    const NARROWEST_COLUMN: usize = 8;
    if sheets
        .iter()
        .any(|sheet| (sheet.size.x as usize - 1) * NARROWEST_COLUMN > width)
    {
        return None;
    }
    let rules = Rules {
        shape: Shape::Box,
        has_free_slants: false,
    };
    let wirings = wire(scene, sheets, rules);
    let canvases = sheets.iter().zip(&wirings).map(|(sheet, wiring)| {
        let mut tries = NAME_WIDTHS
            .iter()
            .map(|&columns| boxes::draw(captions, sheet, wiring, columns));
        tries.find(|canvas| canvas.width() <= width)
    });
    Some(stack(
        sheets,
        &canvases.collect::<Option<Vec<_>>>()?,
        width,
        has_colour,
    ))
}

fn stack(sheets: &[Sheet], canvases: &[Canvas], width: usize, has_colour: bool) -> String {
    let text = |(sheet, canvas): (&Sheet, &Canvas)| match sheet.title.as_str() {
        "" => canvas.to_text(has_colour),
        title => format!(
            "{}\n{}",
            clipped(&shown(title), width),
            canvas.to_text(has_colour)
        ),
    };
    sheets
        .iter()
        .zip(canvases)
        .map(text)
        .collect::<Vec<_>>()
        .join("\n")
}

fn pen_for(captions: &Captions<'_>, wire: &Wire) -> Pen {
    Pen {
        is_heavy: captions.marks.is_walked(&wire.link),
        is_dashed: wire.link.heading.is_none(),
    }
}
