//! People and money over the months, as two charts.

use super::figures::{date, dollars, grouped};
use crate::games::city::model::{Entry, Money, Town};
use crate::games::{Text, Tone};
use crate::text::counted;

const ROWS: i128 = 8;
/// A short history is stretched, to at most this many columns a month.
const WIDEST_MONTH: usize = 3;

pub(crate) fn history(town: &Town, width: usize) -> Text {
    if town.history.len() < 2 {
        return "There is no history yet. It is written as the months pass: \"wait\".".into();
    }
    let people = Chart::of(
        town,
        "People",
        Tone::Green,
        |it| it.people.into(),
        |it| grouped(it.unsigned_abs()),
    );
    let money = Chart::of(town, "Money", Tone::Yellow, |it| it.money, dollars);
    let margin = people.margin().max(money.margin());
    let room = width.saturating_sub(margin + 2).max(1);

    // The last column is always now.
    let (count, last) = (town.history.len(), town.history.len() - 1);
    let (stride, stretch) = (count.div_ceil(room), (room / count).clamp(1, WIDEST_MONTH));
    let months = (last % stride..count).step_by(stride);
    let columns = Vec::from_iter(months.flat_map(|month| std::iter::repeat_n(month, stretch)));
    let first_month = town.month - last as u32;
    let axis = year_axis(columns.iter().map(|&month| first_month + month as u32));

    let mut text = Text::default();
    for chart in [people, money] {
        chart.draw(text.gap(), &columns, margin);
        text.row([(Tone::Dim, format!("{:>margin$}  {axis}", "year"))]);
    }
    let (span, since) = (counted(last, "month"), date(first_month));
    text.gap().say(format!("That is {span}, from {since} to {}.", date(town.month)));
    text
}

struct Chart {
    name: &'static str,
    tone: Tone,
    figures: Vec<Money>,
    lowest: Money,
    highest: Money,
    write: fn(Money) -> String,
}

impl Chart {
    fn of(
        town: &Town,
        name: &'static str,
        tone: Tone,
        figure: fn(&Entry) -> Money,
        write: fn(Money) -> String,
    ) -> Self {
        let figures = Vec::from_iter(town.history.iter().map(figure));
        let range =
            |pick: fn(Money, Money) -> Money| figures.iter().copied().reduce(pick).unwrap_or(0);
        Self { name, tone, lowest: range(Money::min), highest: range(Money::max), figures, write }
    }

    fn margin(&self) -> usize {
        [self.lowest, self.highest]
            .map(|it| (self.write)(it).len())
            .into_iter()
            .fold("year".len(), usize::max)
    }

    /// Bars up from a line at 0, and down from it for a debt. The heading says the same in words.
    fn draw(&self, text: &mut Text, columns: &[usize], margin: usize) {
        let [first, now, lowest, highest] =
            [self.figures[0], self.figures[self.figures.len() - 1], self.lowest, self.highest]
                .map(self.write);
        let name = self.name;
        text.say_in(
            Tone::Bold,
            format!("{name}: from {first} to {now} (least {lowest}, most {highest})"),
        );
        let span = (i128::from(self.highest.max(0)) - i128::from(self.lowest.min(0))).max(1);
        let rows = |figure: Money| {
            let rounded = (2 * i128::from(figure).abs() * ROWS + span) / (2 * span);
            i128::from(figure.signum()) * rounded.max(1)
        };
        let (top, bottom) = (rows(self.highest).max(0), rows(self.lowest).min(0));
        for row in (bottom..=top).rev() {
            let (label, edge) = match row {
                0 => ((self.write)(0), '+'),
                _ if row == top => (highest.clone(), '|'),
                _ if row == bottom => (lowest.clone(), '|'),
                _ => (String::new(), '|'),
            };
            let mark = |&month: &usize| match rows(self.figures[month]) {
                _ if row == 0 => '-',
                height if (height.min(0)..=height.max(0)).contains(&row) => '#',
                _ => ' ',
            };
            let bars = String::from_iter(columns.iter().map(mark));
            let tone = [Tone::Red, Tone::Plain, self.tone][(row.signum() + 1) as usize];
            text.row([
                (Tone::Plain, format!("{label:>margin$} {edge}")),
                (tone, bars.trim_end().to_owned()),
            ]);
        }
    }
}

/// Each year's number under its first column, where there is room.
fn year_axis(months: impl ExactSizeIterator<Item = u32>) -> String {
    let (mut axis, mut last_year, columns) = (String::new(), 0, months.len());
    for (column, year) in months.map(|month| month / 12 + 1).enumerate() {
        let label = year.to_string();
        let has_room = (column == 0 || axis.len() < column) && column + label.len() <= columns;
        if year != last_year && has_room {
            axis = format!("{axis:column$}{label}");
        }
        last_year = year;
    }
    axis
}
