//! Version 2 knew only least squares.

use serde::de::Error as _;
use serde_json::{Error, Map, Value, from_value, json};

use super::format::{Figure, File};

/// Adds `fields` to the object that `file` has under this name, and returns that.
fn extended<'a>(
    file: &'a mut Map<String, Value>,
    name: &'static str,
    fields: Value,
) -> Result<&'a mut Map<String, Value>, Error> {
    let part = file.get_mut(name).and_then(Value::as_object_mut);
    let part = part.ok_or_else(|| Error::missing_field(name))?;
    part.extend(from_value::<Map<String, Value>>(fields)?);
    Ok(part)
}

pub fn migrate(mut file: Map<String, Value>) -> Result<File, Error> {
    let is_least_squares: bool = from_value(file.remove("least_squares").unwrap_or_default())?;
    let inference = if is_least_squares { "wald" } else { "shrunk" };
    file.insert("inference".into(), inference.into());
    file.insert("theta".into(), Value::Null);
    let outcome = json!({ "family": "gaussian", "quasi": false, "offsets": [], "clusters": [], "absorbed": []  });
    extended(&mut file, "formula", outcome)?;
    let summary = extended(&mut file, "summary", json!({ "null_loglik": null }))?;
    let figure = |name: &'static str| {
        let value = summary
            .get(name)
            .ok_or_else(|| Error::missing_field(name))?;
        from_value(value.clone()).map(|Figure(number)| number)
    };
    let df = figure("df")?;
    let sse = figure("sse")?;
    let renamed = json!({
        "deviance": Figure(sse),
        "null_deviance": Figure(figure("sst")?),
        "dispersion": Figure(if df > 0.0 { sse / df } else { f64::NAN }),
        "test_df": Figure(df),
    });
    extended(&mut file, "summary", renamed)?;
    from_value(file.into())
}
