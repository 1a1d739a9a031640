//! Results that are only values, or only a document.

use super::{excerpt, table};
use crate::diagnostic::Result;
use crate::document::{Block, Cell, Document, Grid, Style};
use crate::message::msg;
use crate::value::{Field, Object, Value, fields};

/// What `print` and a bare expression show.
pub struct Printed(pub Vec<Value>);

impl Object for Printed {
    fn kind(&self) -> &'static str {
        "print"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let mut all = fields! { "values" => Value::List(self.0.clone().into()) };
        if let [table @ Value::Table(_)] = self.0.as_slice() {
            all.extend(fields! { "rows" => table.clone() });
        }
        all
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let mut document = Document::default();
        let cell = |value: &Value| {
            if let Value::Number(number) = value {
                style.datum(*number)
            } else {
                Cell::from(value.inline(style))
            }
        };
        let is_inline = |value: &Value| match value {
            Value::List(items) => !matches!(items.first(), Some(Value::Record(_))),
            _ => value.is_single() || matches!(value, Value::Column(_)),
        };
        for run in self.0.chunk_by(|a, b| is_inline(a) && is_inline(b)) {
            match &run[0] {
                first if is_inline(first) => {
                    let line = run
                        .iter()
                        .map(|value| value.inline(style))
                        .collect::<Vec<_>>()
                        .join(" ");
                    document.blocks.push(if line.contains(['\n', '`']) {
                        Block::Verbatim(line)
                    } else {
                        Block::Paragraph(line)
                    });
                }
                Value::Table(rows) => table::add_rows(
                    &mut document,
                    rows,
                    "",
                    &Vec::from_iter(0..rows.columns.len()),
                    style,
                ),
                Value::Object(object) => document.blocks.extend(object.document(style)?.blocks),
                Value::Record(record) => {
                    let row = |at: usize| [(&record.keys()[at]).into(), cell(&record[at])];
                    excerpt(
                        &mut document,
                        style,
                        Grid::new("", [msg!(label_field_name), msg!(label_field_value)]),
                        record.len(),
                        msg!(rest_in_json),
                        row,
                    );
                }
                list => {
                    let items = list.items();
                    let grid = Grid::new("", list.field_names());
                    excerpt(
                        &mut document,
                        style,
                        grid,
                        items.len(),
                        msg!(rest_in_json),
                        |at| items[at].items().iter().map(cell).collect::<Vec<_>>(),
                    );
                }
            }
        }
        Ok(document)
    }
}

/// Help, a plot, or word that a file was written.
pub struct Shown {
    pub kind: &'static str,
    pub document: Document,
    pub fields: Vec<(&'static str, Value)>,
}

impl Object for Shown {
    fn kind(&self) -> &'static str {
        self.kind
    }

    fn fields(&self) -> Vec<Field<'_>> {
        self.fields
            .iter()
            .map(|(name, value)| Field {
                name,
                get: Box::new(|| Ok(value.clone())),
            })
            .collect()
    }

    fn document(&self, _: &Style) -> Result<Document> {
        Ok(self.document.clone())
    }
}
