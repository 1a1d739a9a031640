//! The pages that list everything of one kind.

use crate::document::Grid;
use crate::expr::functions::FUNCTIONS;
use crate::message::{Key, Message, key, msg};
use crate::table::bundled::TABLES;
use crate::verbs::methods::METHODS;
use crate::verbs::plot::KINDS;
use crate::verbs::spec::Spec;
use crate::verbs::{self, CRITERIA};

/// A page that is one table.
pub struct List {
    pub name: &'static str,
    pub text: Key,
    pub grid: fn() -> Grid,
}

const fn list(name: &'static str, text: Key, grid: fn() -> Grid) -> List {
    List { name, text, grid }
}

pub static LISTS: [List; 6] = [
    list("verbs", key!(help_list_verbs), verbs),
    list("methods", key!(help_list_methods), methods),
    list("criteria", key!(help_list_criteria), criteria),
    list("plots", key!(help_list_plots), plots),
    list("functions", key!(help_list_functions), functions),
    list("tables", key!(help_list_tables), tables),
];

/// An empty grid, in whose cells backticks will mark code.
pub fn code_grid(header: impl IntoIterator<Item = Message>) -> Grid {
    Grid {
        has_code: true,
        ..Grid::new("", header)
    }
}

fn summaries<'a>(noun: Message, specs: impl IntoIterator<Item = &'a Spec>) -> Grid {
    let mut grid = code_grid([noun, msg!(help_header_summary)]);
    for spec in specs {
        grid.row([spec.name.into(), spec.text.message().into()]);
    }
    grid
}

fn verbs() -> Grid {
    summaries(msg!(help_header_verb), verbs::all().map(|verb| &verb.spec))
}

pub fn methods() -> Grid {
    summaries(msg!(help_header_method), METHODS)
}

pub fn criteria() -> Grid {
    summaries(msg!(help_header_criterion), CRITERIA)
}

pub fn plots() -> Grid {
    summaries(msg!(help_header_plot), KINDS)
}

pub fn functions() -> Grid {
    let mut grid = code_grid([msg!(help_header_function), msg!(help_header_result)]);
    for function in FUNCTIONS {
        grid.row([function.usage().into(), function.about.message().into()]);
    }
    grid
}

pub fn tables() -> Grid {
    let mut grid = code_grid([
        msg!(help_header_table),
        msg!(help_header_contents),
        msg!(help_header_source),
    ]);
    for table in &TABLES {
        grid.row([
            table.name.into(),
            table.about.message().into(),
            table.source.message().into(),
        ]);
    }
    grid
}
