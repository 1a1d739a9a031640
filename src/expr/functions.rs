//! The functions. One entry each gives its checks, its help and its work.

use chrono::{Datelike, Timelike};

use super::elementwise::{arithmetic, combine, numbers, summary, truths};
use super::{Scope, sequences, texts, windows};
use crate::diagnostic::{Diagnostic, Result, bail, error};
use crate::limits::GENERATED_ROWS;
use crate::message::{Key, Message, key, msg};
use crate::stats::distribution::{Fisher, NORMAL, Student, scaled_chi_square};
use crate::stats::summary as sample;
use crate::syntax::{Argument, Expr};
use crate::value::Value;

/// A function of the language, with its help.
pub struct Function {
    pub name: &'static str,
    /// Each as `name`, or `name=default` if it may be left out.
    pub parameters: &'static [&'static str],
    pub about: Key,
    pub example: &'static str,
    run: fn(&Given) -> Result<Value>,
}

struct Given<'a> {
    values: Vec<Option<Value>>,
    scope: &'a Scope<'a>,
}

impl std::ops::Index<usize> for Given<'_> {
    type Output = Value;

    fn index(&self, at: usize) -> &Value {
        self.get(at).unwrap_or(&crate::value::MISSING_VALUE)
    }
}

impl Given<'_> {
    fn get(&self, at: usize) -> Option<&Value> {
        self.values.get(at)?.as_ref()
    }

    fn or(&self, at: usize, default: impl Into<Value>) -> Value {
        self.get(at).cloned().unwrap_or_else(|| default.into())
    }

    fn map(&self, operation: fn(f64) -> f64) -> Result<Value> {
        arithmetic([&self[0]], |[x]| operation(x))
    }

    /// Over one column; or row by row over several.
    fn extreme(&self, pick: fn(f64, f64) -> f64) -> Result<Value> {
        match self
            .values
            .iter()
            .flatten()
            .collect::<Vec<_>>()
            .split_first()
        {
            Some((&first, rest)) if !rest.is_empty() => {
                rest.iter().try_fold(first.clone(), |left, right| {
                    arithmetic([&left, right], |[a, b]| pick(a, b))
                })
            }
            _ => summary(&self[0], |values| {
                values.iter().copied().reduce(pick).unwrap_or(f64::NAN)
            }),
        }
    }
}

macro_rules! functions {
    ($($name:literal($($parameter:literal),*) $about:expr, $example:literal, $run:expr;)*) => {
        &[$(Function {
            name: $name,
            parameters: &[$($parameter),*],
            about: $about,
            example: $example,
            run: $run,
        }),*]
    };
}

/// Each as its name, parameters, help, example and work.
pub static FUNCTIONS: &[Function] = functions! {
    "log"("x", "base=e") key!(function_log), "log(wt)",
        |a| match a.get(1) {
            Some(base) => arithmetic([&a[0], base], |[x, base]| x.log(base)),
            None => a.map(f64::ln),
        };
    "log2"("x") key!(function_log2), "log2(8)", |a| a.map(f64::log2);
    "log10"("x") key!(function_log10), "log10(1000)", |a| a.map(f64::log10);
    "exp"("x") key!(function_exp), "exp(1)", |a| a.map(f64::exp);
    "sqrt"("x") key!(function_sqrt), "sqrt(hp)", |a| a.map(f64::sqrt);
    "abs"("x") key!(function_abs), "abs(-2)", |a| a.map(f64::abs);
    "sin"("x") key!(function_sin), "sin(pi / 2)", |a| a.map(f64::sin);
    "cos"("x") key!(function_cos), "cos(0)", |a| a.map(f64::cos);
    "floor"("x") key!(function_floor), "floor(wt)", |a| a.map(f64::floor);
    "ceiling"("x") key!(function_ceiling), "ceiling(wt)", |a| a.map(f64::ceil);
    "round"("x", "digits=0") key!(function_round), "round(wt, 1)",
        |a| arithmetic([&a[0], &a.or(1, 0.0)], |[x, digits]| round(x, digits));
    "min"("x", "…") key!(function_min), "min(wt)", |a| a.extreme(f64::min);
    "max"("x", "…") key!(function_max), "max(wt - 3, 0)", |a| a.extreme(f64::max);
    "sum"("x") key!(function_sum), "sum(am == 1)",
        |a| summary(&a[0], |values| values.iter().sum::<f64>() + 0.0);
    "mean"("x") key!(function_mean), "mean(mpg)", |a| summary(&a[0], |values| sample::mean(values));
    "median"("x") key!(function_median), "median(mpg)",
        |a| summary(&a[0], |values| sample::quantile(values, 0.5));
    "sd"("x") key!(function_sd), "sd(mpg)", |a| summary(&a[0], |values| sample::sd(values));
    "var"("x") key!(function_var), "var(mpg)",
        |a| summary(&a[0], |values| sample::variance(values));
    "quantile"("x", "p") key!(function_quantile), "quantile(mpg, [0.25, 0.75])", quantile;
    "cor"("x", "y") key!(function_cor), "cor(mpg, wt)", cor;
    "scale"("x") key!(function_scale), "scale(wt)",
        |a| {
            let (centre, spread) = centre_and_spread(&a[0])?;
            arithmetic([&a[0]], |[x]| (x - centre) / spread)
        };
    "all"("x") key!(function_all), "all(mpg > 10)",
        |a| Ok(truths(&a[0])?.iter().all(|&truth| truth == 1.0).into());
    "any"("x") key!(function_any), "any(mpg > 30)", |a| Ok(truths(&a[0])?.contains(&1.0).into());
    "ifelse"("condition", "yes", "no") key!(function_ifelse),
        "ifelse(am == 1, \"manual\", \"automatic\")", |a| sequences::ifelse(&a[0], &a[1], &a[2]);
    "is_na"("x") key!(function_is_na), "sum(is_na(mpg))", |a| sequences::is_na(&a[0]);
    "fill"("x", "value") key!(function_fill), "fill(mpg, median(mpg))",
        |a| sequences::fill(&a[0], &a[1]);
    "lump"("x", "min=10", "other=\"other\"", "keep=[…]") key!(function_lump),
        "lump(carb, min=5)", |a| {
            let keep = a.get(3).cloned().map_or_else(|| kept_levels(&a[0], a.get(1)), Ok)?;
            texts::lump(&a[0], &keep, a.or(2, "other").text()?)
        };
    "factor"("x", "ref=first", "levels=sorted") key!(function_factor),
        "factor(cyl, ref=8)", |a| texts::factor(&a[0], a.get(1), a.get(2));
    "cut"("x", "breaks") key!(function_cut), "cut(wt, [0, 2.5, 3.5, Inf])",
        |a| texts::cut(&a[0], &a[1]);
    "lag"("x", "k=1", "time=rows") key!(function_lag),
        "lag(mpg)", |a| windows::lag(&a[0], &a.or(1, 1.0), a.get(2));
    "diff"("x", "k=1", "time=rows") key!(function_diff), "diff(mpg)",
        |a| windows::diff(&a[0], &a.or(1, 1.0), a.get(2));
    "rank"("x") key!(function_rank), "rank(-mpg)", |a| windows::rank(&a[0]);
    "cumsum"("x") key!(function_cumsum), "cumsum(wt)", |a| windows::cumsum(&a[0]);
    "poly"("x", "degree", "raw=true") key!(function_poly), "fit mpg ~ poly(hp, 2)",
        |_| bail!(poly_makes_several_columns);
    "spline"("x", "df=4", "knots=[…]") key!(function_spline), "fit mpg ~ spline(hp, df=3)",
        |_| bail!(spline_makes_several_columns);
        "offset"("x") key!(function_offset), "fit carb ~ wt + offset(log(cyl)) with family=poisson",
        |_| bail!(offset_is_only_added);
    "I"("x") key!(function_i), "fit mpg ~ I(hp / wt)", |a| Ok(a[0].clone());
    "lower"("x") key!(function_lower), "lower(model)",
        |a| texts::map_text(&a[0], str::to_lowercase);
    "trim"("x") key!(function_trim), "trim(\" a \")",
        |a| texts::map_text(&a[0], |text| text.trim().to_string());
    "replace"("x", "old", "new") key!(function_replace), "replace(model, \"Merc\", \"Mercedes\")",
        |a| {
            let old = a[1].text()?;
            let new = a[2].text()?;
            texts::map_text(&a[0], |text| text.replace(old, new))
        };
    "number"("x") key!(function_number), "number(\"1248 CC\")",
        |a| texts::number(&a[0]);
    "contains"("x", "part") key!(function_contains), "sum(contains(model, \"Merc\"))",
        |a| texts::contains(&a[0], a[1].text()?);
    "hour"("date") key!(function_hour), "hour(\"2020-03-01 18:30\")",
        |a| texts::from_dates(&a[0], |moment| moment.hour().into());
    "year"("date") key!(function_year), "year(\"2020-03-01\")",
        |a| texts::from_dates(&a[0], |moment| moment.year().into());
    "month"("date") key!(function_month), "month(\"2020-03-01\")",
        |a| texts::from_dates(&a[0], |moment| moment.month().into());
    "days"("date") key!(function_days), "days(\"2020-03-01 18:00\")",
        |a| texts::days(&a[0]);
    "count"() key!(function_count), "count()", |a| match a.scope.table {
        Some(table) => Ok(table.rows.into()),
        None => bail!(count_needs_table),
    };
    "row"() key!(function_row), "row() % 5", |a| match a.scope.table {
        Some(table) => Ok(Value::Column((1..=table.rows).map(|row| row as f64).collect())),
        None => bail!(row_needs_table),
    };
    "seq"("from", "to=from", "by=1") key!(function_seq), "seq(0, 1, by=0.25)", |a| match a.get(1) {
        Some(to) => {
            let by = a.get(2).map(Value::number).transpose();
            sequences::seq(a[0].number()?, to.number()?, by?)
        }
        None => sequences::seq(1.0, a[0].number()?, Some(1.0)),
    };
    "rep"("x", "times=1", "each=1") key!(function_rep), "rep([1, 0], 3)",
        |a| {
            let times = a.or(1, 1.0).count(0, GENERATED_ROWS)?;
            let each = a.or(2, 1.0).count(0, GENERATED_ROWS)?;
            sequences::rep(&a[0], times, each)
        };
    "append"("list", "x") key!(function_append), "append([1, 2], 3)",
        |a| sequences::append(&a[0], &a[1]);
    "column"("name") key!(function_column), "mean(column(\"mpg\"))", |a| match a.scope.table {
        Some(table) => table.column(a[0].text()?).cloned().map(Value::Column),
        None => bail!(column_needs_table),
    };
    "len"("x") key!(function_len), "len(mpg)", |a| Ok(sequences::len(&a[0]).into());
    "levels"("x") key!(function_levels), "levels(cyl)", |a| texts::levels(&a[0]);
    "names"("x") key!(function_names), "load cement as t; print names(t)",
        |a| Ok(Value::list(a[0].field_names()));
    "head"("x", "n=6") key!(function_head), "head(mpg, 3)",
        |a| {
            let count = a.or(1, 6.0).count(0, u32::MAX as usize)?.min(sequences::len(&a[0]));
            sequences::take(&a[0], &Vec::from_iter(0..count as u32))
        };
    "files"("pattern") key!(function_files), "files(\"data/*.csv\")",
        |a| texts::files(a[0].text()?, a.scope.folder);
    "stem"("path") key!(function_stem), "stem(\"data/north.csv\")",
        |a| texts::map_text(&a[0], |path| {
            let stem = std::path::Path::new(path).file_stem().unwrap_or_default();
            stem.to_string_lossy().into_owned()
        });
    "pnorm"("q", "mean=0", "sd=1") key!(function_pnorm), "pnorm(1.96)",
        |a| arithmetic([&a[0], &a.or(1, 0.0), &a.or(2, 1.0)], |[q, mean, sd]| {
            NORMAL.cdf((q - mean) / positive(sd))
        });
    "qnorm"("p", "mean=0", "sd=1") key!(function_qnorm), "qnorm(0.975)",
        |a| arithmetic([&a[0], &a.or(1, 0.0), &a.or(2, 1.0)], |[p, mean, sd]| {
            mean + positive(sd) * NORMAL.quantile(p)
        });
    "pt"("q", "df") key!(function_pt), "pt(2, 10)",
        |a| arithmetic([&a[0], &a[1]], |[q, df]| Student(df).cdf(q));
    "qt"("p", "df") key!(function_qt), "qt(0.975, 10)",
        |a| arithmetic([&a[0], &a[1]], |[p, df]| Student(df).quantile(p));
    "pf"("q", "df1", "df2") key!(function_pf), "pf(4, 2, 10)",
        |a| arithmetic([&a[0], &a[1], &a[2]], |[q, df1, df2]| Fisher(df1, df2).cdf(q));
    "qf"("p", "df1", "df2") key!(function_qf), "qf(0.95, 2, 10)",
        |a| arithmetic([&a[0], &a[1], &a[2]], |[p, df1, df2]| Fisher(df1, df2).quantile(p));
    "pchisq"("q", "df") key!(function_pchisq), "pchisq(3.84, 1)",
        |a| arithmetic([&a[0], &a[1]], |[q, df]| scaled_chi_square(df).cdf(q / df));
    "qchisq"("p", "df") key!(function_qchisq), "qchisq(0.95, 1)",
        |a| arithmetic([&a[0], &a[1]], |[p, df]| df * scaled_chi_square(df).quantile(p));
};

/// For a function of R's, what to write here.
fn advice_on_habit(name: &str) -> Option<Message> {
    Some(match name {
        "bs" | "ns" | "rcs" => msg!(habit_splines),
        "lead" => msg!(habit_lead),
        "cbind" => msg!(habit_trials),
        "n" => msg!(habit_count),
        "c" => msg!(habit_list),
        "ln" => msg!(habit_logarithm),
        "nrow" => msg!(habit_nrow),
        "unique" => msg!(habit_unique),
        "as.numeric" => msg!(habit_spelled, code = "number(x)"),
        "if" | "iif" | "if_else" => msg!(habit_spelled, code = "ifelse(test, yes, no)"),
        "is.na" => msg!(habit_spelled, code = "is_na(x)"),
        "as.factor" => msg!(habit_spelled, code = "factor(x)"),
        "length" => msg!(habit_spelled, code = "len(x)"),
        "gsub" => msg!(habit_written, code = "replace(x, old, new)"),
        "grepl" => msg!(habit_written, code = "contains(x, part)"),
        "AIC" | "BIC" | "residuals" | "fitted" => msg!(habit_field, field = name.to_lowercase()),
        _ => return None,
    })
}

/// Whether a name is one of R's functions that regfit spells otherwise.
pub fn is_habit(name: &str) -> bool {
    advice_on_habit(name).is_some()
}

/// The function of this name, or an error that says what was probably meant.
pub fn find(name: &str) -> Result<&'static Function> {
    FUNCTIONS
        .iter()
        .find(|function| function.name == name)
        .ok_or_else(|| match advice_on_habit(name) {
            Some(advice) => error!(no_function, name, advice),
            None => Diagnostic::unknown(
                msg!(noun_function),
                name,
                FUNCTIONS.iter().map(|function| function.name),
            ),
        })
}

impl Function {
    /// As it is written: `round(x, digits=0)`.
    pub fn usage(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }

    /// Whether an argument only orders the rows.
    pub fn is_key(&self, slot: usize) -> bool {
        self.parameters
            .get(slot)
            .is_some_and(|parameter| parameter.starts_with("time="))
    }

    /// The arguments in the order of the parameters.
    pub fn arrange<'a>(&self, arguments: &'a [Argument]) -> Result<Vec<Option<&'a Expr>>> {
        let is_open = self.parameters.last() == Some(&"…");
        let names: Vec<&str> = self
            .parameters
            .iter()
            .filter_map(|parameter| parameter.split('=').next())
            .filter(|name| *name != "…")
            .collect();
        let mut slots = vec![
            None;
            if is_open {
                arguments.len().max(1)
            } else {
                names.len()
            }
        ];
        let (named, positional): (Vec<&Argument>, Vec<&Argument>) = arguments
            .iter()
            .partition(|argument| argument.name.is_some());
        for argument in named.into_iter().chain(positional) {
            let slot = match &argument.name {
                Some(name) => Some(
                    names
                        .iter()
                        .position(|known| known.eq_ignore_ascii_case(&name.text))
                        .ok_or_else(|| {
                            error!(
                                function_has_no_argument,
                                name = self.name,
                                argument = name.text,
                                usage = self.usage()
                            )
                            .at(name.span)
                        })?,
                ),
                None => slots.iter().position(Option::is_none),
            };
            if slot.is_none_or(|slot| slots[slot].replace(&argument.value).is_some()) {
                return Err(
                    error!(no_place_argument, name = self.name, usage = self.usage())
                        .at(argument.value.span),
                );
            }
        }
        match (0..names.len()).find(|&at| slots[at].is_none() && !self.parameters[at].contains('='))
        {
            Some(at) => bail!(
                function_needs_argument,
                name = self.name,
                argument = names[at],
                usage = self.usage()
            ),
            None => Ok(slots),
        }
    }

    pub fn call(&self, values: Vec<Option<Value>>, scope: &Scope) -> Result<Value> {
        (self.run)(&Given { values, scope })
    }
}

fn positive(value: f64) -> f64 {
    if value > 0.0 { value } else { f64::NAN }
}

/// The nearer of the two doubles that stand for the neighbouring decimals. 0.15 is stored a hair
/// under its decimal, so it goes down, though 0.15 × 10 is exactly 1.5.
fn round(x: f64, digits: f64) -> f64 {
    let digits = (digits + 0.5).floor().clamp(-308.0, 308.0);
    let whole_digits = (x.abs().log2().floor() + 0.5) * std::f64::consts::LOG10_2;
    if digits == 0.0 || x == 0.0 {
        return x.round_ties_even();
    } else if digits + whole_digits > f64::from(f64::DIGITS) {
        return x;
    }
    let scale = 10f64.powi(digits.abs() as i32);
    let unscaled = |whole: f64| {
        if digits < 0.0 {
            whole * scale
        } else {
            whole / scale
        }
    };
    let size = x.abs();
    let scaled = if digits < 0.0 {
        size / scale
    } else {
        size * scale
    };
    let below = unscaled(scaled.floor());
    let above = unscaled(scaled.ceil());
    let goes_down = size - below < above - size
        || (size - below == above - size && scaled.floor() % 2.0 == 0.0);
    if goes_down { below } else { above }.copysign(x)
}

fn quantile(given: &Given) -> Result<Value> {
    if numbers(&given[1])?
        .iter()
        .any(|share| !(0.0..=1.0).contains(share))
    {
        bail!(quantile_p_between);
    }
    let mut quantiles = given[1].items().into_iter().map(|share| {
        summary(&given[0], |values| {
            sample::quantile(values, share.as_number().unwrap_or(0.0))
        })
    });
    if given[1].is_single() {
        quantiles.next().unwrap_or(Ok(crate::value::MISSING))
    } else {
        quantiles.collect::<Result<Vec<_>>>().map(Value::list)
    }
}

fn cor(given: &Given) -> Result<Value> {
    let x = numbers(&given[0])?;
    let y = numbers(&given[1])?;
    let present = |side: usize| {
        combine([&x, &y], |pair| pair[side]).map(|values| {
            values
                .iter()
                .copied()
                .filter(|value| !value.is_nan())
                .collect::<Vec<_>>()
        })
    };
    let x = present(0)?;
    let y = present(1)?;
    arithmetic([], |[]| sample::correlation(&x, &y))
}

pub(super) fn centre_and_spread(value: &Value) -> Result<(f64, f64)> {
    let of = |summarise: fn(&[f64]) -> f64| {
        summary(value, |values| summarise(values))
            .map(|value| value.as_number().unwrap_or(f64::NAN))
    };
    match (of(sample::mean)?, of(sample::sd)?) {
        (centre, spread) if spread > 0.0 => Ok((centre, spread)),
        _ => bail!(scale_needs_values_vary),
    }
}

pub(super) fn kept_levels(value: &Value, least: Option<&Value>) -> Result<Value> {
    texts::common_levels(
        value,
        least.map_or(Ok(10), |least| least.count(0, u32::MAX as usize))?,
    )
}
