//! CSV records that know where in the text they stand.

use crate::question::Source;
use crate::scenario::{Place, Problem};
use csv::{Reader, ReaderBuilder, StringRecord};
use std::{ops::Range, sync::Arc};

pub fn reader(text: &str, separator: u8) -> Reader<&[u8]> {
    ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

pub struct Records<'a> {
    source: &'a Arc<Source>,
    separator: u8,
    reader: Reader<&'a [u8]>,
    /// Where in the text the reader began.
    origin: usize,
    record: StringRecord,
    span: Range<usize>,
}

impl<'a> Records<'a> {
    pub fn new(source: &'a Arc<Source>, separator: u8, origin: usize) -> Self {
        let reader = reader(&source.text[origin..], separator);
        Self {
            source,
            separator,
            reader,
            origin,
            record: StringRecord::new(),
            span: origin..origin,
        }
    }

    /// Moves to the next record, if there is one. Valid text in memory cannot fail to read.
    pub fn advance(&mut self) -> bool {
        let has_record = self.reader.read_record(&mut self.record).unwrap_or(false);
        self.span = self.span.end..self.origin + self.reader.position().byte() as usize;
        has_record
    }

    /// Where a reader would have to begin to meet this record first.
    pub fn offset(&self) -> usize {
        self.span.start
    }

    pub fn len(&self) -> usize {
        self.record.len()
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.record.iter()
    }

    /// A short row ends in empty cells.
    pub fn cell(&self, column: usize) -> &str {
        self.record.get(column).unwrap_or("")
    }

    /// The record's text without the line ends around it, and where that starts.
    fn raw(&self) -> (usize, &str) {
        let text = self.source.text[self.span.clone()].trim_start_matches('\n');
        (self.span.end - text.len(), text.trim_end_matches('\n'))
    }

    pub fn place(&self) -> Place {
        let (start, text) = self.raw();
        Place::Text(self.source.clone(), start..start + text.len())
    }

    pub fn cell_place(&self, column: usize) -> Place {
        let (mut start, text) = self.raw();
        for (index, cell) in raw_cells(text, self.separator).enumerate() {
            if index == column {
                return Place::Text(self.source.clone(), start..start + cell.len());
            }
            start += cell.len() + 1;
        }
        self.place()
    }

    /// The cell that opens a curly quote which a later one closes.
    fn split_curly_quote(&self) -> Option<usize> {
        let marks = |cell: &str| cell.matches(['“', '”', '„']).count();
        let opens = |cell: &str| cell.trim_start().starts_with(['“', '„']) && marks(cell) == 1;
        let column = self.cells().position(opens)?;
        self.cells().skip(column + 1).any(|cell| marks(cell) == 1).then_some(column)
    }

    /// The csv crate lets a quote that is never closed swallow the rows after it.
    pub fn refuse_open_quote(&self) -> Result<(), Problem> {
        let text = self.raw().1;
        if !text.is_ascii()
            && let Some(column) = self.split_curly_quote()
        {
            return Err(self.cell_place(column).problem(
                "curly quotes do not hold a cell together",
                "type straight quotes (\") in place of the curly ones",
            ));
        } else if !text.contains('"') {
            return Ok(());
        }
        let is_open = |cell: &str| {
            let swallows = cell.contains(['\n', char::from(self.separator)]);
            cell.starts_with('"')
                && swallows
                && (cell.matches('"').count() % 2 == 1 || !cell.trim_end().ends_with('"'))
        };
        match raw_cells(text, self.separator).position(is_open) {
            None => Ok(()),
            Some(column) => Err(self.cell_place(column).problem(
                "the quote that opens this cell is not closed at its end",
                "close it, and write a quote inside a quoted cell twice: \"the \"\"Red\"\" Gate\"",
            )),
        }
    }
}

/// Tracks whether a scan of CSV text is inside a quoted cell.
#[derive(Clone, Copy, PartialEq)]
enum Scan {
    CellStart,
    Bare,
    Quoted,
    AfterQuote,
}

impl Scan {
    fn after(self, sign: char, separator: u8) -> Self {
        match (self, sign) {
            (Self::Quoted, '"') => Self::AfterQuote,
            (Self::Quoted, _) | (Self::CellStart | Self::AfterQuote, '"') => Self::Quoted,
            _ if sign == '\n' || sign == char::from(separator) => Self::CellStart,
            _ => Self::Bare,
        }
    }
}

/// One record's cells as they were written, quotes and all.
fn raw_cells(record: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut scan = Scan::CellStart;
    record.split(move |sign| {
        scan = scan.after(sign, separator);
        scan == Scan::CellStart
    })
}

/// People type `a, "b, c"`, but a quote only counts right after the separator.
pub fn close_up_quotes(text: &mut String, separator: u8) {
    if !text.contains(" \"") {
        return;
    }
    let mut scan = Scan::CellStart;
    text.retain(|sign| {
        let is_padding = scan == Scan::CellStart && sign == ' ';
        if !is_padding {
            scan = scan.after(sign, separator);
        }
        !is_padding
    });
}
