//! The published tables that ship in the binary.

pub struct Bundled {
    pub name: &'static str,
    pub about: &'static str,
    pub source: &'static str,
    pub csv: &'static str,
}

macro_rules! bundled {
    ($($name:literal, $about:literal, $source:literal;)*) => {
        [$(Bundled {
            name: $name,
            about: $about,
            source: $source,
            csv: include_str!(concat!("../../examples/data/", $name, ".csv")),
        }),*]
    };
}

pub static TABLES: [Bundled; 6] = bundled! {
    "airquality", "Ozone and weather in New York, 1973", "Chambers, Cleveland, Kleiner and Tukey (1983)";
    "cement", "Heat given off by setting cement (Hald's data)", "Woods, Steinour and Starke (1932)";
    "longley", "Employment and six collinear economic series", "Longley (1967)";
    "mtcars", "Fuel use and design of 32 cars", "Henderson and Velleman (1981)";
    "sales", "Sales on disposable income and two price indices", "Li, Lin, Wang, Sun and Liao, 应用回归分析, table 6.1";
    "swiss", "Fertility in 47 Swiss provinces, about 1888", "Mosteller and Tukey (1977)";
};
