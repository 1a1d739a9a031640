//! The published tables that ship in the binary.

use crate::message::{Key, key};

/// A table that `load` knows by name.
pub struct Bundled {
    pub name: &'static str,
    pub about: Key,
    pub source: Key,
    /// The source as saved models record it, in every language.
    pub citation: &'static str,
    pub csv: &'static str,
}

macro_rules! bundled {
    ($($name:literal, $about:ident, $source:ident $citation:literal;)*) => {
        [$(Bundled {
            name: $name,
            about: key!($about),
            source: key!($source),
            citation: $citation,
            csv: include_str!(concat!("../../examples/data/", $name, ".csv")),
        }),*]
    };
}

/// In alphabetical order.
pub static TABLES: [Bundled; 9] = bundled! {
    "airquality", about_airquality,
        source_airquality "Chambers, Cleveland, Kleiner and Tukey (1983)";
        "birthwt", about_birthwt,
        source_birthwt "Hosmer and Lemeshow (1989)";
    "cement", about_cement,
        source_cement "Woods, Steinour and Starke (1932)";
        "grunfeld", about_grunfeld,
        source_grunfeld "Grunfeld (1958), as corrected by Kleiber and Zeileis (2010)";
    "longley", about_longley,
        source_longley "Longley (1967)";
    "mtcars", about_mtcars,
        source_mtcars "Henderson and Velleman (1981)";
    "sales", about_sales,
        source_sales "Li, Lin, Wang, Sun and Liao, 应用回归分析, table 6.1";
    "swiss", about_swiss,
        source_swiss "Mosteller and Tukey (1977)";
    "warpbreaks", about_warpbreaks,
        source_warpbreaks "Tippett (1950)";
};
