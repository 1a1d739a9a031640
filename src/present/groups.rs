//! What `fit … by` shows: one table of every group's coefficients and fit.

use indexmap::IndexMap;

use super::errors::ENOUGH_CLUSTERS;
use super::{capitalised, column_label, excerpt};
use crate::diagnostic::{Diagnostic, Result};
use crate::document::{Cell, Document, Grid, Style};
use crate::message::{Message, Noun, counted, listed, listed_up_to, msg};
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
    "alpha",
    "components",
    "rho",
    "within_r2",
];

/// A coefficient of one group.
struct Line<'a> {
    group: usize,
    model: &'a Model,
    coefficient: Coefficient<'a>,
    interval: [f64; 2],
    is_first: bool,
}

fn r2(model: &Model) -> Option<f64> {
    Some(model.estimates.as_ref()?.summary.r2())
}

/// A figure that each group's model has or lacks: its name in a file, its heading, and its value.
struct Figure {
    name: &'static str,
    heading: Message,
    of: fn(&Model) -> Option<f64>,
    is_count: bool,
}

fn errors(model: &Model) -> Option<Errors> {
    let estimates = model
        .estimates
        .as_ref()
        .filter(|_| model.is_unpenalised())?;
    Some(estimates.errors)
}

fn clusters(model: &Model) -> Option<f64> {
    match errors(model)? {
        Errors::Clustered(counts) => Some(counts.fewest() as f64),
        _ => None,
    }
}

fn lags(model: &Model) -> Option<f64> {
    match errors(model)? {
        Errors::Hac { lags } => Some(lags as f64),
        _ => None,
    }
}

impl GroupModels {
    /// Those that some group has.
    fn figures(&self) -> Vec<Figure> {
        let count = |name, heading, of| Figure {
            name,
            heading,
            of,
            is_count: true,
        };
        let share = |name, heading, of| Figure {
            name,
            heading,
            of,
            is_count: false,
        };
        let first = self.first();
        let all = [
            count("n", msg!(label_rows_used), |model| Some(model.n as f64)),
            count("clusters", msg!(label_group_clusters), clusters),
            count("lags", msg!(label_group_lags), lags),
            match first.family().is_gaussian() {
                true if first.formula.intercept => share("r2", Message::plain("R²"), r2),
                true => share("r2", msg!(label_uncentred_r2), r2),
                false => share("explained", msg!(label_deviance_explained), r2),
            },
            share("rho", Message::plain("ρ"), |model| {
                Some(model.autoregression()?.rho)
            }),
        ];
        let is_had = |figure: &Figure| self.fitted().any(|(_, model)| (figure.of)(model).is_some());
        all.into_iter().filter(is_had).collect()
    }

    fn lines(&self) -> Vec<Line<'_>> {
        let lines = self.fitted().flat_map(|(group, model)| {
            let interval = model.intervals(model.level).ok();
            let coefficients = model.coefficients_in_use().into_iter().enumerate();
            coefficients.map(move |(at, coefficient)| Line {
                group,
                model,
                coefficient,
                interval: interval
                    .as_ref()
                    .map_or([f64::NAN; 2], |of| of(&coefficient)),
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
            let name = self.name(group);
            groups.push(if self.keys.columns.len() > 1 {
                format!("({name})")
            } else {
                name
            });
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
        let figures = self.figures();
        header.extend(figures.iter().map(|figure| figure.heading.clone()));
        let of_group = header.len();
        header.extend([msg!(label_variable), msg!(label_coefficient)]);
        if has_errors {
            header.extend([msg!(label_standard_error), msg!(test_column_p)]);
            let level = style.percent(first.level);
            header.extend([
                msg!(label_interval_low, level),
                msg!(label_interval_high, level),
            ]);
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
                interval,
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
                cells.extend(figures.iter().map(|figure| match (figure.of)(model) {
                    Some(count) if figure.is_count => Cell::count(count as usize),
                    value => value.map(|value| style.fixed(value)).unwrap_or_default(),
                }));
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
                cells.extend(interval.map(|end| style.number(end)));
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
            method = super::model::serial::title(first),
            by = listed(&Vec::from_iter(self.keys.columns.keys())),
            groups = counted(self.fitted().count(), Noun::Group)
        );
        document.heading(capitalised(&heading.to_string()));
        document.paragraph(first.formula.text(&first.formula.all_terms()));
        super::model::family::add_statement(&mut document, first);
        self.add_table(&mut document, style);
        document.notes(&self.left_out());
        document.notes(&self.other_references());
        let is_few = |(_, model): (usize, &Model)| {
            clusters(model).is_some_and(|count| count < ENOUGH_CLUSTERS as f64)
        };
        if self.fitted().any(is_few) {
            document.note(msg!(few_clusters_in_groups, enough = ENOUGH_CLUSTERS));
        }
        if first.autoregression().is_some() {
            document.note(msg!(ar_figures_are_transformed));
        }
        if first.method.name == "knockoff" {
            document.note(msg!(knockoffs_in_groups));
        }
        if first.absorbs() {
            let effects = Vec::from_iter(first.formula.keys.effects.iter().map(|by| &by.name));
            document.note(msg!(each_group_absorbs, effects = listed(&effects)));
        }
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
        let of_models = self.figures().into_iter().map(|figure| {
            let values = lines
                .iter()
                .map(|line| (figure.of)(line.model).unwrap_or(f64::NAN));
            (figure.name, values.collect())
        });
        let of_coefficients = [
            ("term", Column::Text(terms)),
            ("coef", numbers(|line| line.coefficient.estimate)),
            ("se", numbers(|line| line.coefficient.se)),
            ("p", numbers(|line| line.model.p_value(&line.coefficient))),
            ("conf_low", numbers(|line| line.interval[0])),
            ("conf_high", numbers(|line| line.interval[1])),
        ];
        let mut table = self.keys.take(&groups);
        for (name, column) in of_models.chain(of_coefficients) {
            let mut name = name.to_string();
            while table.columns.contains_key(&name) {
                name.push('_');
            }
            table.columns.insert(name, column);
        }
        Some(table)
    }
}
