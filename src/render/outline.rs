//! A report's structure: how deep its headings are, and the numbers of its tables and figures.

use crate::document::Block;
use crate::message::msg;

/// Where a writer has got to in a report.
#[derive(Default)]
pub struct Outline {
    is_paper: bool,
    prose_level: usize,
    tables: usize,
    figures: usize,
}

impl Outline {
    pub fn new(is_paper: bool) -> Self {
        Self {
            is_paper,
            ..Self::default()
        }
    }

    /// Passes a heading of the author's, and gives its level. Level 1 is the title's alone.
    pub fn prose_heading(&mut self, level: pulldown_cmark::HeadingLevel) -> usize {
        self.prose_level = (level as usize).max(2);
        self.prose_level
    }

    /// How deep a result's heading is: one under the author's last. A paper's sections are all the
    /// author's, so there it has no level and is only a line in bold.
    pub fn result_level(&self) -> Option<usize> {
        (!self.is_paper).then(|| (self.prose_level + 1).clamp(2, 4))
    }

    /// The label of the next table.
    pub fn next_table(&mut self) -> String {
        self.tables += 1;
        msg!(table_number, number = self.tables.to_string()).into()
    }

    /// The label of the next figure.
    pub fn next_figure(&mut self) -> String {
        self.figures += 1;
        msg!(figure_number, number = self.figures.to_string()).into()
    }
}

/// In a paper a table is named once, by its caption. A heading right above one goes, unless the
/// table has no caption but that.
pub fn fold_headings(blocks: &mut Vec<Block>) {
    blocks.dedup_by(|later, earlier| {
        let (Block::Heading(heading), Block::Grid(grid)) = (&*earlier, &mut *later) else {
            return false;
        };
        if grid.caption.is_empty() {
            grid.caption = heading.clone();
        }
        std::mem::swap(earlier, later);
        true
    });
}
