//! Which charts suit a table.

use super::lines::MOST_SERIES;
use super::{Mark, Plot, Point, Series, Shape};
use crate::question::spelling::label_of;
use crate::question::{Batch, Role, Row, Value};
use crate::report::people::{Shown, View, worded};
use crate::report::rounded;
use crate::run::SIDE_BY_SIDE;

const MOST_BARS: usize = 30;
const MOST_PARTS: usize = 16;
/// The rows, and the columns, of a heat map.
const MOST_TILES: usize = 64;
const MOST_COLUMNS: usize = 200;

struct Table<'a> {
    view: &'a View<'a>,
    rows: Vec<Row<'a>>,
    /// The columns that tell the rows apart.
    keys: Vec<&'a Shown<'a>>,
}

/// None unless the batch is its whole table.
pub fn plots<'a>(view: &'a View<'a>, batch: &'a Batch) -> Vec<Plot> {
    let keys =
        view.columns.iter().filter(|own| matches!(own.role, Role::Name | Role::Swept | Role::Bin));
    let table = Table { view, rows: batch.rows().collect(), keys: keys.collect() };
    let shares = table.of(|role| role == Role::Share);
    let plots = if !shares.is_empty() {
        vec![table.histogram(&shares)]
    } else if batch.first > 0 || !batch.ends(view.header) {
        Vec::new()
    } else if view.header.is_detail {
        let spread = view.columns.iter().filter(|own| own.parts[0].name == "probability");
        spread.map(|own| table.histogram(&[own])).collect()
    } else if view.header.grid.is_some() {
        vec![table.grid()]
    } else {
        let ladder = table.ladder();
        vec![table.measure(ladder.is_some()), ladder]
    };
    plots.into_iter().flatten().filter(|plot| plot.points().next().is_some()).collect()
}

fn value<'a>(column: &'a Shown, row: Row<'a>) -> &'a Value {
    row.get(&column.parts[0].cell)
}

fn point(column: &Shown, row: Row) -> Option<Point> {
    let own = value(column, row);
    let value = own.size().filter(|size| size.abs() < 1e300)?;
    let ends = own.figure().and_then(|figure| figure.ends()).filter(|[low, high]| low < high);
    Some(Point { value, ends, rounded: own.figure().map_or_else(|| worded(own), rounded) })
}

fn mark(value: &Value) -> Mark {
    let number = match *value {
        Value::Integer(number) => Some(number as f64),
        Value::Fraction([above, below]) => Some(above as f64 / below as f64),
        _ => None,
    };
    Mark { label: worded(value), number }
}

/// Numbers a histogram's marks by their places, which leave room for outcomes that cannot come up.
fn space_out(marks: &mut [Mark]) {
    let size = |mark: &Mark| mark.label.parse::<f64>().ok();
    let gaps = Vec::from_iter(marks.array_windows().map(|[a, b]| Some(size(b)? - size(a)?)));
    let least = gaps.iter().flatten().copied().fold(f64::MAX, f64::min);
    let steps = gaps.iter().map(|gap| gap.map_or(1.0, |gap| gap / least));
    let is_to_scale = least > 0.0 && steps.clone().sum::<f64>() < MOST_COLUMNS as f64;
    let mut place = 0.0;
    for (mark, step) in marks.iter_mut().zip([0.0].into_iter().chain(steps)) {
        place += if is_to_scale { step } else { 1.0 };
        mark.number = Some(place);
        mark.label = mark.label.replace(" or more", "+").into();
    }
}

fn label(keys: &[&Shown], row: Row) -> String {
    let part = |key: &&Shown| match value(key, row) {
        own @ (Value::Integer(_) | Value::Fraction(_) | Value::Flag(_)) => {
            format!("{} {}", key.label, worded(own))
        }
        own => worded(own).into(),
    };
    Vec::from_iter(keys.iter().map(part)).join(", ")
}

impl<'a> Table<'a> {
    fn of(&self, is_wanted: impl Fn(Role) -> bool) -> Vec<&'a Shown<'a>> {
        self.view.columns.iter().filter(|own| is_wanted(own.role)).collect()
    }

    fn is_chance(&self, column: &Shown) -> bool {
        self.rows.iter().any(|&row| value(column, row).figure().is_some_and(|own| own.is_chance()))
    }

    fn series(&self, column: &Shown) -> Series {
        let tone = if let Role::Outcome(tone) = column.role { Some(tone) } else { None };
        let points = self.rows.iter().map(|&row| point(column, row)).collect();
        Series { name: column.label.into(), tone, points, ..Series::default() }
    }

    /// A mark for each row, and a series for each column.
    fn by_row(&self, title: &str, shape: Shape, columns: &[&Shown]) -> Plot {
        let mark = |&row: &Row| Mark { label: label(&self.keys, row).into(), number: None };
        Plot {
            title: label_of(title),
            shape,
            axis: String::new(),
            marks: self.rows.iter().map(mark).collect(),
            series: columns.iter().map(|column| self.series(column)).collect(),
            is_chance: self.is_chance(columns[0]),
        }
    }

    fn histogram(&self, shares: &[&Shown]) -> Option<Plot> {
        let (key, plot) =
            (self.keys.first()?, self.by_row("The chance of each outcome", Shape::Bars, shares));
        if key.role == Role::Swept {
            return (self.rows.len() <= MOST_BARS).then_some(plot);
        }
        let mut marks = Vec::from_iter(self.rows.iter().map(|&row| mark(value(key, row))));
        space_out(&mut marks);
        let shape = if shares.len() > 1 { Shape::Lines } else { Shape::Columns };
        let plot = Plot { shape, axis: key.label.into(), marks, ..plot };
        (2..=MOST_COLUMNS).contains(&self.rows.len()).then_some(plot)
    }

    fn grid(&self) -> Option<Plot> {
        let (grid, across) =
            (self.view.header.grid.as_ref()?, self.of(|role| role == Role::Across));
        let (down, outer) = self.keys.split_last()?;
        let series = |&row: &Row| Series {
            name: worded(value(down, row)).into(),
            group: label(outer, row),
            points: across.iter().map(|column| point(column, row)).collect(),
            tone: None,
        };
        (across.len().max(self.rows.len()) <= MOST_TILES).then(|| Plot {
            title: format!(
                "{} by {} and {}",
                label_of(&grid.measure.label),
                down.label,
                grid.across.column.label
            ),
            shape: Shape::Heat,
            axis: grid.across.column.label.clone(),
            marks: grid.across.values.iter().map(mark).collect(),
            series: self.rows.iter().map(series).collect(),
            is_chance: self.is_chance(across[0]),
        })
    }

    fn ladder(&self) -> Option<Plot> {
        let output = |own: &Shown<'a>| own.parts[0].name.rsplit_once('.').map(|(output, _)| output);
        let mut outcomes = self.of(|role| matches!(role, Role::Outcome(_)));
        let first = output(outcomes.first()?);
        let can_happen = |own: &Shown| {
            self.rows.iter().any(|&row| value(own, row).size().is_some_and(|size| size > 0.0))
        };
        outcomes.retain(|own| output(own) == first && can_happen(own));
        (self.rows.len() <= MOST_BARS && (1..=MOST_PARTS).contains(&outcomes.len()))
            .then(|| self.by_row("The chance of each outcome", Shape::Stack, &outcomes))
    }

    /// The main measure along a sweep, or row by row. A ladder shows it already, but for its interval.
    fn measure(&self, has_ladder: bool) -> Option<Plot> {
        let mut measures = self.of(|role| role.is_estimated() || role == Role::Extreme);
        let adds_little = has_ladder && self.view.header.method.sampling().is_none();
        if let [row] = self.rows[..] {
            measures.retain(|own| self.is_chance(own));
            let points = measures.iter().map(|own| point(own, row)).collect();
            return (!adds_little && (1..=MOST_BARS).contains(&measures.len())).then(|| Plot {
                title: "Chances".into(),
                shape: Shape::Bars,
                axis: String::new(),
                marks: measures
                    .iter()
                    .map(|own| Mark { label: own.label.into(), number: None })
                    .collect(),
                series: vec![Series { points, ..Series::default() }],
                is_chance: true,
            });
        }
        // What a table is ranked by stands before its headline.
        let is_outcome = |own: &Shown| matches!(own.role, Role::Outcome(_));
        let has_headline = measures.iter().any(|own| own.role == Role::Headline);
        let main = *measures.iter().find(|own| !has_headline || !is_outcome(own))?;
        if adds_little && is_outcome(main) {
            return None;
        }
        // A few distributions have their histogram.
        let is_told = self.view.header.listing.is_some()
            && self.rows.len() as u64 <= SIDE_BY_SIDE
            && !self.is_chance(main);
        self.sweep(main).or_else(|| {
            (!adds_little && !is_told && self.rows.len() <= MOST_BARS)
                .then(|| self.by_row(main.label, Shape::Bars, &[main]))
        })
    }

    /// The longest sweep of numbers runs across. The other keys make the lines or, if many, the rows.
    fn sweep(&self, measure: &Shown) -> Option<Plot> {
        let marks = |key: &Shown| {
            let mut marks = Vec::from_iter(self.rows.iter().map(|&row| mark(value(key, row))));
            marks.sort_by(|a, b| a.number.unwrap_or(0.0).total_cmp(&b.number.unwrap_or(0.0)));
            marks.dedup_by_key(|mark| mark.number);
            Some(marks)
                .filter(|marks| marks.len() > 2 && marks.iter().all(|mark| mark.number.is_some()))
        };
        let swept =
            self.keys.iter().enumerate().filter_map(|(place, key)| Some((place, marks(key)?)));
        let (place, marks) = swept.max_by_key(|(_, marks)| marks.len())?;
        let (mut others, mut series) = (self.keys.clone(), Vec::<Series>::new());
        let axis = others.remove(place);
        let lines =
            rustc_hash::FxHashSet::from_iter(self.rows.iter().map(|&row| label(&others, row)))
                .len();
        let shape = if lines <= MOST_SERIES { Shape::Lines } else { Shape::Heat };
        if shape == Shape::Heat && lines.max(marks.len()) > MOST_TILES {
            return None;
        }
        let (outer, inner) =
            others.split_at(if shape == Shape::Heat { others.len() - 1 } else { 0 });
        for &row in &self.rows {
            let (group, name) = (label(outer, row), label(inner, row));
            let known = series.iter().position(|own| own.group == group && own.name == name);
            let own = known.unwrap_or_else(|| {
                series.push(Series {
                    name,
                    group,
                    tone: None,
                    points: marks.iter().map(|_| None).collect(),
                });
                series.len() - 1
            });
            let number = mark(value(axis, row)).number;
            series[own].points[marks.partition_point(|mark| mark.number < number)] =
                point(measure, row);
        }
        let (title, is_chance) =
            (format!("{} by {}", label_of(measure.label), axis.label), self.is_chance(measure));
        Some(Plot { title, shape, axis: axis.label.into(), marks, series, is_chance })
    }
}
