//! How a model was made, by name.

use std::fmt;

/// A method and the criterion that tuned it, as a script names them.
#[derive(Clone, Debug, PartialEq)]
pub struct MethodName {
    /// `fit`, `average`, or a method of `select`.
    pub name: String,
    pub by: Option<String>,
}

impl MethodName {
    pub fn new(name: &str, by: Option<&str>) -> Self {
        Self {
            name: name.to_string(),
            by: by.map(String::from),
        }
    }
}

impl fmt::Display for MethodName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match self.name.as_str() {
            "fit" => "least squares".to_string(),
            "scad" | "mcp" => self.name.to_uppercase(),
            "enet" => "elastic net".to_string(),
            name => name.replace('_', " "),
        })?;
        self.by.iter().try_for_each(|by| write!(f, " by {by}"))
    }
}
