//! Whether the likelihood has no maximum (Albert and Anderson, 1984).

use crate::diagnostic::Result;
use crate::stats::data::Data;

/// Whether some combination of the columns fits some rows ever better and no row worse.
pub fn separates(data: &Data) -> Result<bool> {
    Ok(data.response().iter().any(|&y| data.family.side(y) != 0.0))
}
