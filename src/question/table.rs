//! A table is a header, fixed when the run is planned, and batches of rows.

use super::{Assumption, Detail, Explanation, Method, Value};
use std::sync::Arc;

#[derive(Clone)]
pub struct Header {
    pub name: String,
    /// Whether people are shown the name. A lone table that was not given one has no need of it.
    pub is_headed: bool,
    /// Whether it is a [`Detail`], which need not say again that it is exact.
    pub is_detail: bool,
    pub kind: &'static str,
    /// The scenario's title, on its first table.
    pub title: Option<String>,
    pub columns: Vec<Column>,
    pub rows: u64,
    pub method: Method,
    /// Only a table of one row has one.
    pub explanation: Option<Explanation>,
    pub assumptions: Vec<Assumption>,
    /// Why some rows have no answer.
    pub reasons: Vec<String>,
    /// Sentences to go below it.
    pub remarks: Vec<String>,
    pub grid: Option<Grid>,
    /// What is shown of its distributions, if it has some and is neither a grid nor ranked.
    pub listing: Option<Listing>,
    /// The fields that were left out, where people need to be told what they come to.
    pub defaults: Vec<(String, Value)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Listing {
    Outcomes,
    Summary,
}

#[derive(Clone)]
pub struct Column {
    pub name: String,
    pub label: String,
    /// An input's [`Field::phrase`](super::Field::phrase).
    pub phrase: Option<&'static str>,
    pub role: Role,
    /// Its place among the columns of its [`Role::group`], the same in every table of a kind.
    pub rank: u32,
    pub cell: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Name,
    /// An input that is the same in every row.
    Given,
    /// An input from a spreadsheet's rows.
    Listed,
    Swept,
    /// An input that the answer chose.
    Picked,
    /// A signed number that follows from the inputs without any chance.
    Derived,
    /// The measure that people ask for first.
    Headline,
    /// One of a set of chances that sum to 1.
    Outcome(Tone),
    Measure,
    /// A measure that is an outcome itself, such as the least.
    Extreme,
    /// A measure that people are not shown unless they ask for it.
    Unshown,
    /// A chance that is drawn against the largest in its column.
    Share,
    /// A sum of the shares up to a row, or from it on.
    Cumulative,
    /// A number, or a range of them, that heads a row of a histogram.
    Bin,
    /// The chance that an exact answer left out.
    Remainder,
    /// Holds [`Value::Distributions`], which no format shows as a cell.
    Distributions,
    /// The measure of a grid, at one value of the field that runs across.
    Across,
    /// The method, trials and seed.
    Provenance,
    /// An end of a simulated measure's interval.
    Bound,
    Reason,
    Note,
    File,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Good,
    Bad,
}

impl Role {
    /// Orders the columns of the formats for programs.
    pub fn group(self) -> u8 {
        match self {
            Self::Name => 0,
            Self::Given | Self::Listed | Self::Swept | Self::Picked => 1,
            Self::Derived
            | Self::Headline
            | Self::Outcome(_)
            | Self::Measure
            | Self::Extreme
            | Self::Unshown
            | Self::Share
            | Self::Cumulative
            | Self::Bin
            | Self::Distributions => 2,
            Self::Across => 3,
            Self::Provenance | Self::Remainder => 4,
            Self::Bound => 5,
            Self::Reason => 6,
            Self::Note => 7,
            Self::File => 8,
        }
    }

    /// Whether it is worked out, so that a grid can show it and a target can be set for it.
    pub fn is_measure(self) -> bool {
        self.is_estimated() || matches!(self, Self::Derived | Self::Picked | Self::Extreme)
    }

    /// Whether a simulation can only estimate it.
    pub fn is_estimated(self) -> bool {
        matches!(
            self,
            Self::Headline | Self::Outcome(_) | Self::Measure | Self::Unshown | Self::Across
        )
    }
}

impl Column {
    pub fn new(name: &str, label: &str, role: Role, rank: usize, cell: Cell) -> Self {
        Self { name: name.into(), label: label.into(), phrase: None, role, rank: rank as u32, cell }
    }

    /// `X_low` and `X_high`, for a column that holds estimates.
    pub fn bounds(&self) -> Vec<Self> {
        let (true, &Cell::Answer(slot)) = (self.role.is_estimated(), &self.cell) else {
            return Vec::new();
        };
        let bound = |(end, suffix)| {
            let name = format!("{}_{suffix}", self.name);
            let rank = 2 * self.rank as usize + end;
            Self::new(&name, &name, Role::Bound, rank, Cell::Bound { slot, end })
        };
        [(0, "low"), (1, "high")].map(bound).into()
    }
}

/// Where a column finds its value in a [`Row`].
#[derive(Clone)]
pub enum Cell {
    Fixed(Value),
    Input(usize),
    Answer(usize),
    /// The answer's pick where it made one, or else the input.
    Pick {
        slot: usize,
        or: Box<Cell>,
    },
    Bound {
        slot: usize,
        end: usize,
    },
}

/// A sweep to lay out as a matrix. Its table comes as one batch.
#[derive(Clone)]
pub struct Grid {
    pub down: Axis,
    pub across: Axis,
    pub measure: Column,
    /// Whether programs get the matrix too, and not only people.
    pub in_every_format: bool,
}

#[derive(Clone)]
pub struct Axis {
    pub column: Column,
    pub values: Arc<[Value]>,
    /// The rows from one of its values to the next.
    pub stride: u64,
}

/// Consecutive rows of one table.
#[derive(Default)]
pub struct Batch {
    /// The number of the first row, from 0.
    pub first: u64,
    /// The inputs that vary, row after row.
    pub inputs: Vec<Value>,
    pub inputs_per_row: usize,
    /// The cells of one answer after another.
    pub answers: Vec<Value>,
    pub answer_size: usize,
    /// Which answer each row has; rows that ask the same question share one.
    pub answer_of_row: Vec<u32>,
    /// What follows a table that is one batch.
    pub details: Vec<Detail>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub inputs: &'a [Value],
    pub answer: &'a [Value],
}

impl Batch {
    pub fn row(&self, row: usize) -> Row<'_> {
        let answer = self.answer_of_row[row] as usize;
        Row {
            inputs: &self.inputs[row * self.inputs_per_row..][..self.inputs_per_row],
            answer: &self.answers[answer * self.answer_size..][..self.answer_size],
        }
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        (0..self.answer_of_row.len()).map(|row| self.row(row))
    }

    /// Its rows, without the answers that it keeps for others or its details.
    pub fn copied(&self) -> Self {
        Self {
            inputs: self.inputs.clone(),
            answers: self.rows().flat_map(|row| row.answer).cloned().collect(),
            answer_of_row: (0..self.answer_of_row.len() as u32).collect(),
            details: Vec::new(),
            ..*self
        }
    }

    pub fn ends(&self, header: &Header) -> bool {
        self.first + self.answer_of_row.len() as u64 == header.rows
    }
}

impl<'a> Row<'a> {
    #[inline]
    pub fn get(&self, cell: &'a Cell) -> &'a Value {
        match cell {
            Cell::Fixed(value) => value,
            Cell::Input(slot) => &self.inputs[*slot],
            Cell::Answer(slot) => &self.answer[*slot],
            Cell::Pick { slot, or } if self.answer[*slot].is_empty() => self.get(or),
            Cell::Pick { slot, .. } => &self.answer[*slot],
            Cell::Bound { slot, end } => {
                let interval =
                    self.answer[*slot].figure().and_then(|figure| figure.interval.as_ref());
                interval.map_or(&Value::Empty, |ends| &ends[*end])
            }
        }
    }
}
