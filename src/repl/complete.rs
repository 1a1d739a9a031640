//! What Tab offers, from the specs and from what is in scope.

use std::path::Path;

use regfit::expr::functions::FUNCTIONS;
use regfit::syntax::{KEYWORDS, quoted};
use regfit::table::bundled::TABLES;
use regfit::verbs::spec::{Clause, Kind, Param, Spec, Subject, named};
use regfit::verbs::{self, CRITERIA, State, TESTS, help};

use super::commands::COMMANDS;
use super::highlight::is_word_char;

/// The names that were in scope when a line began.
pub struct Vocabulary {
    state: State,
}

fn owned<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(String::from).collect()
}

/// Files and folders that go on from a path.
fn paths(typed: &str) -> Vec<String> {
    let (folder, start) = typed.split_at(typed.rfind(['/', '\\']).map_or(0, |at| at + 1));
    let entries = Path::new(if folder.is_empty() { "." } else { folder })
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let named = entries
        .filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path().is_dir())));
    let wanted = named.filter(|(name, _)| {
        name.starts_with(start) && (!name.starts_with('.') || !start.is_empty())
    });
    let mut paths: Vec<String> = wanted
        .map(|(name, is_folder)| format!("{folder}{name}{}", if is_folder { "/" } else { "" }))
        .collect();
    paths.sort_unstable();
    paths
}

/// After `with`, `(` or a comma, the option names; after `name=`, that option's words.
fn options(spec: &Spec, shared: &[Param], before: &str) -> Option<Vec<String>> {
    let mut params = spec.options.iter().chain(shared);
    let Some(assigned) = before.strip_suffix('=') else {
        let starts_option = before.ends_with([',', '('])
            || before.ends_with(" with")
            || before.eq_ignore_ascii_case(spec.name);
        return starts_option.then(|| params.map(|param| format!("{}=", param.name)).collect());
    };
    let name = assigned.trim_end().rsplit(|c| !is_word_char(c)).next()?;
    if let Kind::Word(words) = params.find(|param| param.name == name)?.kind {
        Some(owned(words.iter().copied()))
    } else {
        None
    }
}

impl Vocabulary {
    pub fn of(state: &State) -> Self {
        Self {
            state: state.clone(),
        }
    }

    /// Where the word under the cursor starts, and what it could become.
    pub fn complete(&self, line: &str) -> (usize, Vec<String>) {
        let open = |quote: char| {
            line.rfind(quote)
                .filter(|_| line.matches(quote).count() % 2 == 1)
        };
        if let Some(at) = open('"').or(line.find(' ').filter(|_| line.starts_with(':'))) {
            return (at + 1, paths(&line[at + 1..]));
        } else if line.starts_with(':') {
            return (
                0,
                owned(
                    COMMANDS
                        .iter()
                        .filter_map(|(usage, _)| usage.split(' ').next())
                        .filter(|name| name.starts_with(line)),
                ),
            );
        }
        let start = open('`').unwrap_or(line.trim_end_matches(is_word_char).len());
        let typed = line[start..].trim_start_matches('`').to_lowercase();
        let statement = line[..start]
            .rsplit([';', '\n', '{'])
            .next()
            .unwrap_or_default()
            .trim();
        let mut words = self.words(
            statement
                .strip_prefix("quiet")
                .unwrap_or(statement)
                .trim_start(),
        );
        words.retain(|word| {
            word.trim_start_matches('`')
                .to_lowercase()
                .starts_with(&typed)
        });
        words.sort_unstable();
        words.dedup();
        // Backticks can be put in only once the choice is down to names that all need them.
        let is_mixed = words.iter().any(|word| word.starts_with('`'))
            && !words.iter().all(|word| word.starts_with('`'));
        words.retain(|word| !(is_mixed && line[start..].starts_with('`')) || word.starts_with('`'));
        (start, words)
    }

    /// `before` is the statement up to the word.
    fn words(&self, before: &str) -> Vec<String> {
        let names = || self.state.names.keys().map(|name| quoted(name));
        if let Some(target) = before.strip_suffix('$') {
            let path = &target[target
                .trim_end_matches(|c| is_word_char(c) || c == '$')
                .len()..];
            let mut steps = path.split('$');
            let value = steps
                .next()
                .and_then(|name| self.state.names.get(name))
                .map(|binding| binding.value.clone());
            let value = steps.fold(value, |value, field| value?.field(field).ok());
            return value
                .iter()
                .flat_map(|value| value.field_names())
                .map(|name| quoted(&name))
                .collect();
        } else if before.is_empty() {
            return owned(verbs::all().map(|verb| verb.spec.name).chain(KEYWORDS))
                .into_iter()
                .chain(names())
                .collect();
        }
        let first = before.split(' ').next().unwrap_or_default();
        let last = before.rsplit(' ').next().unwrap_or_default();
        let verb = verbs::find(first);
        let is_test = first.eq_ignore_ascii_case("test");
        let forms = match verb.map(|verb| verb.subject) {
            Some(Subject::Form { of, .. }) => of,
            _ if is_test => TESTS,
            _ => &[],
        };
        let called = before
            .rsplit_once('(')
            .filter(|(_, inside)| !inside.contains(')'))
            .and_then(|(outside, _)| outside.rsplit(' ').next());
        let offered = match (
            verb,
            called.and_then(|name| named(forms, name).or(named(CRITERIA, name))),
        ) {
            // A named test starts with a column.
            (_, Some(_)) if is_test && before.ends_with('(') => None,
            (_, Some(spec)) => options(spec, &[], before),
            _ if before.eq_ignore_ascii_case("help") => Some(owned(help::topic_names())),
            _ if before.eq_ignore_ascii_case("load") => {
                Some(owned(TABLES.iter().map(|table| table.name)))
            }
            _ if before.eq_ignore_ascii_case("select") => {
                Some(owned(forms.iter().map(|spec| spec.name)))
            }
            (Some(verb), _) if last == "by" && verb.clauses.contains(&Clause::ByCriterion) => {
                Some(owned(CRITERIA.iter().map(|spec| spec.name)))
            }
            _ if last == "from" || before == "use" => Some(names().collect()),
            (Some(verb), None)
                if called.is_none()
                    && (last == "with"
                        || before.contains(" with ")
                        || matches!(verb.subject, Subject::Options)) =>
            {
                options(&verb.spec, verb.shared_options(), before)
            }
            _ => None,
        };
        offered.unwrap_or_else(|| {
            let columns = self
                .state
                .current
                .table
                .iter()
                .flat_map(|table| table.columns.keys())
                .map(|name| quoted(name));
            let follows_operand = before != first
                && before.ends_with(|c| is_word_char(c) || ")]`\"".contains(c))
                && !["and", "or", "not", "in", "by"].contains(&last);
            match verb.filter(|_| follows_operand) {
                Some(verb) => owned(
                    verb.clauses
                        .iter()
                        .map(|clause| clause.word())
                        .chain(verb.options().next().map(|_| "with")),
                ),
                None => {
                    let plots = forms
                        .iter()
                        .filter(|_| before == first)
                        .map(|spec| spec.name.to_string());
                    columns
                        .chain(names())
                        .chain(plots)
                        .chain(
                            FUNCTIONS
                                .iter()
                                .map(|function| format!("{}(", function.name)),
                        )
                        .collect()
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offers_what_fits_the_place() {
        let mut interpreter = regfit::Interpreter::default();
        interpreter
            .run("load cement; rename `3P%` = x4, 销售额 = y; fit 销售额 ~ . as model")
            .unwrap();
        let vocabulary = Vocabulary::of(&interpreter.state);
        let cases: [(&str, &[&str]); 15] = [
            ("sel", &["select"]),
            ("load cement; select s", &["scad", "stepwise", "subsets"]),
            ("select stepwise(in=0.1, st", &["start="]),
            ("select stepwise(start=f", &["full"]),
            ("select lasso by a", &["AIC", "AICc", "adjR2"]),
            ("select lasso w", &["with"]),
            ("select lasso with m", &["max_terms="]),
            ("select lasso with t", &["title="]),
            ("describe x1 w", &["with"]),
            ("fit 销", &["销售额"]),
            ("fit y ~ x1 + 3", &["`3P%`"]),
            ("print model$adj", &["adj_r2"]),
            ("print model$coef$`3", &["`3P%`"]),
            ("load \"examples/data/ce", &["examples/data/cement.csv"]),
            (":rep", &[":report"]),
        ];
        for (line, expected) in cases {
            let (_, words) = vocabulary.complete(line);
            assert_eq!(words, expected, "{line}");
        }
    }
}
