//! What statements read and change. Values never change, so a copy of this is cheap.

use std::path::Path;
use std::sync::Arc;

use rand::RngExt;

use crate::expr::{Names, Scope};
use crate::message::Language;
use crate::model::compare::Entry;
use crate::model::{Candidates, DEFAULT_LEVEL, GroupModels};
use crate::named::NamedList;
use crate::present::resampling::Bootstraps;
use crate::stats::random;
use crate::syntax::Expr;
use crate::table::Table;

/// What a verb takes when it has no `from`. Loops and report blocks leave it as they found it.
#[derive(Clone, Default)]
pub struct Current {
    pub table: Option<Arc<Table>>,
    pub candidates: Option<Arc<Candidates>>,
    /// The last fit, if it was by groups. There are then no `candidates`.
    pub groups: Option<Arc<GroupModels>>,
    pub model: Option<Entry>,
    pub bootstrap: Option<Arc<Bootstraps>>,
}

/// The names, what is current, and the settings.
#[derive(Clone)]
pub struct State {
    pub names: Names,
    /// The titles of the results that `as` has named.
    pub titles: NamedList<String>,
    pub current: Current,
    pub level: f64,
    pub digits: usize,
    pub language: Language,
    /// Whether a report is a log of the run, with its source and checksums, or else a paper.
    pub shows_source: bool,
    pub seed: u64,
    /// How many random draws there have been since the seed was set.
    pub draws: u64,
}

impl State {
    pub fn new(seed: u64) -> Self {
        Self {
            names: Names::default(),
            titles: NamedList::default(),
            current: Current::default(),
            level: DEFAULT_LEVEL,
            digits: 4,
            language: Language::current(),
            shows_source: true,
            seed,
            draws: 0,
        }
    }

    /// The title of the result that an expression names.
    pub fn title_of(&self, expr: &Expr) -> Option<String> {
        self.titles.get(expr.as_name()?).cloned()
    }

    /// What an expression sees, in a script in this folder.
    pub fn scope<'a>(&'a self, folder: &'a Path) -> Scope<'a> {
        Scope {
            names: &self.names,
            table: self.current.table.as_deref(),
            over_rows: false,
            folder,
            digits: self.digits,
        }
    }

    /// The seed of the next draw.
    pub fn next_seed(&mut self) -> u64 {
        self.draws += 1;
        random::stream(self.seed, self.draws).random()
    }
}
