//! A model as versioned JSON: all that `predict` needs, and none of the rows.
//!
//! `format` holds the file's own types, which nothing else uses, so no change elsewhere can alter
//! what is written. Every released version must keep opening: `tests/fixtures` holds files of each.

mod check;
mod effects;
mod expression;
mod format;
mod read;
mod serial;
mod version_1;
mod version_2;
mod write;

use serde::Deserialize;

use super::Model;
use crate::diagnostic::{Diagnostic, Result, bail, error};
use crate::message::msg;

const FORMAT: &str = "regfit model";
const VERSION: u64 = 3;

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

/// The file of a model, in the newest version.
pub fn to_json(model: &Model) -> Result<Vec<u8>> {
    let json = serde_json::to_vec(&write::file(model)?)
        .map_err(|cause| error!(model_cannot_written, cause = cause.to_string()))?;
    // What could not be opened again must not be saved.
    from_json(&json).map_err(|cause| error!(model_cannot_saved, message = cause.message))?;
    Ok([json, vec![b'\n']].concat())
}

fn damaged(cause: impl std::fmt::Display) -> Diagnostic {
    error!(saved_model_damaged, cause = cause.to_string())
}

/// Opens a file of any version.
pub fn from_json(bytes: &[u8]) -> Result<Model> {
    let text = crate::table::read::decode(bytes, encoding_rs::UTF_8)?;
    let version = match serde_json::from_str::<Header>(&text) {
        Ok(header) if header.format == FORMAT => header.version,
        Err(cause) if text.contains(FORMAT) => return Err(damaged(cause)),
        _ => {
            bail!(not_model_saved_regfit)
        }
    };
    let file = match version {
        1 => serde_json::from_str(&text).and_then(version_1::migrate),
        2 => serde_json::from_str(&text).and_then(version_2::migrate),
        VERSION => serde_json::from_str(&text),
        _ => {
            bail!(model_format_regfit_reads, version, version_2 = VERSION)
        }
    };
    let model = read::model(file.map_err(damaged)?)
        .and_then(|model| check::is_sound(&model).map(|()| model));
    model.map_err(|field| damaged(msg!(saved_field_does_not_fit, field)))
}
