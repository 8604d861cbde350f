//! Charts as SVG. Across, they are laid out in percent, so that they fit any width while their
//! text keeps its size.

mod bars;
mod canvas;
mod choice;
mod colour;
mod heat;
mod lines;

pub(super) use choice::plots;

use super::escape;
use crate::question::Tone;
use canvas::Canvas;
use compact_str::CompactString;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

pub(super) const STYLE: &str = include_str!("chart.css");
pub(super) const SIGNATURE: &str = "<!-- Written by yesand -->";
const FILE_WIDTH: f64 = 640.0;
const FILE_MARGIN: f64 = 16.0;

pub(super) struct Plot {
    pub title: String,
    shape: Shape,
    /// What the marks are values of.
    axis: String,
    marks: Vec<Mark>,
    series: Vec<Series>,
    is_chance: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// A bar for each mark, with a part for each series.
    Stack,
    /// A bar for each mark, of one series.
    Bars,
    /// A histogram of one series.
    Columns,
    Lines,
    /// A row for each series, and a column for each mark.
    Heat,
}

struct Mark {
    label: CompactString,
    number: Option<f64>,
}

#[derive(Default)]
struct Series {
    name: String,
    /// What the rows of a heat map that stand together have in common.
    group: String,
    tone: Option<Tone>,
    /// One for each mark.
    points: Vec<Option<Point>>,
}

struct Point {
    value: f64,
    /// Its 95 % interval, if it was simulated.
    ends: Option<[f64; 2]>,
    rounded: CompactString,
}

impl Plot {
    fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|series| &series.points).flatten()
    }

    /// What shows when the pointer rests on a point.
    fn tip(&self, series: &Series, mark: &Mark, point: &Point) -> String {
        let place = format!("{} {}", self.axis, mark.label);
        let parts = [series.group.as_str(), &series.name, place.trim()];
        let parts = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty()));
        format!("{}: {}", parts.join(", "), point.rounded)
    }

    fn draw(&self) -> Canvas {
        let mut canvas = Canvas::titled(&self.title);
        let draw = match self.shape {
            Shape::Stack => bars::stacked,
            Shape::Bars => bars::single,
            Shape::Columns => lines::columns,
            Shape::Lines => lines::lines,
            Shape::Heat => heat::map,
        };
        draw(self, &mut canvas);
        if self.shape != Shape::Stack
            && self.shape != Shape::Heat
            && self.points().any(|point| point.ends.is_some())
        {
            canvas.caption("Whiskers show 95% intervals.", "faint");
        }
        canvas
    }

    /// For a page that has [`STYLE`].
    pub fn inline(&self) -> String {
        let (Canvas { svg, y }, title) = (self.draw(), escape::xml(&self.title));
        format!(
            "<div><svg role=\"img\" aria-label=\"{title}\" width=\"100%\" height=\"{y}\">\n{svg}</svg></div>\n"
        )
    }

    fn file(&self) -> String {
        let (Canvas { svg, y }, title) = (self.draw(), escape::xml(&self.title));
        let [width, height] = [FILE_WIDTH, y].map(|inside| inside + 2.0 * FILE_MARGIN);
        format!(
            r#"{SIGNATURE}
<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{title}" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<style>
{STYLE}</style>
<rect class="paper" width="100%" height="100%" rx="6"/>
<svg x="{FILE_MARGIN}" y="{FILE_MARGIN}" width="{FILE_WIDTH}" height="{y}">
{svg}</svg>
</svg>
"#
        )
    }
}

/// The charts of one markdown report, as files to stand beside it.
pub struct Gallery {
    stem: String,
    files: Mutex<BTreeMap<String, String>>,
}

impl Gallery {
    /// `stem` is the report's file name without its extension.
    pub fn new(stem: &str) -> Self {
        Self { stem: stem.into(), files: Mutex::default() }
    }

    /// `place` is that of the section, of its table, and of the table's chart. Returns the file's name.
    pub(super) fn hang(&self, place: [usize; 3], plot: &Plot) -> String {
        let name =
            format!("{}.{}.svg", self.stem, place.map(|number| (number + 1).to_string()).join("-"));
        self.files.lock().unwrap_or_else(PoisonError::into_inner).insert(name.clone(), plot.file());
        name
    }

    /// Their names and their text.
    pub fn into_files(self) -> BTreeMap<String, String> {
        self.files.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}
