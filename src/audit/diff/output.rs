//! Changes as tables: all of them for programs, and the largest for people.

use super::changes::{Changes, DEFAULT_TOLERANCE, Move};
use super::pairing::{Pair, Placed};
use crate::question::spelling::{counted, grouped, listed};
use crate::question::{Detail, Figure, Role, Sense, Value};
use crate::report::{self, Output, Screen};
use std::io;

/// With these, the markdown fits in a comment on a pull request.
const MOST_MOVES: usize = 20;
const MOST_SECTIONS: usize = 30;
const MOST_LETTERS: usize = 120;

const COLUMNS: [(&str, &str, Role); 8] = [
    ("name", "Section", Role::Name),
    ("row", "Where", Role::Swept),
    ("measure", "Measure", Role::Swept),
    ("old", "Old", Role::Measure),
    ("new", "New", Role::Measure),
    ("change", "Change", Role::Measure),
    ("status", "", Role::Unshown),
    ("file", "", Role::File),
];

fn placed<'a>(pair: &Pair<Placed<'a>>) -> Placed<'a> {
    pair[1].or(pair[0]).expect("a row is in some version")
}

fn status(pair: &Pair<Placed>) -> &'static str {
    match pair {
        [None, _] => "added",
        [_, None] => "removed",
        _ => "moved",
    }
}

fn text(text: &str) -> Value {
    if text.is_empty() { Value::Empty } else { Value::text_of(text) }
}

fn short(words: &str) -> Value {
    match words.char_indices().nth(MOST_LETTERS) {
        Some((cut, _)) => text(&format!("{}…", &words[..cut])),
        None => text(words),
    }
}

impl Move<'_> {
    /// The measure, the old and new figures, and their difference.
    fn cells(&self) -> [Value; 4] {
        let figure = |value, sense| Value::Figure(Figure::float(value, sense));
        let [old, new] = self.readings.map(|reading| match reading {
            Some(reading) => figure(reading.value, reading.sense),
            None if self.by.is_finite() => figure(0.0, Sense::Impossible),
            None => Value::Empty,
        });
        let sense = if self.is_of_chance() { Sense::Change } else { Sense::Shift };
        let by = if self.by.is_finite() { figure(self.by, sense) } else { Value::Empty };
        [text(&self.reading().measure), old, new, by]
    }
}

impl Changes<'_> {
    pub fn write(&self, output: Output, screen: Screen) -> io::Result<()> {
        if output.format.is_for_people() {
            // A chance and a mean have no common scale.
            let (chances, others): (Vec<_>, Vec<_>) =
                self.moves.iter().partition(|own| own.is_of_chance());
            let tables = [
                Some(self.headline()),
                self.sections(chances.iter().chain(&others).copied()),
                self.largest("Chances that moved most", &chances),
                self.largest("Other figures that moved most", &others),
                self.stray_rows(),
            ];
            return report::write_details(
                &Vec::from_iter(tables.into_iter().flatten()),
                output,
                screen,
            );
        }
        let strays: Vec<_> = self.strays().collect();
        let table = Detail::new("change", "changes", &COLUMNS);
        report::write_rows(table.header, self.moves.len() + strays.len(), output, |row, cells| {
            let (pair, figures) = match self.moves.get(row) {
                Some(own) => (&self.rows[own.row], own.cells()),
                None => (strays[row - self.moves.len()], Default::default()),
            };
            let placed = placed(pair);
            let file = if self.has_files { &placed.table.file } else { "" };
            cells.extend([text(&placed.table.name), text(&placed.label())]);
            cells.extend(figures);
            cells.extend([text(status(pair)), text(file)]);
        })
    }

    fn section(&self, Placed { table, .. }: Placed) -> Value {
        match self.has_files && !table.is_named_by_file {
            true => short(&format!("{}: {}", table.file, table.name)),
            false => short(if self.has_files { &table.file } else { &table.name }),
        }
    }

    /// Whether each row has a figure that moved.
    fn moved(&self) -> Vec<bool> {
        let mut has_moved = vec![false; self.rows.len()];
        self.moves.iter().for_each(|own| has_moved[own.row] = true);
        has_moved
    }

    fn headline(&self) -> Detail {
        let rows = |count: usize| counted(count as i64, "row", "rows");
        let count = |wanted| self.rows.iter().filter(|pair| status(pair) == wanted).count();
        let mut parts = vec![match self.moves.len() {
            0 => format!("Nothing moved in {}", rows(count("moved"))),
            moves => format!(
                "{} moved in {} of {}",
                counted(moves as i64, "figure", "figures"),
                grouped(self.moved().into_iter().filter(|&has_moved| has_moved).count()),
                rows(count("moved"))
            ),
        }];
        for status in ["added", "removed"].into_iter().filter(|status| count(status) > 0) {
            let verb = if count(status) == 1 { "was" } else { "were" };
            parts.push(format!("{} {verb} {status}", rows(count(status))));
        }
        let mut sentence = listed(&parts) + ".";
        if self.tolerance > DEFAULT_TOLERANCE {
            let tolerance = Figure::float(self.tolerance, Sense::Amount).text;
            sentence += &format!(" A change of up to {tolerance} does not count.");
        }
        if self.is_simulated {
            sentence += " What the noise of a simulation can explain does not count.";
        }
        Detail::remarks(vec![sentence])
    }

    /// Where there is more than the list of moves can show: each section, with its largest.
    fn sections<'m>(&self, moves: impl Iterator<Item = &'m Move<'m>>) -> Option<Detail> {
        let table_of = |row: usize| std::ptr::from_ref(placed(&self.rows[row]).table);
        let mut counts = rustc_hash::FxHashMap::default();
        for (row, _) in self.moved().into_iter().enumerate().filter(|&(_, has_moved)| has_moved) {
            *counts.entry(table_of(row)).or_insert(0) += 1;
        }
        let sections =
            Some(counts.len()).filter(|&count| count > 1 && self.moves.len() > MOST_MOVES)?;
        let columns = [
            COLUMNS[0],
            ("rows", "Rows moved", Role::Measure),
            ("measure", "Most in", Role::Picked),
            ("change", "By", Role::Measure),
        ];
        let mut table = Detail::new("change", "By section", &columns);
        let firsts = moves.filter_map(|own| Some((own, counts.remove(&table_of(own.row))?)));
        for (own, rows) in firsts.take(MOST_SECTIONS.min(sections)) {
            let [measure, .., by] = own.cells();
            table.row([
                self.section(placed(&self.rows[own.row])),
                Value::Integer(rows),
                short(measure.text()),
                by,
            ]);
        }
        Some(cut_short(table, sections, "sections"))
    }

    fn largest(&self, name: &str, moves: &[&Move]) -> Option<Detail> {
        let mut table = Detail::new("change", name, &COLUMNS[..6]);
        for own in moves.iter().take(MOST_MOVES) {
            let (placed, [measure, old, new, by]) = (placed(&self.rows[own.row]), own.cells());
            table.row([
                self.section(placed),
                short(&placed.label()),
                short(measure.text()),
                old,
                new,
                by,
            ]);
        }
        if table.batch.rows().all(|row| row.answer[1].is_empty()) {
            table.header.columns.remove(1);
        }
        (!moves.is_empty()).then(|| cut_short(table, moves.len(), "changes"))
    }

    fn stray_rows(&self) -> Option<Detail> {
        let strays: Vec<_> = self.strays().collect();
        let is_alike =
            |a: &&Pair<Placed>, b: &&Pair<Placed>| std::ptr::eq(placed(a).table, placed(b).table);
        let groups: Vec<_> = strays.chunk_by(is_alike).collect();
        let columns =
            [COLUMNS[0], ("status", "Change", Role::Picked), ("rows", "Rows", Role::Note)];
        let mut table = Detail::new("change", "Added and removed", &columns);
        for group in groups.iter().take(MOST_SECTIONS) {
            let first = placed(group[0]);
            let labels =
                Vec::from_iter(group.iter().take(3).map(|pair| placed(pair).label())).join("; ");
            let rows = match group.len() {
                all if all == first.table.rows.len() => "all".into(),
                ..=3 => labels,
                all => format!("{} rows: {labels}; …", grouped(all)),
            };
            table.row([self.section(first), text(status(group[0])), short(&rows)]);
        }
        (!groups.is_empty()).then(|| cut_short(table, groups.len(), "sections"))
    }
}

fn cut_short(mut table: Detail, all: usize, what: &str) -> Detail {
    if table.header.rows < all as u64 {
        let (shown, all) = (table.header.rows, grouped(all));
        table
            .header
            .remarks
            .push(format!("These are {shown} of {all} {what}. CSV and JSON list all."));
    }
    table
}
