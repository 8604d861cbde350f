//! Asks every row's question without answering it, to find the mistakes and the columns.

use crate::question::{Method, Survey};
use crate::scenario::{Problems, Section};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::ops::Range;

/// Rows that one thread takes at a time. Fewer are not worth starting the threads for.
const PART: u64 = 1 << 15;
/// Parts that are surveyed before looking whether there are mistakes enough to stop.
const PARTS_AT_ONCE: u64 = 64;

pub fn survey(section: &Section, method: Method) -> Result<Survey, Problems> {
    let rows = section.row_count();
    if rows <= PART {
        return survey_part(section, method, 0..rows);
    }
    let (mut survey, mut problems) = (Survey::default(), Problems::default());
    for first in (0..rows).step_by((PART * PARTS_AT_ONCE) as usize) {
        let starts = (0..PARTS_AT_ONCE)
            .into_par_iter()
            .map(|part| first + part * PART)
            .filter(|&start| start < rows);
        let parts: Vec<_> = starts
            .map(|start| survey_part(section, method, start..rows.min(start + PART)))
            .collect();
        parts
            .into_iter()
            .filter_map(|part| problems.keep(part))
            .for_each(|part| survey.merge(part));
        if !problems.is_empty() {
            break;
        }
    }
    problems.or(survey)
}

fn survey_part(section: &Section, method: Method, part: Range<u64>) -> Result<Survey, Problems> {
    let (mut survey, mut problems) = (Survey::default(), Problems::default());
    let mut shapes = FxHashSet::default();
    let mut rows = section.rows_from(part.start);
    for _ in part {
        let surveyed = rows.ask_next().and_then(|question| {
            survey.cost = survey.cost.max(question.cost());
            if shapes.insert(question.shape()) {
                question
                    .survey(method, &mut survey)
                    .map_err(|mistake| section.place.blame(mistake))?;
            }
            Ok(())
        });
        if let Err(problem) = surveyed {
            problems.push(rows.name_row(problem));
            // A sweep would only repeat the mistake; a sheet's rows each have their own.
            if problems.is_full() || section.sweep_size() > 1 {
                break;
            }
        }
    }
    problems.or(survey)
}
