//! Everything about a table that is settled before its first answer.

use super::columns::{AFTER_MEASURES, Layout, is_chance, measure};
use super::ranking::Ranking;
use super::{Options, grid, premises, survey::survey};
use crate::question::spelling::grouped;
use crate::question::{
    Arithmetic, Column, Header, Listing, MeasureId, Method, Mistake, Role, Row, Value,
};
use crate::scenario::{Problems, Scenario, Section};

pub const MAX_ROWS: u64 = 100_000_000;
/// Up to this many distributions are shown to people side by side.
pub const SIDE_BY_SIDE: u64 = 6;
/// An outcome with its weight and its running sums.
const LISTED_BYTES: u64 = 96;
const MAX_BESIDE: u64 = 10_000_000;
/// A grid or a ranking is held whole, so it has limits of its own.
const MAX_HELD_ROWS: u64 = 250_000;
const MAX_HELD_BYTES: u64 = 1 << 30;
/// A roll's exact row takes about as long as this many trials.
const WORK_OF_EXACT_ROW: u64 = 1_000;

/// A section that has been checked in full, with the header of its table.
pub struct Plan {
    pub header: Header,
    pub(super) section: Section,
    pub(super) measures: Vec<MeasureId>,
    /// The slots of the section's rows that a batch has to keep.
    pub(super) varying: Vec<usize>,
    /// About how much memory one answer takes.
    pub(super) row_bytes: u64,
    /// As it was asked for. The header has what it comes to.
    pub(super) method: Method,
    /// The most memory that working out an answer takes, or 0 if that is slight and quick.
    pub(super) solver_bytes: u64,
    pub(super) is_detailed: bool,
    pub(super) lists_outcomes: bool,
    pub(super) ranking: Option<Ranking>,
}

/// Plans a table for each section. `file` fills a column that tells scenarios apart.
pub fn plan(
    scenario: Scenario,
    file: Option<&str>,
    options: &Options,
) -> Result<Vec<Plan>, Problems> {
    let mut rows = 0u64;
    for section in &scenario.sections {
        rows = rows.saturating_add(section.row_count());
        if rows > MAX_ROWS {
            let widest = section
                .settings
                .iter()
                .filter(|setting| setting.is_swept)
                .max_by_key(|setting| setting.values.len());
            let place = widest.map_or(&section.place, |setting| &setting.place);
            let message = format!("this comes to more than {} rows", grouped(MAX_ROWS));
            return Err(place
                .problem(message, "sweep fewer fields, or fewer values of each")
                .into());
        }
    }
    let mut problems = Problems::default();
    let sections = scenario.sections.into_iter();
    let mut plans: Vec<_> =
        sections.filter_map(|section| problems.keep(Plan::new(section, file, options))).collect();
    let is_alone = plans.len() == 1;
    if let Some(first) = plans.first_mut() {
        first.header.title = scenario.title.or(file.map(Into::into));
        first.header.is_headed = first.section.is_named || !is_alone;
    }
    problems.or(plans)
}

impl Plan {
    fn new(section: Section, file: Option<&str>, options: &Options) -> Result<Self, Problems> {
        section.check()?;
        let asked = options.method_for(&section);
        let mut survey = survey(&section, asked)?;
        if let Some(refusal) = survey.refusal.take().filter(|_| !survey.solves && !survey.simulates)
        {
            return Err(section.rows_from(0).blame(refusal).into());
        }
        let method = asked.narrowed(survey.solves, survey.simulates);
        let Layout { mut columns, varying } = Layout::new(&section, &survey, method, file);
        let beside_each_cell = match method {
            Method::Exact(Arithmetic::Floats) => 0,
            // A die adds under a digit to both parts of a fraction, and a reroll doubles that.
            Method::Exact(Arithmetic::Fractions) => 3 * survey.cost,
            Method::Simulated(_) | Method::Auto(_) => 2 * size_of::<Value>() as u64,
        };
        let has_distributions = columns.iter().any(|column| column.role == Role::Distributions);
        let is_plain = section.rank.is_none()
            && section.grid.as_ref().is_none_or(|grid| !grid.is_for_every_format());
        let listing = (has_distributions && is_plain).then_some(if options.is_summary {
            Listing::Summary
        } else {
            Listing::Outcomes
        });
        // People are shown the outcomes of a few rows only, and none in a grid.
        let lists_outcomes = listing == Some(Listing::Outcomes)
            && !(options.is_shortlist
                && (section.grid.is_some() || section.row_count() > SIDE_BY_SIDE));
        let side_by_side =
            Some(section.row_count()).filter(|rows| (2..=SIDE_BY_SIDE).contains(rows));
        if lists_outcomes && side_by_side.is_some_and(|rows| rows * survey.outcomes > MAX_BESIDE) {
            let message =
                format!("these have over {} outcomes to set side by side", grouped(MAX_BESIDE));
            return Err(section
                .place
                .problem(message, "ask for one at a time, or add --summary")
                .into());
        }
        let cells = (survey.measures.len() + AFTER_MEASURES.len()) as u64;
        let row_bytes = cells * (size_of::<Value>() as u64 + beside_each_cell)
            + if lists_outcomes { LISTED_BYTES * survey.outcomes } else { 0 };
        let most = MAX_HELD_ROWS.min(MAX_HELD_BYTES / row_bytes);
        let grid =
            section.grid.as_ref().map(|request| grid::resolve(request, &section, &columns, most));
        let ranking = section
            .rank
            .as_ref()
            .map(|request| Ranking::new(request, &section, &columns, most, options));
        let ranking = ranking.transpose()?;
        ranking.iter().for_each(|ranking| ranking.lead(&mut columns, varying.len()));
        let is_alone = section.row_count() == 1 && ranking.is_none() && grid.is_none();
        let explanation = (section.row_count() == 1 && ranking.is_none()).then(|| {
            let mut rows = section.rows_from(0);
            rows.ask_next().ok().and_then(|_| section.kind.explain(&rows.inputs()))
        });
        let defaults = premises::defaults(&section, &survey);
        survey.assumptions.extend(premises::assumptions(&section, &survey));
        let header = Header {
            name: section.name.clone(),
            is_headed: true,
            is_detail: false,
            remarks: Vec::new(),
            kind: section.kind.name(),
            title: None,
            columns,
            rows: ranking.as_ref().map_or(section.row_count(), |ranking| ranking.kept),
            method,
            explanation: explanation.flatten(),
            assumptions: survey.assumptions.into_iter().collect(),
            reasons: survey.reasons.into_iter().map(Into::into).collect(),
            grid: grid.transpose()?,
            listing,
            defaults,
        };
        Ok(Self {
            header,
            section,
            measures: survey.measures.into_keys().collect(),
            varying,
            row_bytes,
            method: asked,
            solver_bytes: survey.bytes,
            lists_outcomes,
            is_detailed: is_alone && !options.is_brief,
            ranking,
        })
    }

    pub fn section(&self) -> &Section {
        &self.section
    }

    /// The column of the measure that a user calls `name`.
    pub fn measure(&self, name: &str) -> Result<&Column, Mistake> {
        measure(Some(name), &self.header.columns)
    }

    pub fn is_chance(&self, measure: &Column) -> bool {
        is_chance(measure, &self.section)
    }

    /// The trials of a row that was simulated.
    pub fn trials(&self, row: Row) -> Option<u64> {
        row.answer[self.measures.len() + 1].size().map(|trials| trials as u64)
    }

    /// The progress that answering the table will report in all.
    pub fn work(&self) -> u64 {
        self.section.row_count().saturating_mul(self.work_per_row())
    }

    pub(super) fn answer_size(&self) -> usize {
        self.measures.len() + AFTER_MEASURES.len()
    }

    /// Whether working out an answer takes far longer than writing it.
    pub(super) fn has_costly_answers(&self) -> bool {
        self.header.method != Method::Exact(Arithmetic::Floats) || self.solver_bytes > 0
    }

    pub(super) fn work_per_row(&self) -> u64 {
        if self.has_costly_answers() { self.method.work() } else { WORK_OF_EXACT_ROW }
    }
}
