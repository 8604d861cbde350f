//! For people: what is rolled, in words; a histogram, or a few side by side; and the statistics.

use super::bins::bins;
use crate::question::spelling::label_of;
use crate::question::{
    Arithmetic, Batch, Cell, Chances, Detail, Distribution, Figure, Header, Listing, Method, Role,
    Row, STATISTICS, Value,
};
use crate::report::people::{View, width, worded};
use crate::run::SIDE_BY_SIDE;

/// A longer heading gives way to a letter.
const MAX_LABEL: usize = 16;
/// A longer decimal is rounded in a sentence.
const MAX_DIGITS: usize = 10;

/// The tables that come before a batch, and the header to show what is left of the batch under.
pub fn tables(header: &Header, batch: &Batch) -> (Vec<Detail>, Header) {
    let view = View::new(header);
    let rows: Vec<_> = batch.rows().map(|row| super::of(header, row)).collect();
    let is_listed = header.listing == Some(Listing::Outcomes) && header.rows <= SIDE_BY_SIDE;
    let is_side_by_side = is_listed
        && header.rows > 1
        && rows.iter().all(|row| matches!(row, [only] if !only.is_named && only.reason.is_none() && only.value.is_empty()));
    // Different expressions have their columns in common only if all are numbers, or all are tests.
    let are_unlike =
        header.kind == "dice" && !is_side_by_side && !rows.iter().copied().flatten().all(is_truth);
    let is_alone =
        is_listed && (header.rows == 1 || are_unlike) && rows.iter().all(|row| !row.is_empty());
    let mut labels: Vec<_> = batch.rows().map(|row| label(header, row)).collect();
    let is_lettered = is_side_by_side && labels.iter().any(|label| width(label) > MAX_LABEL);
    let (mut tables, mut remarks) = (Vec::new(), Vec::new());
    for ((label, row), letter) in labels.iter_mut().zip(&rows).zip(('A'..='Z').cycle()) {
        let reading =
            row.first().and_then(|own| own.reading.as_ref()).filter(|_| header.kind == "dice");
        let remark = reading.map_or(format!("{label}."), |reading| format!("{label}: {reading}."));
        if is_lettered {
            *label = letter.into();
            remarks.push(format!("{letter} is {remark}"));
        } else if reading.is_some() {
            remarks.push(remark);
        }
    }
    if batch.first == 0 {
        let given = view.given().filter(|_| header.kind != "dice");
        let opening = if header.rows == 1 { "With" } else { "In every row:" };
        let mut top = Detail::remarks(
            view.notes()
                .chain(given.map(|given| format!("{opening} {given}.")))
                .chain(remarks)
                .collect(),
        );
        (top.header.title, top.header.name, top.header.is_headed) =
            (header.title.clone(), header.name.clone(), header.is_headed);
        tables.push(top);
    }
    let mut wide = Header { title: None, is_headed: false, defaults: Vec::new(), ..header.clone() };
    wide.columns
        .retain(|column| column.role != Role::Name && !matches!(column.cell, Cell::Fixed(_)));
    if is_side_by_side {
        tables.push(side_by_side(
            &Vec::from_iter(rows.iter().map(|row| &row[0])),
            &labels,
            header.method,
        ));
    } else if is_alone {
        for (row, label) in rows.iter().zip(&labels) {
            let is_brief = |own: &&Distribution| {
                !own.value.is_empty() || row.len() > 1 && is_truth(own) && own.never.is_none()
            };
            let (brief, long): (Vec<_>, Vec<_>) = row.iter().partition(is_brief);
            for own in long {
                let name = own.name.as_deref().filter(|name| *name != "result").map(label_of);
                let heading = if header.rows > 1 { label } else { name.as_deref().unwrap_or("") };
                tables.extend(match own.reason {
                    Some(reason) => vec![
                        Detail::new("remark", heading, &[]),
                        Detail::remarks(vec![format!("No answer: {reason}.")]),
                    ],
                    None => vec![
                        alone(own, heading, header.method),
                        Detail::remarks(Vec::from_iter(summary(own, &view))),
                    ],
                });
            }
            tables.extend((!brief.is_empty()).then(|| one_line_each(&brief, header.method)));
        }
        wide.columns.retain(|column| column.role == Role::Remainder);
    } else if let Some(reason) = rows.iter().copied().flatten().find_map(|own| own.reason) {
        wide.remarks.push(format!("An empty cell means no answer: {reason}."));
    }
    (tables, wide)
}

fn is_truth(own: &Distribution) -> bool {
    own.is_named
        && own.outcomes.iter().next().is_some_and(|first| matches!(first.outcome, Value::Flag(_)))
}

/// What tells a row from the others.
fn label(header: &Header, row: Row) -> String {
    let is_telling = |role| role == Role::Swept || header.kind == "dice" && role == Role::Given;
    let parts = header.columns.iter().filter(|column| is_telling(column.role)).map(|column| {
        match row.get(&column.cell) {
            Value::Text(text) => text.to_string(),
            value => format!("{} {}", column.label, worded(value)),
        }
    });
    parts.collect::<Vec<_>>().join(", ")
}

/// A table whose footer is left to one that follows it.
fn unfinished(mut table: Detail, method: Method) -> Detail {
    (table.header.method, table.header.is_detail, table.header.rows) = (method, false, u64::MAX);
    table
}

fn alone(own: &Distribution, heading: &str, method: Method) -> Detail {
    let has_fractions =
        own.outcomes.iter().next().is_some_and(|first| first.probability.is_fraction);
    let columns = [
        ("outcome", "Outcome", if own.is_named { Role::Swept } else { Role::Bin }),
        ("probability", "Chance", Role::Share),
        ("fraction", "Exactly", Role::Measure),
        ("at_least", "At least", Role::Cumulative),
        ("at_most", "At most", Role::Cumulative),
    ];
    let is_shown = [true, true, has_fractions, own.is_ordered, own.is_ordered];
    let shown = || (0..columns.len()).filter(|&column| is_shown[column]);

    let mut table =
        Detail::new("outcome", heading, &Vec::from_iter(shown().map(|column| columns[column])));
    let mut add = |outcome: Value, [chance, at_least, at_most]: [Value; 3]| {
        let cells = [outcome, decimal(&chance), chance, at_least, at_most];
        table.row(shown().map(|column| cells[column].clone()));
    };
    if own.is_named {
        for Chances { outcome, probability, at_least, at_most, .. } in own.outcomes.iter() {
            add(outcome, [probability, at_least, at_most].map(Value::Figure));
        }
    } else {
        bins(&[own], has_fractions).iter().for_each(|bin| add(bin.label.clone(), bin.chances(own)));
    }
    if let Some((words, chance)) = &own.never {
        add(Value::text_of(words), [Value::Figure(chance.clone()), Value::Empty, Value::Empty]);
    }
    unfinished(table, method)
}

/// Tests with their chances, or formulas with their values.
fn one_line_each(all: &[&Distribution], method: Method) -> Detail {
    let mut columns = vec![("output", "Result", Role::Swept)];
    match all[0].value {
        Value::Empty => columns.push(("probability", "Chance", Role::Headline)),
        _ => columns.push(("value", "Value", Role::Extreme)),
    }
    if all[0].value.is_empty() && method == Method::Exact(Arithmetic::Fractions) {
        columns.push(("fraction", "Exactly", Role::Measure));
    }
    let mut table = Detail::new("outcome", "", &columns);
    for own in all {
        let name = Value::text_of(label_of(own.name.as_deref().unwrap_or_default()));
        let chance = own
            .outcomes
            .iter()
            .next_back()
            .map(|yes| Value::Figure(yes.probability))
            .unwrap_or_default();
        let shown = if own.value.is_empty() { decimal(&chance) } else { own.value.clone() };
        table.row([name, shown, chance].into_iter().take(columns.len()));
    }
    unfinished(table, method)
}

fn side_by_side(all: &[&Distribution], labels: &[String], method: Method) -> Detail {
    let at_least: Vec<_> = labels.iter().map(|label| format!("{label} at least")).collect();
    let mut columns = vec![("outcome", "Outcome", Role::Bin)];
    columns.extend(labels.iter().map(|label| ("", label.as_str(), Role::Share)));
    columns.extend(at_least.iter().map(|label| ("", label.as_str(), Role::Cumulative)));
    let mut table = Detail::new("outcome", "", &columns);
    for bin in bins(all, method == Method::Exact(Arithmetic::Fractions)) {
        let chances: Vec<_> = all.iter().map(|own| bin.chances(own)).collect();
        let cells =
            [0, 1].into_iter().flat_map(|part| chances.iter().map(move |own| own[part].clone()));
        table.row([bin.label].into_iter().chain(cells));
    }
    unfinished(table, method)
}

fn decimal(value: &Value) -> Value {
    value
        .figure()
        .map(|figure| Value::Figure(Figure { is_fraction: false, ..figure.clone() }))
        .unwrap_or_default()
}

/// "Mean 12.24, SD 2.85, min 3, median 12, max 18."
fn summary(own: &Distribution, view: &View) -> Option<String> {
    let statistics =
        STATISTICS.iter().zip(&own.summary).filter(|(_, value)| !value.is_empty() && !own.is_named);
    let words = statistics.map(|(&(name, label), value)| match value.figure() {
        Some(figure) if ["mean", "sd"].contains(&name) => {
            format!("{label} {}", view.in_full(figure))
        }
        Some(figure) if !figure.is_fraction && figure.text.len() > MAX_DIGITS => {
            format!("{name} {:.2}", figure.value)
        }
        _ => format!("{name} {}", value.spelled()),
    });
    Some(words.collect::<Vec<_>>().join(", ") + ".").filter(|sentence| sentence.len() > 1)
}
