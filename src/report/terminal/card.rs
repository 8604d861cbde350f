//! One question on the screen: its sum, and a bar for each outcome.

use super::Pen;
use crate::question::Role;
use crate::report::people::{Card, Line, pad, width};

/// A certainty's bar. All bars share this scale, so that two cards can be compared by eye.
const FULL_BAR: usize = 48;
/// A longer fraction goes below its line.
const MAX_DETAIL: usize = 24;

pub fn draw(card: &Card, pen: &mut Pen) {
    pen.paragraphs(&card.notes);
    card.lists.iter().for_each(|list| pen.list(list));
    draw_sum(card, pen);
    pen.paragraphs(&card.remarks);

    let widest = |part: fn(&Line) -> &str| {
        card.outcomes.iter().chain(&card.measures).map(part).map(width).max().unwrap_or(0)
    };
    let (label, rounded) = (widest(|line| &line.label), widest(|line| &line.rounded));
    let room = pen.prose_width().saturating_sub(label + rounded + 6);
    let detail = Some(widest(|line| &line.detail) + 2)
        .filter(|&detail| (3..=MAX_DETAIL.min(room)).contains(&detail));
    let bar = FULL_BAR.min(room - detail.unwrap_or(0));
    for lines in [&card.outcomes, &card.measures].into_iter().filter(|lines| !lines.is_empty()) {
        pen.gap();
        for line in lines {
            pen.write("  ");
            pad(&line.label, label, true, pen.out);
            pad(&line.rounded, rounded + 2, false, pen.out);
            if let Some(detail) = detail {
                pad(&line.detail, detail, false, pen.out);
            }
            if line.role != Role::Measure {
                pen.write("  ");
                pen.bar(line.value, bar, line.role);
            }
            pen.end_line();
            if detail.is_none() && !line.detail.is_empty() {
                pen.hanging("    ", &line.detail);
            }
        }
    }
    pen.paragraphs(std::slice::from_ref(&card.footer));
}

fn draw_sum(card: &Card, pen: &mut Pen) {
    let Some(column) = card.sum.iter().map(|(amount, _)| amount.len()).max() else { return };
    pen.gap();
    for (index, (amount, words)) in card.sum.iter().enumerate() {
        if index > 0 && index + 1 == card.sum.len() {
            pen.hanging("  ", &"─".repeat(column));
        }
        pen.hanging(&format!("  {amount:>column$}  "), words);
    }
}
