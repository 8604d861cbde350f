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
    Summary,
    /// Outcomes are read side by side, so they get a panel of their own rather than be split.
    Outcome,
}

/// Panels of columns, each as its index and its width.
pub fn panels(needs: &[Need], screen: usize) -> Vec<Vec<(usize, usize)>> {
    let all: Vec<_> = (0..needs.len()).collect();
    if span(all.iter().map(|&column| needs[column].most)) <= screen {
        return vec![widen(&all, needs, screen)];
    }
    let of = |part| all.iter().copied().filter(move |&column| needs[column].part == part);
    let mut panels = Vec::new();
    for part in [Part::Summary, Part::Outcome] {
        let mut columns = of(part).peekable();
        while let Some(first) = columns.next() {
            let mut panel: Vec<_> = of(Part::Key).chain([first]).collect();
            let mut used = span(panel.iter().map(|&column| needs[column].least));
            while let Some(column) =
                columns.next_if(|&column| used + GUTTER + needs[column].least <= screen)
            {
                used += GUTTER + needs[column].least;
                panel.push(column);
            }
            panels.push(widen(&panel, needs, screen));
        }
    }
    panels
}

pub fn span(widths: impl Iterator<Item = usize>) -> usize {
    widths.map(|width| width + GUTTER).sum::<usize>().saturating_sub(GUTTER)
}

/// Shares the spare room evenly among the columns that can use it.
fn widen(panel: &[usize], needs: &[Need], screen: usize) -> Vec<(usize, usize)> {
    let mut widths: Vec<_> = panel.iter().map(|&column| (column, needs[column].least)).collect();
    for _ in span(widths.iter().map(|&(_, width)| width))..screen {
        let cramped = widths.iter_mut().filter(|(column, width)| *width < needs[*column].most);
        let Some((_, width)) = cramped.min_by_key(|(_, width)| *width) else { break };
        *width += 1;
    }
    widths
}
