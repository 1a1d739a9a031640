//! What `fit … by` shows: one table of every group's coefficients and fit.

use indexmap::IndexMap;

use super::{capitalised, column_label, excerpt};
use crate::diagnostic::{Diagnostic, Result};
use crate::document::{Cell, Document, Grid, Style};
use crate::message::{Argument, Message, Noun, counted, listed, listed_up_to, msg};
use crate::model::{Coefficient, GroupModels, Model};
use crate::stats::least_squares::covariance::Errors;
use crate::table::{Column, Table, Text};
use crate::value::{Field, Object, Value, fields};

/// The most notes of one kind that are shown.
const MOST_NOTES: usize = 12;
/// A model's fields that each group has, where its model does.
const OF_EACH: &[&str] = &[
    "n",
    "terms",
    "coef",
    "se",
    "t",
    "p",
    "conf_low",
    "conf_high",
    "r2",
    "adj_r2",
    "explained",
    "aic",
    "bic",
    "lambda",
    "rho",
    "within_r2",
];

/// A coefficient of one group.
struct Line<'a> {
    group: usize,
    model: &'a Model,
    coefficient: Coefficient<'a>,
    is_first: bool,
}

fn r2(model: &Model) -> f64 {
    model
        .estimates
        .as_ref()
        .map_or(f64::NAN, |estimates| estimates.summary.r2())
}

impl GroupModels {
    fn lines(&self) -> Vec<Line<'_>> {
        let lines = self.fitted().flat_map(|(group, model)| {
            let coefficients = model.coefficients_in_use().into_iter().enumerate();
            coefficients.map(move |(at, coefficient)| Line {
                group,
                model,
                coefficient,
                is_first: at == 0,
            })
        });
        lines.collect()
    }

    /// The key's value, or the values of several as one text.
    fn label(&self, group: usize) -> Value {
        let keys = Vec::from_iter(self.keys.columns.values());
        match keys[..] {
            [Column::Numbers(values)] => values[group].into(),
            _ => Vec::from_iter(keys.iter().filter_map(|key| key.text_at(group)))
                .join(", ")
                .into(),
        }
    }

    /// The rows, columns and groups that it does without. A note that several groups have is said
    /// once.
    pub fn left_out(&self) -> Vec<Message> {
        let failures = self
            .failed()
            .map(|(group, error)| (group, msg!(group_has_no_fit, cause = error.message)));
        let of_models = self
            .fitted()
            .flat_map(|(group, model)| model.left_out().into_iter().map(move |note| (group, note)));
        [
            self.notes.clone(),
            self.gathered(failures),
            self.gathered(of_models),
        ]
        .concat()
    }

    fn gathered(&self, notes: impl Iterator<Item = (usize, Message)>) -> Vec<Message> {
        let mut alike = IndexMap::<String, (Message, Vec<String>)>::new();
        for (group, note) in notes {
            let (_, groups) = alike.entry(note.to_string()).or_insert((note, Vec::new()));
            groups.push(self.name(group));
        }
        let more = alike.len().saturating_sub(MOST_NOTES);
        let said = alike.into_values().take(MOST_NOTES).map(|(note, groups)| {
            match groups.len() == self.models.len() {
                true => note,
                false => msg!(said_of, name = listed_up_to(&groups, 8), note),
            }
        });
        said.chain((more > 0).then(|| msg!(more_notes_of_groups, more)))
            .collect()
    }

    /// A group that lacks the usual reference level measures its levels from another.
    fn other_references(&self) -> Vec<Message> {
        let mut usual = IndexMap::<&str, IndexMap<&str, usize>>::new();
        for (name, level) in self.fitted().flat_map(|(_, model)| model.references()) {
            *usual.entry(name).or_default().entry(level).or_default() += 1;
        }
        let notes = self.fitted().flat_map(|(group, model)| {
            let varying = model.references().filter(|(name, _)| usual[name].len() > 1);
            varying.map(move |(name, level)| (group, msg!(reference_of_group, name, level)))
        });
        self.gathered(notes)
    }

    fn add_table(&self, document: &mut Document, style: &Style) {
        let first = self.first();
        let has_errors = self.fitted().any(|(_, model)| model.is_unpenalised());
        let mut header = Vec::from_iter(self.keys.columns.keys().map(Message::plain));
        header.push(msg!(label_rows_used));
        header.push(match first.family().is_gaussian() {
            true if first.formula.intercept => Message::plain("R²"),
            true => msg!(label_uncentred_r2),
            false => msg!(label_deviance_explained),
        });
        let of_group = header.len();
        header.extend([msg!(label_variable), msg!(label_coefficient)]);
        if has_errors {
            header.extend([msg!(label_standard_error), msg!(test_column_p)]);
        }
        let Some(caption) = self
            .fitted()
            .find_map(|(_, model)| Some(model.estimates.as_ref()?.caption(&model.formula)))
        else {
            return;
        };
        let caption = match first.estimates.as_ref().map(|estimates| estimates.errors) {
            // The lags and the number of clusters are each group's own.
            Some(Errors::Hac { .. }) if has_errors => msg!(caption_groups_newey_west),
            Some(Errors::Clustered(_)) if has_errors => msg!(caption_groups_clustered),
            _ => caption,
        };
        let grid = Grid {
            is_caption_needed: first.is_robust(),
            ..Grid::new(caption, header)
        };
        let lines = self.lines();
        let row = |at: usize| {
            let Line {
                group,
                model,
                coefficient,
                is_first,
            } = &lines[at];
            let mut cells = Vec::new();
            if *is_first {
                let keys = self
                    .keys
                    .columns
                    .values()
                    .filter_map(|key| key.text_at(*group));
                cells.extend(keys.map(|key| Cell::from(&*key)));
                cells.extend([Cell::count(model.n), style.fixed(r2(model))]);
            }
            cells.resize(of_group, Cell::default());
            cells.extend([
                column_label(coefficient.name),
                style.number(coefficient.estimate),
            ]);
            if has_errors {
                cells.extend([
                    style.number(coefficient.se),
                    style.p(model.p_value(coefficient)),
                ]);
            }
            cells
        };
        excerpt(
            document,
            style,
            grid,
            lines.len(),
            msg!(rest_of_groups),
            row,
        );
    }
}

impl Object for GroupModels {
    fn kind(&self) -> &'static str {
        "groups"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let of_group = move |(group, model): (usize, &Model)| -> Result<Value> {
            let mut entries = vec![("group", self.label(group))];
            for field in model
                .fields()
                .iter()
                .filter(|field| OF_EACH.contains(&field.name))
            {
                entries.push((field.name, (field.get)()?));
            }
            Ok(Value::record(entries))
        };
        let failure = move |(group, error): (usize, Diagnostic)| {
            Value::record([
                ("group", self.label(group)),
                ("error", error.message.into()),
            ])
        };
        fields! {
            "method" => self.first().method.to_string(),
            "by" => Value::list(self.keys.columns.keys()),
            "groups" => Value::list(self.fitted().map(of_group).collect::<Result<Vec<_>>>()?),
            "failed" => Value::list(self.failed().map(failure)),
            "notes" => Value::list(self.left_out()),
        }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let first = self.first();
        let mut document = Document::default();
        let heading = msg!(
            heading_by_groups,
            method = first.method.to_message(),
            by = listed(&Vec::from_iter(self.keys.columns.keys())),
            groups = counted(self.models.len(), Noun::Group)
        );
        document.heading(capitalised(&heading.to_string()));
        document.paragraph(first.formula.text(&first.formula.all_terms()));
        super::model::family::add_statement(&mut document, first);
        self.add_table(&mut document, style);
        document.notes(&self.left_out());
        document.notes(&self.other_references());
        if let Some(weights) = &first.formula.weights {
            document.note(msg!(weighted, name = weights.name));
        }
        if first.method.is_selection() && first.is_unpenalised() {
            document.note(msg!(p_values_of_groups_optimistic));
        }
        Ok(document)
    }

    fn table(&self) -> Option<Table> {
        let lines = self.lines();
        let groups = Vec::from_iter(lines.iter().map(|line| line.group as u32));
        let numbers = |of: fn(&Line) -> f64| lines.iter().map(of).collect::<Column>();
        let terms = Text::new(lines.iter().map(|line| Some(line.coefficient.name)));
        let share = if self.first().family().is_gaussian() {
            "r2"
        } else {
            "explained"
        };
        let figures = [
            ("n", numbers(|line| line.model.n as f64)),
            (share, numbers(|line| r2(line.model))),
            ("term", Column::Text(terms)),
            ("coef", numbers(|line| line.coefficient.estimate)),
            ("se", numbers(|line| line.coefficient.se)),
            ("p", numbers(|line| line.model.p_value(&line.coefficient))),
        ];
        let mut table = self.keys.take(&groups);
        for (name, column) in figures {
            let mut name = name.to_string();
            while table.columns.contains_key(&name) {
                name.push('_');
            }
            table.columns.insert(name, column);
        }
        Some(table)
    }
}
