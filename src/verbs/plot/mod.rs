//! `plot`.

mod data;
mod effect;
mod kinds;
mod model;
mod risks;
mod sample;

pub use kinds::KINDS;

use self::kinds::Drawing;
use super::options::{self, Options};
use super::spec::{Clause, Kind, LEVEL, PREPARED, Spec, Subject, Verb, option};
use super::{Call, Claimant, Contents, Files, Outcome};
use crate::diagnostic::{At, Result, error};
use crate::document::{Document, Style};
use crate::message::{key, msg};
use crate::present::charts::Plot;
use crate::present::plain::Shown;
use crate::syntax::{Expr, Op};

/// The options that every plot takes.
const COMMON_OPTIONS: [&str; 4] = ["file", "title", "xlabel", "ylabel"];

pub static PLOT: Verb = Verb {
    spec: Spec {
        name: "plot",
        usage: "plot KIND | Y ~ X | [Y, …] ~ T [by GROUPS] [from NAME] [with file=\"f.svg\"]",
        text: key!(help_plot),
        options: &[
            option("file", key!(option_file)),
            option("title", key!(option_title)),
            option("xlabel", key!(option_plot_xlabel)),
            option("ylabel", key!(option_plot_ylabel)),
            LEVEL,
            kinds::BINS,
            kinds::LAGS,
            option("terms", key!(option_plot_terms)).of(Kind::Names),
            option("test", key!(option_test)),
            PREPARED,
            option("lambda", key!(option_lambda_plot)),
            option("a", key!(option_a_plot)),
            option("gamma", key!(option_gamma_plot)),
            option("l1", key!(option_l1_plot)),
            option("l2", key!(option_l2_plot)),
        ],
        example: "load mtcars\nplot mpg ~ wt by am\nfit mpg ~ wt\n\
            plot fit with file=\"out/fit.svg\"",
    },
    subject: Subject::Form {
        of: KINDS,
        noun: key!(noun_plot),
        or_formula: true,
    },
    clauses: &[Clause::ByGroups, Clause::From, Clause::As],
    run: plot,
};

/// One plot that was asked for.
struct Request<'a> {
    call: &'a Call<'a>,
    spec: &'static Spec,
    /// What stands in the kind's parentheses.
    arguments: Options<'a>,
    /// What follows `with`.
    options: Options<'a>,
    style: Style,
}

impl<'a> Request<'a> {
    /// An argument that the kind can't do without.
    fn required(&self, name: &str) -> Result<&'a Expr> {
        let missing = || {
            error!(
                plot_needs_argument,
                kind = self.spec.name,
                usage = self.spec.usage
            )
        };
        self.arguments.expr(name).ok_or_else(missing)
    }

    /// A count that may stand in the parentheses or after `with`.
    fn count(&self, name: &str, most: usize) -> Result<Option<usize>> {
        match (
            self.arguments.count(name, 1, most)?,
            self.options.count(name, 1, most)?,
        ) {
            (Some(_), Some(_)) => Err(self.options.blame(name, error!(plot_option_twice, name))),
            (inside, after) => Ok(inside.or(after)),
        }
    }
}

/// Refuses an option or a clause that this plot would ignore.
fn refuse_unused(call: &Call, takes: &[&str]) -> Result<()> {
    let plot = call.required_subject()?;
    let options = call.options()?;
    if let Some(by) = call.command.by.as_ref().filter(|_| !takes.contains(&"by")) {
        return Err(error!(plot_takes_no_groups, plot = plot.to_string()).at(by.span));
    }
    if let Some(from) = call
        .command
        .from
        .as_ref()
        .filter(|_| !takes.contains(&"from"))
    {
        return Err(error!(plot_takes_no_source, plot = plot.to_string()).at(from.span));
    }
    let is_taken = |name: &&str| COMMON_OPTIONS.contains(name) || takes.contains(name);
    let names = PLOT.spec.options.iter().map(|param| param.name);
    let (taken, others): (Vec<&str>, Vec<&str>) = names.partition(is_taken);
    match others.into_iter().find(|name| options.has(name)) {
        Some(name) => {
            let taken = taken.join(", ");
            let error = error!(plot_takes_no_option, plot = plot.to_string(), name, taken);
            Err(options.blame(name, error))
        }
        None => Ok(()),
    }
}

/// The plot, with the name of its kind.
fn draw(call: &Call) -> Result<(&'static str, Plot)> {
    let subject = call.required_subject()?;
    if let Some((y, x)) = subject.as_binary(Op::Tilde) {
        refuse_unused(call, &["by", "from"])?;
        return data::of_formula(call, y, x);
    }
    let (name, arguments) = options::form(subject, KINDS, key!(noun_plot), call.scope())?;
    let (spec, Drawing { takes, draw }) = kinds::find(name);
    refuse_unused(call, takes)?;
    let style = Style::terminal(call.state.digits);
    let request = Request {
        call,
        spec,
        arguments,
        options: call.options()?,
        style,
    };
    Ok((name, draw(&request)?))
}

fn plot(call: &mut Call) -> Result<Outcome> {
    let (
        kind,
        Plot {
            mut chart,
            fields,
            left_out,
            notes,
        },
    ) = draw(call)?;
    let options = call.options()?;
    chart.title = options.text("title")?.unwrap_or(chart.title);
    chart.x.label = options.text("xlabel")?.unwrap_or(chart.x.label);
    chart.y.label = options.text("ylabel")?.unwrap_or(chart.y.label);
    let claim = |file: &Expr| {
        let scope = call.state.scope(call.folder);
        let path = call.files.output(file, &scope, &["svg", "png"])?;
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
    document.notes(&left_out);
    document.notes(&notes);
    let common = vec![
        ("title", (&chart.title).into()),
        (
            "file",
            path.as_ref().map(|path| path.display().to_string()).into(),
        ),
        ("plot", kind.into()),
        ("xlabel", (&chart.x.label).into()),
        ("ylabel", (&chart.y.label).into()),
    ];
    Ok(Outcome {
        file: path.map(|path| (path, Contents::Chart(chart))),
        left_out,
        ..Outcome::of(Shown {
            kind: "plot",
            document,
            fields: [common, fields].concat(),
        })?
    })
}
