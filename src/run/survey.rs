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
    let size = if section.kind.is_surveyed_by_solving() {
        rows.div_ceil(PARTS_AT_ONCE).min(PART)
    } else {
        PART
    };
    if rows <= size {
        return survey_part(section, method, 0..rows);
    }
    let (mut survey, mut problems) = (Survey::default(), Problems::default());
    for first in (0..rows).step_by((size * PARTS_AT_ONCE) as usize) {
        let starts = (0..PARTS_AT_ONCE)
            .into_par_iter()
            .map(|part| first + part * size)
            .filter(|&start| start < rows);
        let parts: Vec<_> = starts
            .map(|start| survey_part(section, method, start..rows.min(start + size)))
            .collect();
        for part in parts {
            problems.keep(part).into_iter().for_each(|part| survey.merge(part));
            if is_hopeless(section, &problems) {
                break;
            }
        }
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
                    .map_err(|mistake| rows.place().blame(mistake))?;
            }
            Ok(())
        });
        if let Err(problem) = surveyed {
            problems.push(rows.name_row(problem));
            if is_hopeless(section, &problems) {
                break;
            }
        }
    }
    problems.or(survey)
}

/// A sweep would only repeat its mistake. Rows with names of their own each have their own.
fn is_hopeless(section: &Section, problems: &Problems) -> bool {
    problems.is_full()
        || !problems.is_empty() && section.sweep_size() > 1 && section.named_by.is_none()
}
