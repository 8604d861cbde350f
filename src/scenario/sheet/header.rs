//! Finds a sheet's separator and header, and what each column is for.

use super::records::{Records, reader};
use crate::question::Field;
use crate::question::Source;
use crate::question::spelling::{nearest, quoted, same_word, tidy, trimmed};
use crate::scenario::{Place, Problem, Problems, Section, rolls};
use csv::StringRecord;
use std::cmp::Reverse;
use std::sync::Arc;

const LABELS: [&str; 2] = ["name", "note"];
const SEPARATORS: [u8; 4] = *b",;\t|";
/// The header is sought in this many rows, and bytes, from the top.
const SEARCH_ROWS: usize = 50;
const SEARCH_BYTES: usize = 1 << 18;
const MAX_CARRIED: usize = 1_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Field(usize),
    Name,
    Carried(usize),
    /// A field that something else sets. Its cells are still checked.
    Overridden(usize),
    Unnamed,
}

/// The separator, and the rows above the header: the row in which most cells name a field.
pub fn find(text: &str, fields: &[Field]) -> Option<(u8, usize)> {
    let is_near =
        |cell: &str| nearest(cell, fields.iter().map(|field| &*field.name).chain(LABELS)).is_some();
    // A header with nothing but slips in it is still the place to point at.
    best_row(text, |cell| is_heading(cell, fields)).or_else(|| best_row(text, is_near))
}

fn is_heading(cell: &str, fields: &[Field]) -> bool {
    fields.iter().any(|field| field.is_called(cell))
        || LABELS.iter().any(|label| same_word(cell, label))
}

/// A row's cells that could head a column of ours.
fn candidates(row: &StringRecord) -> impl Iterator<Item = &str> {
    row.iter().map(trimmed).filter(|cell| !cell.is_empty() && !cell.starts_with('#'))
}

fn best_row(text: &str, is_heading: impl Fn(&str) -> bool) -> Option<(u8, usize)> {
    let top = &text[..text.floor_char_boundary(SEARCH_BYTES)];
    let rows = SEPARATORS.into_iter().flat_map(|separator| {
        let rows = reader(top, separator).into_records().flatten().take(SEARCH_ROWS);
        rows.enumerate().map(move |(rows_above, row)| (separator, rows_above, row))
    });
    let scored = rows.filter_map(|(separator, rows_above, row)| {
        let headings = candidates(&row).filter(|cell| is_heading(cell)).count();
        let strangers = candidates(&row).count() - headings;
        let rank = (Reverse(headings), strangers, rows_above, Reverse(row.len()));
        (headings > 0).then_some((rank, (separator, rows_above)))
    });
    scored.min_by_key(|&(rank, _)| rank).map(|(_, found)| found)
}

/// Whether a CSV file asks questions. A report has their columns too, but also measures and `method`.
pub fn looks_like_scenario(source: &Source) -> bool {
    let kind = rolls();
    let Some((separator, rows_above)) = find(&source.text, kind.fields()) else { return false };
    let header = reader(&source.text, separator)
        .into_records()
        .flatten()
        .nth(rows_above)
        .unwrap_or_default();
    let strangers: Vec<_> =
        candidates(&header).filter(|cell| !is_heading(cell, kind.fields())).collect();
    strangers.len() < 2 || !strangers.contains(&"method")
}

pub fn missing(source: &Arc<Source>) -> Problem {
    let first_line =
        Place::Text(source.clone(), 0..source.text.find('\n').unwrap_or(source.text.len()));
    if source.text.starts_with("```") {
        return first_line
            .problem("this is a code fence, not a row", "take out the lines with ```");
    }
    first_line.problem(
        format!("none of the first {SEARCH_ROWS} rows is a header"),
        "start with a row of field names, such as `name,bonus,penalty,circle,opponent_circle`",
    )
}

/// What each column of the current record heads, and the headings of those to carry along.
pub fn read(header: &Records, section: &Section) -> Result<(Vec<Target>, Vec<String>), Problems> {
    header.refuse_open_quote()?;
    let (mut columns, mut carried, mut problems) = (Vec::new(), Vec::new(), Problems::default());
    for (column, heading) in header.cells().map(tidy).enumerate() {
        let place = || header.cell_place(column);
        let target = if heading.is_empty() {
            Target::Unnamed
        } else if heading.starts_with('#') || same_word(&heading, "note") {
            let heading = if heading.starts_with('#') { &heading } else { "note" };
            Target::Carried(carried.iter().position(|known| known == heading).unwrap_or_else(
                || {
                    carried.push(heading.to_owned());
                    carried.len() - 1
                },
            ))
        } else if same_word(&heading, "name") {
            Target::Name
        } else if let Some(field) = section.field(&heading) {
            Target::Field(field)
        } else {
            let mut mistake = section.unknown_field(&heading, &LABELS);
            mistake.help += "\nto keep a column of your own, start its heading with #";
            problems.push(place().blame(mistake));
            Target::Unnamed
        };
        if target != Target::Unnamed && columns.contains(&target) {
            problems.push(
                place().problem(
                    format!("{} heads two columns", quoted(&heading)),
                    "keep one of the two",
                ),
            );
        } else if carried.len() > MAX_CARRIED {
            problems.push(
                place()
                    .problem(format!("over {MAX_CARRIED} columns start with #"), "take some out"),
            );
        }
        if problems.is_full() {
            break;
        }
        columns.push(target);
    }
    // Spreadsheets pad rows with empty columns, which need not be walked in every row.
    columns.truncate(
        columns.iter().rposition(|&column| column != Target::Unnamed).map_or(0, |last| last + 1),
    );
    problems.or((columns, carried))
}
