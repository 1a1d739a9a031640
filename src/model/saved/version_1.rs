//! Version 1 had no steps, wrote its method as words, and nested its expressions.

use serde::Deserialize;
use serde::de::Error as _;
use serde_json::{Error, Map, Value, from_value, json, to_value};

use super::format::{Expression, Figure, File, Source, Token};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Nested {
    Column(String),
    Number(f64),
    Text(String),
    Bool(bool),
    Missing,
    List(Vec<Nested>),
    Prefix(String, Box<Nested>),
    Chain(Box<Nested>, Vec<(String, Nested)>),
    Call(String, Vec<Option<Nested>>),
}

pub fn migrate(mut file: Map<String, Value>) -> Result<File, Error> {
    let words: String = from_value(file.remove("method").unwrap_or_default())?;
    let (method, by) = words
        .split_once(" by ")
        .map_or((words.as_str(), None), |(method, by)| (method, Some(by)));
    let method = match method {
        "least squares" => "fit".to_string(),
        "elastic net" => "enet".to_string(),
        other => other.to_lowercase().replace(' ', "_"),
    };
    let added = json!({ "method": method, "by": by, "source": Source::default(), "steps": [], "blind": [] });
    file.extend(from_value::<Map<String, Value>>(added)?);
    let formula = file
        .get_mut("formula")
        .and_then(Value::as_object_mut)
        .ok_or_else(|| Error::missing_field("formula"))?;
    for part in formula.values_mut() {
        let named = if let Value::Array(variables) = part {
            variables.as_mut_slice()
        } else {
            std::slice::from_mut(part)
        };
        for source in named.iter_mut().filter_map(|named| named.get_mut("source")) {
            *source = to_value(flatten(from_value(source.take())?))?;
        }
    }
    super::version_2::migrate(file)
}

fn flatten(nested: Nested) -> Expression {
    let (operands, token) = match nested {
        Nested::Column(name) => (Vec::new(), Token::Column(name)),
        Nested::Number(number) => (Vec::new(), Token::Number(Figure(number))),
        Nested::Text(text) => (Vec::new(), Token::Text(text)),
        Nested::Bool(truth) => (Vec::new(), Token::Bool(truth)),
        Nested::Missing => (Vec::new(), Token::Missing),
        Nested::List(items) => {
            let token = Token::List(items.len());
            (items, token)
        }
        Nested::Prefix(op, operand) => (vec![*operand], Token::Prefix(op)),
        Nested::Chain(first, rest) => {
            let (ops, rest): (Vec<String>, Vec<Nested>) = rest.into_iter().unzip();
            (
                std::iter::once(*first).chain(rest).collect(),
                Token::Chain(ops),
            )
        }
        Nested::Call(name, slots) => {
            let token = Token::Call(name, slots.iter().map(Option::is_some).collect());
            (slots.into_iter().flatten().collect(), token)
        }
    };
    operands
        .into_iter()
        .flat_map(flatten)
        .chain([token])
        .collect()
}
