//! Models beside each other: `compare`, `bias` and `deviation`.

use indexmap::IndexMap;

use super::excerpt;
use crate::diagnostic::Result;
use crate::document::{Cell, Document, Grid, Style};
use crate::formula::INTERCEPT;
use crate::message::{Noun, counted, msg};
use crate::model::Summary;
use crate::model::bias::Bias;
use crate::model::compare::Comparison;
use crate::stats::judge::deviation::Deviation;
use crate::value::{Field, Object, Value, fields, record};

impl Comparison {
    fn criterion(&self, at: usize, pick: fn(&Summary) -> f64) -> Option<f64> {
        self.models[at]
            .1
            .estimates
            .as_ref()
            .filter(|_| self.are_comparable)
            .map(|estimates| pick(&estimates.summary))
    }

    fn size(&self, at: usize) -> usize {
        self.models[at]
            .1
            .estimates
            .as_ref()
            .map_or(0, |estimates| estimates.line.columns.len())
    }
}

impl Object for Comparison {
    fn kind(&self) -> &'static str {
        "compare"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let row = |at: usize| {
            let (name, model) = &self.models[at];
            record! {
                "name" => name,
                "terms" => Value::list(model.formula.term_names(&model.terms)),
                "coef" => Value::record(model.coefficients().iter().map(|own| (own.name, own.estimate))),
                "n" => model.n,
                "size" => self.size(at),
                "centred" => model.formula.intercept,
                "r2" => self.criterion(at, Summary::r2),
                "adj_r2" => self.criterion(at, |summary| summary.adj_r2),
                "aic" => self.criterion(at, |summary| summary.aic),
                "bic" => self.criterion(at, |summary| summary.bic),
                "test_mse" => self.test_errors.as_ref().map(|errors| errors[at]),
            }
        };
        fields! { "models" => Value::list((0..self.models.len()).map(row)), "notes" => Value::list(self.notes.iter().chain(&self.left_out)) }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let (mut document, count) = (Document::default(), self.models.len());
        document.heading(format!("Comparison of {}", counted(count, Noun::Model)));
        let mut rows = IndexMap::<&str, Vec<Option<f64>>>::from([(INTERCEPT, vec![None; count])]);
        for (at, (_, model)) in self.models.iter().enumerate() {
            for name in &model.formula.columns {
                rows.entry(name).or_insert_with(|| vec![None; count]);
            }
            model
                .coefficients()
                .iter()
                .filter(|own| own.estimate != 0.0)
                .for_each(|own| rows[own.name][at] = Some(own.estimate));
        }
        rows.retain(|_, estimates| estimates.iter().any(Option::is_some));
        let shown = if rows.len() > style.rows {
            super::EXCERPT_ROWS
        } else {
            rows.len()
        };
        let all = rows.len();
        if shown < all {
            let mut strengths = IndexMap::from([(INTERCEPT, f64::INFINITY)]);
            for own in self
                .models
                .iter()
                .flat_map(|(_, model)| model.coefficients())
            {
                let strength = strengths.entry(own.name).or_default();
                *strength = strength.max(own.standardised.abs());
            }
            rows.sort_by(|a, _, b, _| strengths[b].total_cmp(&strengths[a]));
        }
        let header =
            std::iter::once("Term").chain(self.models.iter().map(|(name, _)| name.as_str()));
        let mut grid = Grid {
            footer_from: Some(shown),
            ..Grid::new("Coefficients; a blank is a term left out", header)
        };
        let mut add = |name: &str, cell: &dyn Fn(usize) -> Option<Cell>| {
            grid.row(
                std::iter::once(name.into())
                    .chain((0..count).map(|at| cell(at).unwrap_or_default())),
            )
        };
        rows.iter().take(shown).for_each(|(name, estimates)| {
            add(name, &|at| {
                estimates[at].map(|estimate| style.number(estimate))
            })
        });
        add("n", &|at| Some(Cell::count(self.models[at].1.n)));
        add("Size", &|at| Some(Cell::count(self.size(at))));
        // Without an intercept R² is measured from zero, not from the mean, so it has rows of its own.
        let shares = [
            ("R²", true, Summary::r2 as fn(&Summary) -> f64),
            ("adj. R²", true, |summary| summary.adj_r2),
            ("R² (uncentred)", false, Summary::r2),
            ("adj. R² (uncentred)", false, |summary| summary.adj_r2),
        ];
        for (name, is_centred, pick) in shares {
            let has_it = |at: usize| {
                self.are_comparable && self.models[at].1.formula.intercept == is_centred
            };
            if (0..count).any(has_it) {
                add(name, &|at| {
                    self.criterion(at, pick)
                        .filter(|_| has_it(at))
                        .map(|value| style.fixed(value))
                });
            }
        }
        let criteria = [
            ("AIC", (|summary| summary.aic) as fn(&Summary) -> f64),
            ("BIC", |summary| summary.bic),
        ];
        for (name, pick) in criteria.into_iter().filter(|_| self.are_comparable) {
            add(name, &|at| {
                self.criterion(at, pick).map(|value| style.fixed(value))
            });
        }
        if let Some(errors) = &self.test_errors {
            add("Test MSE", &|at| Some(style.number(errors[at])));
        }
        document.grid(grid);
        if shown < all {
            document.note(msg!(
                showing_strongest_json_them,
                shown,
                coefficients = counted(all, Noun::Coefficient)
            ));
        }
        document.notes(&self.notes);
        document.notes(&self.left_out);
        Ok(document)
    }
}

impl Object for Bias {
    fn kind(&self) -> &'static str {
        "bias"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let by_name = |values: &[f64]| Value::record(self.kept.iter().zip(values.iter().copied()));
        fields! {
            "bias" => by_name(&self.bias),
            "variance_ratio" => by_name(&self.variance_ratio),
            "b" => Value::record(self.omitted.iter().map(|(name, _, b)| (name, by_name(b)))),
        }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let (mut document, omitted) = (
            Document::default(),
            &self.omitted[..self.omitted.len().min(12)],
        );
        let names: Vec<&str> = self.omitted.iter().map(|own| own.0.as_str()).collect();
        document.heading(format!(
            "The price of leaving out {}",
            super::terms_text(&names)
        ));
        let header = ["Kept", "Bias", "Variance ratio"]
            .map(String::from)
            .into_iter()
            .chain(omitted.iter().map(|own| format!("B: {}", own.0)));
        let grid = Grid::new(
            "Bias and variance of the small model, and B, each omitted column on the kept ones",
            header,
        );
        excerpt(
            &mut document,
            style,
            grid,
            self.kept.len(),
            "--json has them all",
            |at| {
                let figures = [self.bias[at], self.variance_ratio[at]]
                    .into_iter()
                    .chain(omitted.iter().map(move |own| own.2[at]));
                std::iter::once((&self.kept[at]).into())
                    .chain(figures.map(|value| style.number(value)))
            },
        );
        document.paragraph(msg!(bias_b_times_omitted));
        Ok(document)
    }
}

pub struct Deviations(pub Vec<(String, usize, Deviation)>);

impl Object for Deviations {
    fn kind(&self) -> &'static str {
        "deviation"
    }

    fn fields(&self) -> Vec<Field<'_>> {
        let row = |(name, size, own): &(String, usize, Deviation)| {
            record! {
                "name" => name, "size" => *size, "vsd" => own.missed + own.surplus, "vsd_plus" => own.missed, "vsd_minus" => own.surplus,
                "f_measure" => own.f_measure, "g_measure" => own.g_measure,
            }
        };
        fields! { "models" => Value::list(self.0.iter().map(row)) }
    }

    fn document(&self, style: &Style) -> Result<Document> {
        let mut document = Document::default();
        document.heading("Variable selection deviation");
        let mut grid = Grid::new(
            "Distance from the plausible models",
            [
                "Model",
                "Size",
                "VSD",
                "VSD+",
                "VSD-",
                "F measure",
                "G measure",
            ],
        );
        for (name, size, own) in &self.0 {
            let figures = [
                own.missed + own.surplus,
                own.missed,
                own.surplus,
                own.f_measure,
                own.g_measure,
            ];
            grid.row(
                [name.into(), Cell::count(*size)]
                    .into_iter()
                    .chain(figures.map(|value| style.fixed(value))),
            );
        }
        document.grid(grid);
        document.paragraph(msg!(vsd_estimates_how_many));
        Ok(document)
    }
}
