//! Fits a table's columns to the screen, in several panels where one is too wide.

pub const GUTTER: usize = 2;

/// What a column needs.
#[derive(Clone, Copy)]
pub struct Need {
    /// The width below which its cells would be hard to read.
    pub least: usize,
    /// The width at which none of its cells wraps.
    pub most: usize,
    pub part: Part,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// Tells the rows apart, so it stands in every panel.
    Key,
    /// Inputs in words, which move to a panel of their own rather than crowd the answer.
    Situation,
    Summary,
    Bar,
    /// Stands beside the summary if it can, and else beside the situation.
    Note,
    /// Outcomes are read side by side, so they get a panel of their own rather than be split.
    Outcome,
}

/// Columns, each as its index and its width.
type Panel = Vec<(usize, usize)>;

pub fn panels(needs: &[Need], screen: usize) -> Vec<Panel> {
    let all: Vec<_> = (0..needs.len()).collect();
    let unwrapped = |need: &Need| if need.part == Part::Bar { need.least } else { need.most };
    if span(needs.iter().map(unwrapped)) <= screen {
        return vec![widen(&all, needs, screen)];
    }
    use Part::{Bar, Note, Outcome, Situation, Summary};
    let groupings: [&[&[Part]]; 4] = [
        &[&[Situation], &[Summary, Bar, Note], &[Outcome]],
        &[&[Situation, Note], &[Summary, Bar], &[Outcome]],
        &[&[Situation, Summary, Bar, Note], &[Outcome]],
        &[&[Situation, Note], &[Summary], &[Outcome]],
    ];
    let layouts = groupings
        .map(|groups| groups.iter().flat_map(|parts| pack(parts, needs, screen)).collect());
    // The answer in one piece matters most, then its bars, then few panels.
    let cost = |panels: &Vec<Panel>| {
        let with = |parts: &[Part]| {
            let is_of = |&(column, _): &(usize, usize)| parts.contains(&needs[column].part);
            panels.iter().filter(|panel| panel.iter().any(is_of)).count()
        };
        (with(&[Summary, Bar]), with(&[Bar]) == 0, panels.len())
    };
    layouts.into_iter().min_by_key(cost).unwrap_or_default()
}

/// The columns of some parts, in as few panels as hold them beside the keys.
fn pack(parts: &[Part], needs: &[Need], screen: usize) -> Vec<Panel> {
    let of = |parts| {
        (0..needs.len()).filter(move |&column| <[Part]>::contains(parts, &needs[column].part))
    };
    let keys: Vec<_> = of(&[Part::Key]).collect();
    let mut panels = Vec::new();
    let mut columns = of(parts).peekable();
    while let Some(first) = columns.next() {
        let mut panel = [&keys[..], &[first]].concat();
        let mut used = span(panel.iter().map(|&column| needs[column].least));
        while let Some(column) =
            columns.next_if(|&column| used + GUTTER + needs[column].least <= screen)
        {
            used += GUTTER + needs[column].least;
            panel.push(column);
        }
        panels.push(widen(&panel, needs, screen));
    }
    panels
}

pub fn span(widths: impl Iterator<Item = usize>) -> usize {
    widths.map(|width| width + GUTTER).sum::<usize>().saturating_sub(GUTTER)
}

/// Shares the spare room evenly among the columns that can use it, bars last.
fn widen(panel: &[usize], needs: &[Need], screen: usize) -> Panel {
    let mut widths: Vec<_> = panel.iter().map(|&column| (column, needs[column].least)).collect();
    for _ in span(widths.iter().map(|&(_, width)| width))..screen {
        let cramped = widths.iter_mut().filter(|(column, width)| *width < needs[*column].most);
        let Some((_, width)) =
            cramped.min_by_key(|(column, width)| (needs[*column].part == Part::Bar, *width))
        else {
            break;
        };
        *width += 1;
    }
    widths
}
