//! Which columns an expression draws on, so that a step's history is known however it was written.

use super::{Scope, functions};
use crate::syntax::{Expr, ExprKind};
use crate::table::history::{Role, Use};
use crate::value::Value;

/// These tell the shape of their argument, and none of its values.
const OF_SHAPE: [&str; 2] = ["len", "names"];

impl Scope<'_> {
    /// The columns that go into an expression which isn't worked out row by row.
    pub fn uses(&self, expr: &Expr) -> Vec<Use> {
        self.uses_as(expr, Role::Summary)
    }

    fn uses_as(&self, expr: &Expr, role: Role) -> Vec<Use> {
        let used = |column: &str| Use {
            column: column.to_string(),
            role,
        };
        match &expr.kind {
            ExprKind::Name(name) if matches!(self.column(name), Ok(Some(_))) => vec![used(name)],
            ExprKind::Name(name) => {
                let carried = self
                    .names
                    .get(name)
                    .into_iter()
                    .flat_map(|binding| binding.uses.iter());
                carried
                    .map(|carried| {
                        if carried.role == Role::Summary {
                            used(&carried.column)
                        } else {
                            carried.clone()
                        }
                    })
                    .collect()
            }
            ExprKind::Call(name, _) if OF_SHAPE.contains(&name.text.as_str()) => Vec::new(),
            ExprKind::Call(name, arguments) if name.text == "column" => {
                let names = arguments
                    .iter()
                    .filter_map(|argument| self.evaluate(&argument.value).ok());
                names.filter_map(|name| name.as_text().map(used)).collect()
            }
            ExprKind::Call(name, arguments) if let Ok(function) = functions::find(&name.text) => {
                let role_of = |slot: usize| match role {
                    _ if function.is_key(slot) => Role::Key,
                    Role::Summary if function.name == "lag" => Role::Lag,
                    _ => role,
                };
                let slots = function
                    .arrange(arguments)
                    .unwrap_or_default()
                    .into_iter()
                    .enumerate();
                slots
                    .filter_map(|(slot, argument)| Some(self.uses_as(argument?, role_of(slot))))
                    .flatten()
                    .collect()
            }
            ExprKind::Field(target, field) => match self.outside_rows().eval(target) {
                // Fitted values and residuals carry their model's response.
                Ok(Value::Object(result)) => result
                    .rows_of(&field.text)
                    .into_iter()
                    .flat_map(|rows| rows.response)
                    .map(used)
                    .collect(),
                Ok(Value::Table(other))
                    if self
                        .table
                        .is_some_and(|table| table.provenance.is_same(&other.provenance)) =>
                {
                    Vec::from_iter(
                        other
                            .columns
                            .contains_key(&field.text)
                            .then(|| used(&field.text)),
                    )
                }
                _ => Vec::new(),
            },
            _ => expr
                .children()
                .into_iter()
                .flat_map(|child| self.uses_as(child, role))
                .collect(),
        }
    }
}
