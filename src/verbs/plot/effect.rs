//! `plot effect`.

use super::Request;
use crate::diagnostic::{Result, error};
use crate::message::key;
use crate::present::charts::{Plot, effect};
use crate::syntax::Expr;
use crate::verbs::options;
use crate::verbs::spec::{Kind, Param, option};

pub const COLUMN: Param = option("x", key!(option_plot_effect)).of(Kind::Names);

pub fn effect(request: &Request) -> Result<Plot> {
    let call = request.call;
    let one_name = |expr: &Expr| match &options::names(expr, &call.scope())?[..] {
        [name] => Ok(name.clone()),
        _ => Err(error!(effect_of_one_column).at(expr.span)),
    };
    let x = one_name(request.required("x")?)?;
    let by = call.command.by.as_ref().map(one_name).transpose()?;
    let model = request.model()?;
    if request.options.has("level") && model.estimates()?.covariance.is_none() {
        return Err(request.options.blame("level", error!(plot_level_unused)));
    }
    effect::plot(
        &model,
        &x,
        by.as_deref(),
        call.level(&model)?,
        &request.style,
    )
}
