//! `plot`.

use super::spec::{Clause, LEVEL, Spec, Subject, Verb, option};
use super::{Call, Claimant, Contents, Files, Outcome, options};
use crate::diagnostic::{At, Result, error};
use crate::document::{Chart, Document, Style};
use crate::formula::resolve_holes;
use crate::message::{Message, Noun, counted, key, msg};
use crate::present::charts::teaching::Parameters;
use crate::present::charts::{fit, selection};
use crate::present::diagnosis::Power;
use crate::present::plain::Shown;
use crate::present::resampling::Bootstraps;
use crate::syntax::{Expr, Op};

macro_rules! kinds {
    ($($name:literal, $text:expr, $before:expr;)*) => {
        &[$(Spec { name: $name, usage: concat!("plot ", $name), text: $text, options: &[], example: concat!($before, "plot ", $name) }),*]
    };
}

pub static KINDS: &[Spec] = kinds! {
    "fit", key!(help_plot_fit), "load sales\nfit y ~ x1\n";
    "residuals", key!(help_plot_residuals), "load mtcars\nfit mpg ~ hp\n";
    "qq", key!(help_plot_qq), "load mtcars\nfit mpg ~ hp\n";
    "influence", key!(help_plot_influence), "load mtcars\nfit mpg ~ hp\n";
    "criteria", key!(help_plot_criteria), "load swiss\nfit Fertility ~ .\nselect subsets\n";
    "path", key!(help_plot_path), "load cement\nfit y ~ .\nselect ridge by GCV\n";
    "cv", key!(help_plot_cv), "load swiss\nfit Fertility ~ .\nselect lasso\n";
    "boxcox", key!(help_plot_boxcox), "load mtcars\nfit mpg ~ wt\n";
    "stability", key!(help_plot_stability), "load cement\nfit y ~ .\nselect forward\nbootstrap with reps=100\n";
    "uncertainty", key!(help_plot_uncertainty), "load cement\nfit y ~ .\nselect forward\nbootstrap with reps=100\n";
    "penalties", key!(help_plot_penalties), "";
    "thresholds", key!(help_plot_thresholds), "";
    "geometry", key!(help_plot_geometry), "";
};

pub static PLOT: Verb = Verb {
    spec: Spec {
        name: "plot",
        usage: "plot KIND | Y ~ X [from NAME] [with file=\"f.svg\"]",
        text: key!(help_plot),
        options: &[
            option("file", key!(option_file)),
            option("title", key!(option_title)),
            LEVEL,
            option("lambda", key!(option_lambda_plot)),
            option("a", key!(option_a_plot)),
            option("gamma", key!(option_gamma_plot)),
            option("l1", key!(option_l1_plot)),
            option("l2", key!(option_l2_plot)),
        ],
        example: "load mtcars\nplot mpg ~ wt\nfit mpg ~ wt\nplot fit with file=\"out/fit.svg\"",
    },
    subject: Subject::Form {
        of: KINDS,
        noun: key!(noun_plot),
        or_formula: true,
    },
    clauses: &[Clause::From, Clause::As],
    run: plot,
};

fn scatter(call: &Call, y: &Expr, x: &Expr, notes: &mut Vec<Message>) -> Result<Chart> {
    let table = call.table()?;
    let side = |expr: &Expr| {
        let (scope, expr) = (
            call.scope().over(&table),
            resolve_holes(expr, &call.scope(), &table, true)?,
        );
        scope
            .evaluate_column(&expr)
            .map(|column| (expr.to_string(), column))
    };
    let ((x_name, x), (y_name, y)) = (side(x)?, side(y)?);
    let is_lost = |column: &crate::table::Column, row| {
        column.is_missing(row)
            || matches!(column, crate::table::Column::Numbers(values) if values[row].is_infinite())
    };
    match (0..table.rows)
        .filter(|&row| is_lost(&x, row) || is_lost(&y, row))
        .count()
    {
        lost if lost == table.rows => return Err(error!(no_row_both_values)),
        0 => {}
        lost => notes.push(msg!(
            left_out_missing_infinite,
            rows = counted(lost, Noun::Row)
        )),
    }
    fit::scatter((&x_name, &x), (&y_name, &y))
}

fn of_kind(call: &Call, kind: &str) -> Result<Chart> {
    let (options, style, source) = (
        call.options()?,
        Style::terminal(call.state.digits),
        call.source()?,
    );
    let above = |name: &str, least: f64, default: f64| {
        options
            .number(name, msg!(greater_most_million, least), |value| {
                value > least && value <= 1e6
            })
            .map(|value| value.unwrap_or(default))
    };
    let parameters = || -> Result<Parameters> {
        let (l1, l2) = (
            options.size("l1")?.unwrap_or(0.5),
            options.size("l2")?.unwrap_or(0.5),
        );
        Ok(Parameters {
            lambda: above("lambda", 0.0, 1.0)?,
            a: above("a", 2.0, 3.7)?,
            gamma: above("gamma", 1.0, 3.0)?,
            l1,
            l2,
        })
    };
    let bootstrap = || {
        let found = source
            .as_ref()
            .map_or(call.state.current.bootstrap.clone(), |value| {
                value.downcast::<Bootstraps>()
            });
        found.ok_or_else(|| error!(plot_needs_result_bootstrap))
    };
    let model = || call.model().map(|(_, model)| model);
    Ok(match kind {
        "fit" => model().and_then(|model| fit::fit(&model, call.level(&model)?, &style))?,
        "residuals" => fit::residuals(&*model()?)?,
        "qq" => fit::qq(&*model()?)?,
        "influence" => fit::influence(&*model()?)?,
        "criteria" => selection::criteria(&*model()?, &style)?,
        "path" => selection::path(&*model()?, &style)?,
        "cv" => selection::cv(&*model()?, &style)?,
        "boxcox"
            if let Some(power) = source.as_ref().and_then(|value| value.downcast::<Power>()) =>
        {
            fit::boxcox(&power, &style)
        }
        "boxcox" => fit::boxcox(&super::inspect::power(call, &*model()?)?, &style),
        "stability" => selection::stability(&*bootstrap()?),
        "uncertainty" => selection::uncertainty(&*bootstrap()?),
        "penalties" => parameters()?.penalties(),
        "thresholds" => parameters()?.thresholds(),
        _ => parameters()?.geometry(),
    })
}

fn plot(call: &mut Call) -> Result<Outcome> {
    let (subject, mut notes) = (call.required_subject()?, Vec::new());
    let mut chart = match subject.as_binary(Op::Tilde) {
        Some((y, x)) => scatter(call, y, x, &mut notes)?,
        None => of_kind(
            call,
            options::form(subject, KINDS, key!(noun_plot), call.scope())?.0,
        )?,
    };
    chart.title = call.options()?.text("title")?.unwrap_or(chart.title);
    let claim = |file: &Expr| {
        let path = call
            .files
            .output(file, &call.state.scope(call.folder), &["svg", "png"])?;
        call.files
            .claims
            .take(&path, Claimant::Plot)
            .at(file.span)
            .map(|()| path)
    };
    let path = Files::destination(call.command).map(claim).transpose()?;
    let mut document = Document::default();
    match &path {
        Some(path) => document.paragraph(msg!(saved_plot, path = path.display())),
        None => document.chart(chart.clone()),
    }
    document.notes(&notes);
    let fields = vec![
        ("title", (&chart.title).into()),
        (
            "file",
            path.as_ref().map(|path| path.display().to_string()).into(),
        ),
    ];
    Ok(Outcome {
        file: path.map(|path| (path, Contents::Chart(chart))),
        left_out: notes,
        ..Outcome::of(Shown {
            kind: "plot",
            document,
            fields,
        })?
    })
}
