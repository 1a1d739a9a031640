//! What `describe` shows: each column's figures or levels, in each group.

use super::excerpt;
use crate::diagnostic::{Result, bail};
use crate::document::{Block, Cell, Document, Grid, Style};
use crate::expr::grouped::Grouping;
use crate::linalg::parallel;
use crate::message::{Message, Noun, counted, grouped, listed_up_to, msg};
use crate::stats::summary::{mean, quantile, sd};
use crate::table::{Column, Table};
use crate::value::{Field, Object, Value, fields, record};

/// Columns times groups.
const MOST_DESCRIBED: usize = 1_000_000;

pub struct Description {
    rows: usize,
    column_count: usize,
    /// The names of the grouping columns, if there are any.
    keys: Option<String>,
    described: Vec<Described>,
}

struct Described {
    name: String,
    label: Option<String>,
    group: Option<String>,
    column: Column,
    missing: usize,
    /// Mean, sd, minimum, quartiles and maximum.
    figures: Option<[f64; 7]>,
    /// The commonest first.
    levels: Vec<(String, usize)>,
}

impl Description {
    pub fn of(table: &Table, names: &[String], grouping: &Grouping) -> Result<Self> {
        let groups = grouping.groups.count;
        if groups > 1 && groups * names.len() > MOST_DESCRIBED {
            bail!(groups_too_many_describe, groups = grouped(groups));
        }
        let members = grouping.has_keys().then(|| grouping.members());
        let describe = |at: usize| {
            crate::watch::check()?;
            let name = &names[at / groups];
            let whole = &table.columns[name.as_str()];
            let column = members.map_or_else(
                || whole.clone(),
                |members| whole.take(members.of(at % groups)),
            );
            let keys = grouping
                .keys
                .columns
                .values()
                .map(|key| key.text_at(at % groups).unwrap_or("NA".into()));
            let group = members.map(|_| keys.collect::<Vec<_>>().join(", "));
            Ok(Described {
                label: table.labels.get(name).cloned(),
                group,
                ..Described::new(name, column)
            })
        };
        Ok(Self {
            rows: table.rows,
            column_count: names.len(),
            keys: members.map(|_| {
                grouping
                    .keys
                    .columns
                    .keys()
                    .cloned()
                    .collect::<Vec<_>>()
                    .join(", ")
            }),
            described: parallel::try_map(
                names.len() * groups,
                20 * table.rows / groups.max(1),
                describe,
            )?,
        })
    }

    /// Adds a table of some columns. `cells` gives what stands between a column's name and its
    /// label.
    fn add(
        &self,
        document: &mut Document,
        style: &Style,
        caption: Message,
        header: &[Message],
        described: &[&Described],
        cells: impl Fn(&Described) -> Vec<Cell>,
    ) {
        if described.is_empty() {
            return;
        }
        let has_labels = described.iter().any(|entry| entry.label.is_some());
        let group_header = self
            .keys
            .iter()
            .flat_map(|keys| [Message::plain(keys), msg!(label_rows_used)]);
        let header = std::iter::once(msg!(label_described))
            .chain(group_header)
            .chain(header.iter().cloned())
            .chain(has_labels.then(|| msg!(label_of_column)));
        let row = |at: usize| {
            let entry = described[at];
            let mut row = vec![Cell::from(&entry.name)];
            if let Some(group) = &entry.group {
                row.extend([group.into(), Cell::count(entry.column.len())]);
            }
            row.extend(cells(entry));
            row.extend(entry.label.iter().map(Cell::from));
            row
        };
        let grid = Grid::new(caption, header);
        let where_else = msg!(rest_by_describe);
        excerpt(document, style, grid, described.len(), where_else, row);
    }
}

impl Described {
    fn new(name: &str, column: Column) -> Described {
        let mut figures = None;
        let mut levels = Vec::new();
        if let Column::Numbers(values) | Column::Flawed(values, _) = &column {
            let mut present: Vec<f64> = values
                .iter()
                .copied()
                .filter(|value| !value.is_nan())
                .collect();
            let mean = mean(&present);
            let sd = sd(&present);
            let [least, lower, median, upper, most] =
                [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| quantile(&mut present, share));
            figures = Some([mean, sd, least, lower, median, upper, most]);
        } else {
            levels = column
                .as_factor()
                .tally()
                .into_iter()
                .map(|(level, count)| (level.to_string(), count))
                .collect();
            levels.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        }
        Described {
            name: name.to_string(),
            label: None,
            group: None,
            missing: column.missing_count(),
            column,
            figures,
            levels,
        }
    }

    fn commonest_or_range(&self) -> Message {
        let names = || self.levels.iter().map(|(level, _)| level);
        match (&self.column, names().min().zip(names().max())) {
            (Column::Dates(_), Some((first, last))) => msg!(range_from_to, first, last),
            _ => listed_up_to(
                &Vec::from_iter(
                    self.levels
                        .iter()
                        .take(4)
                        .map(|(level, count)| format!("{level} ({count})")),
                ),
                4,
            ),
        }
    }
}

impl Object for Description {
    fn kind(&self) -> &'static str {
        "describe"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let row = |entry: &Described| {
            let figure = |at: usize| entry.figures.map(|figures| figures[at]);
            let commonest = entry.levels.iter().take(100);
            record! {
                "name" => &entry.name,
                "label" => entry.label.as_ref(),
                "group" => entry.group.as_ref(),
                "type" => entry.column.type_name(),
                "n" => entry.column.len(),
                "missing" => entry.missing,
                "mean" => figure(0),
                "sd" => figure(1),
                "min" => figure(2),
                "q1" => figure(3),
                "median" => figure(4),
                "q3" => figure(5),
                "max" => figure(6),
                "distinct" => entry.figures.is_none().then_some(entry.levels.len()),
                "levels" => Value::record(commonest.map(|(level, count)| (level, *count))),
            }
        };
        fields! { "n" => self.rows, "columns" => Value::list(self.described.iter().map(row)) }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let mut document = Document::default();
        let style = &Style {
            rows: style.rows.max(200),
            ..*style
        };
        document.heading(msg!(description_heading));
        let (numbers, others): (Vec<&Described>, Vec<&Described>) = self
            .described
            .iter()
            .partition(|entry| entry.figures.is_some());
        let header = [
            msg!(label_missing_count),
            msg!(label_column_mean),
            msg!(label_column_sd),
            msg!(label_minimum),
            msg!(label_lower_quartile),
            msg!(label_median),
            msg!(label_upper_quartile),
            msg!(label_maximum),
        ];
        self.add(
            &mut document,
            style,
            msg!(caption_numbers),
            &header,
            &numbers,
            |entry| {
                let figures = entry.figures.into_iter().flatten().enumerate();
                let figures = figures.map(|(at, value)| {
                    // A value of the data needs no zeros after it.
                    if at >= 2 && style.short(value).parse() == Ok(value) {
                        style.datum(value)
                    } else {
                        style.number(value)
                    }
                });
                std::iter::once(Cell::count(entry.missing))
                    .chain(figures)
                    .collect()
            },
        );
        let header = [
            msg!(label_column_type),
            msg!(label_missing_count),
            msg!(label_level_count),
            msg!(label_commonest),
        ];
        self.add(
            &mut document,
            style,
            msg!(caption_categories),
            &header,
            &others,
            |entry| {
                vec![
                    entry.column.type_in_words().into(),
                    Cell::count(entry.missing),
                    Cell::count(entry.levels.len()),
                    entry.commonest_or_range().into(),
                ]
            },
        );
        let rows = counted(self.rows, Noun::Row);
        let columns = counted(self.column_count, Noun::Column);
        let size = msg!(description_size, rows, columns);
        match document
            .blocks
            .iter_mut()
            .rfind(|block| matches!(block, Block::Grid(_)))
        {
            Some(Block::Grid(grid)) => grid.footnote = size.into(),
            _ => document.paragraph(size),
        }
        for entry in numbers.chunk_by(|a, b| a.name == b.name).take(style.rows) {
            if let Column::Flawed(_, flaw) = &entry[0].column {
                let flaw = super::capitalised(&flaw.to_string());
                document.note(msg!(flaw_as_sentence, flaw));
            }
        }
        Ok(document)
    }
}
