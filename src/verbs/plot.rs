//! `plot`.

use super::spec::{Clause, LEVEL, Spec, Subject, Verb, option};
use super::{Call, Claimant, Contents, Files, Outcome, options};
use crate::diagnostic::{At, Result, counted, error};
use crate::document::{Chart, Document, Style};
use crate::formula::resolve_holes;
use crate::present::charts::teaching::Parameters;
use crate::present::charts::{fit, selection};
use crate::present::diagnosis::Power;
use crate::present::plain::Shown;
use crate::present::resampling::Bootstraps;
use crate::syntax::{Expr, Op};

macro_rules! kinds {
    ($($name:literal, $summary:literal, $before:expr;)*) => {
        &[$(Spec { name: $name, usage: concat!("plot ", $name), summary: $summary, details: "", options: &[], example: concat!($before, "plot ", $name) }),*]
    };
}

pub static KINDS: &[Spec] = kinds! {
    "fit", "The curve with both bands; observed against fitted for several predictors.", "load sales\nfit y ~ x1\n";
    "residuals", "Residuals against fitted values.", "load mtcars\nfit mpg ~ hp\n";
    "qq", "The residuals against normal quantiles.", "load mtcars\nfit mpg ~ hp\n";
    "influence", "Studentised residuals against leverage.", "load mtcars\nfit mpg ~ hp\n";
    "criteria", "The criterion by size, step or λ.", "load swiss\nfit Fertility ~ .\nselect subsets\n";
    "path", "Standardised coefficients against λ; for ridge, the ridge trace.", "load cement\nfit y ~ .\nselect ridge by GCV\n";
    "cv", "The cross-validation error, with its standard error.", "load swiss\nfit Fertility ~ .\nselect lasso\n";
    "boxcox", "The Box–Cox profile likelihood.", "load mtcars\nfit mpg ~ wt\n";
    "stability", "How often the last `bootstrap` chose each term.", "load cement\nfit y ~ .\nselect forward\nbootstrap with reps=100\n";
    "uncertainty", "The model uncertainty curve of the last `bootstrap`.", "load cement\nfit y ~ .\nselect forward\nbootstrap with reps=100\n";
    "penalties", "The penalty curves.", "";
    "thresholds", "Each penalty's estimate against least squares.", "";
    "geometry", "The lasso's diamond and ridge's disc on the SSE contours.", "";
};

pub static PLOT: Verb = Verb {
    spec: Spec {
        name: "plot",
        usage: "plot KIND | Y ~ X [from NAME] [with file=\"f.svg\"]",
        summary: "Draws in the terminal and in reports, or into a file.",
        details: "`plot y ~ x` is a scatter of any two expressions. Of many thousand points, those that others would hide are left out; outliers always stay. A PNG takes its letters from the fonts on this machine.",
        options: &[
            option("file", "none", "An .svg or .png to write."),
            option("title", "the kind's own", "The title."),
            LEVEL,
            option("lambda", "1", "λ, in the teaching plots."),
            option("a", "3.7", "SCAD's a."),
            option("gamma", "3", "MCP's γ."),
            option("l1", "0.5", "The elastic net's lasso part."),
            option("l2", "0.5", "The elastic net's ridge part."),
        ],
        example: "load mtcars\nplot mpg ~ wt\nfit mpg ~ wt\nplot fit with file=\"out/fit.svg\"",
    },
    subject: Subject::Form {
        of: KINDS,
        noun: "plot",
        or_formula: true,
    },
    clauses: &[Clause::From, Clause::As],
    run: plot,
};

fn scatter(call: &Call, y: &Expr, x: &Expr, notes: &mut Vec<String>) -> Result<Chart> {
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
        lost if lost == table.rows => {
            return Err(error!(
                "no row has both values, so there is nothing to draw"
            ));
        }
        0 => {}
        lost => notes.push(format!(
            "Left out {} with a missing or infinite value.",
            counted(lost, "row")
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
            .number(
                name,
                &format!("greater than {least} and at most a million"),
                |value| value > least && value <= 1e6,
            )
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
        found.ok_or_else(|| error!("this plot needs the result of a `bootstrap`"; "run it first, and name it with `as` to use it after `from`"))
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
        None => of_kind(call, options::form(subject, KINDS, "plot", call.scope())?.0)?,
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
        Some(path) => document.paragraph(format!("Saved the plot to {}.", path.display())),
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
