//! The absorbed effects, to the file's types and back.

use super::check::{Checked, require};
use super::format;
use crate::diagnostic::Result;
use crate::model::Model;
use crate::model::absorbed::NamedEffects;
use crate::stats::absorb::Effects;

pub fn write(model: &Model) -> Result<Option<format::Effects>> {
    let deviance = model.estimates()?.summary.base_deviance;
    let lists = |effects: &Effects| effects.by_way.clone();
    Ok(model.named_effects()?.map(|named| format::Effects {
        deviance,
        levels: named.levels.clone(),
        values: lists(&named.values),
        ambiguity: lists(&named.ambiguity),
        of_aliases: named.of_aliases.iter().map(lists).collect(),
    }))
}

/// Those of a model with so many absorbed factors and aliases.
pub fn read(
    saved: Option<format::Effects>,
    ways: usize,
    aliases: usize,
) -> Checked<Option<NamedEffects>> {
    let Some(saved) = saved else {
        return require(ways == 0, "effects").map(|()| None);
    };
    let counts = Vec::from_iter(saved.levels.iter().map(Vec::len));
    let is_shaped = counts.len() == ways && !counts.contains(&0);
    require(is_shaped && saved.of_aliases.len() == aliases, "effects")?;
    let effects = |by_way: Vec<Vec<f64>>| {
        let fits = by_way.iter().map(Vec::len).eq(counts.iter().copied());
        require(fits, "effects").map(|()| Effects { by_way })
    };
    let of_aliases = saved.of_aliases.into_iter().map(effects);
    Ok(Some(NamedEffects {
        levels: saved.levels,
        values: effects(saved.values)?,
        ambiguity: effects(saved.ambiguity)?,
        of_aliases: of_aliases.collect::<Checked<_>>()?,
    }))
}
