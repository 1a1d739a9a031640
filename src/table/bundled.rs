//! The published tables that ship in the binary.

use crate::message::{Key, key};

/// A table that `load` knows by name.
pub struct Bundled {
    pub name: &'static str,
    pub about: &'static str,
    pub source: &'static str,
    pub about_in_words: Key,
    pub source_in_words: Key,
    pub csv: &'static str,
}

macro_rules! bundled {
    ($($name:literal, $about_key:ident $about:literal, $source_key:ident $source:literal;)*) => {
        [$(Bundled {
            name: $name,
            about: $about,
            source: $source,
            about_in_words: key!($about_key),
            source_in_words: key!($source_key),
            csv: include_str!(concat!("../../examples/data/", $name, ".csv")),
        }),*]
    };
}

/// In alphabetical order.
pub static TABLES: [Bundled; 6] = bundled! {
    "airquality",
        about_airquality "Ozone and weather in New York, 1973",
        source_airquality "Chambers, Cleveland, Kleiner and Tukey (1983)";
    "cement",
        about_cement "Heat given off by setting cement (Hald's data)",
        source_cement "Woods, Steinour and Starke (1932)";
    "longley",
        about_longley "Employment and six collinear economic series",
        source_longley "Longley (1967)";
    "mtcars",
        about_mtcars "Fuel use and design of 32 cars",
        source_mtcars "Henderson and Velleman (1981)";
    "sales",
        about_sales "Sales on disposable income and two price indices",
        source_sales "Li, Lin, Wang, Sun and Liao, 应用回归分析, table 6.1";
    "swiss",
        about_swiss "Fertility in 47 Swiss provinces, about 1888",
        source_swiss "Mosteller and Tukey (1977)";
};
