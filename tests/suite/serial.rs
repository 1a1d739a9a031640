//! `time=` and `ar`. The values from R are `lm`'s on rows that were multiplied by the whitening
//! matrix, iterated by hand; the Prais–Winsten likelihood is also `arima`'s at those estimates.

use serde_json::Value as Json;

use crate::support::{
    assert_close, failure, folder, last, list, load, normals, number, random, regfit,
};

const FIRM: &str = "load grunfeld; filter firm == \"General Motors\"\n";
const FIT: &str = "fit invest ~ value + capital with";

fn firm(script: &str) -> Json {
    last(&format!("{FIRM}{script}"))
}

fn value(script: &str) -> f64 {
    number(&firm(script)["values"][0])
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert_close(&found.into(), expected, 1e-7);
}

#[test]
fn estimates_agree_with_r_in_any_row_order() {
    for order in ["", "sort value\n"] {
        let found = firm(&format!("{order}{FIT} ar=prais, time=year"));
        assert_close(&found["rho"], 0.686341147729, 1e-8);
        assert_close(&found["coef"]["(Intercept)"], -18.8865019176, 1e-7);
        assert_close(&found["se"]["(Intercept)"], 96.1380258456, 1e-8);
        assert_close(&found["se"]["capital"], 0.0559523485154, 1e-8);
        assert_close(&found["sse"], 91361.9206073, 1e-8);
        assert_close(&found["durbin_watson_after"], 1.59228419336, 1e-8);
        assert_close(&found["aic"], 2.0 * 112.96573248 + 10.0, 1e-8);
        let found = firm(&format!("{order}{FIT} ar=cochrane, time=year, se=HC1"));
        assert_eq!(found["n"], 19);
        assert_close(&found["rho"], 0.673265609963, 1e-8);
        assert_close(&found["coef"]["value"], 0.0893574912023, 1e-8);
        assert_close(&found["se"]["(Intercept)"], 111.602068919, 1e-8);
        assert_close(&found["loglik"], -106.999449585, 1e-8);
    }
}

#[test]
fn nested_models_are_tested_at_the_larger_ones_rho() {
    for (ar, f) in [("prais", 21.3521763432), ("cochrane", 21.9828181694)] {
        let found = firm(&format!(
            "{FIT} ar={ar} as large; fit invest ~ capital with ar={ar} as small; anova small, large"
        ));
        assert_close(&found["f"], f, 1e-8);
    }
}

#[test]
fn residuals_are_on_the_responses_scale() {
    let found = value(&format!("{FIT} ar=prais as m; print m$residuals[20]"));
    let line = -18.8865019176 + 0.0853673948171 * 5593.6 + 0.423032433203 * 2226.3;
    assert_near(found, 1486.7 - line);
}

#[test]
fn forecasts_carry_the_last_residual() {
    let expected = [
        ("fit", [1482.44468417, 1451.12302319]),
        ("se", [39.6166785829, 73.0655038881]),
        ("pi_high", [1658.25337485, 1704.62555695]),
    ];
    let by_order = format!("{FIT} ar=prais; predict value=5000, capital=rep(2400, 3) as p");
    let by_time = format!(
        "sort value; {FIT} ar=prais, time=year
         predict value=5000, capital=2400, year=[1955, 1940, 1957] as p"
    );
    for script in [&by_order, &by_time] {
        for (name, [next, third]) in expected {
            assert_near(value(&format!("{script}; print p${name}[1]")), next);
            assert_near(value(&format!("{script}; print p${name}[3]")), third);
        }
    }
    let line = -18.8865019176 + 0.0853673948171 * 5000.0 + 0.423032433203 * 2400.0;
    assert_near(value(&format!("{by_time}; print p$fit[2]")), line);
}

#[test]
fn a_saved_model_forecasts_alike() {
    let folder = folder(&[]);
    let run = |script: &str| regfit(folder.path(), &["-e", script]).out;
    run(&format!(
        "{FIRM}{FIT} ar=prais, time=year; save with file=\"m.json\""
    ));
    let found = run("load \"m.json\"; predict value=5000, capital=2400, year=1957");
    assert!(found.contains("1451") && found.contains("1705"), "{found}");
}

#[test]
fn a_search_ends_at_its_own_rho() {
    let mut random = random(3);
    let [x, noise, shocks] = [(); 3].map(|()| normals(120, &mut random));
    let errors = shocks.iter().scan(0.0, |error, shock| {
        *error = 0.7 * *error + shock;
        Some(*error)
    });
    let y = errors.zip(&x).map(|(error, x)| 2.0 * x + error).collect();
    let table = load(&[("y".into(), y), ("x".into(), x), ("noise".into(), noise)]);
    let chosen = last(&format!(
        "{table}fit y ~ . with ar=prais; select backward by BIC"
    ));
    let direct = last(&format!("{table}fit y ~ x with ar=prais"));
    assert_eq!(list(&chosen["terms"]), ["x"]);
    assert!((number(&direct["rho"]) - 0.7).abs() < 0.2);
    for field in ["rho", "aic", "press", "durbin_watson_after"] {
        assert_close(&chosen[field], number(&direct[field]), 1e-10);
    }
}

fn timed(times: [&str; 6]) -> String {
    let times = ("t".to_string(), times.to_vec());
    let y = ("y".to_string(), vec!["3", "4", "7", "6", "2", "3"]);
    format!("{}fit y ~ 1 with ar=prais", load(&[times, y]))
}

#[test]
fn dates_and_periods_are_times() {
    let rho = number(&last(&timed(["1"; 6]))["rho"]);
    for times in [
        "2019-11-30 2019-12-31 2020-01-31 2020-02-29 2020-03-31 2020-04-30",
        "2020-02-17 2020-02-24 2020-03-02 2020-03-09 2020-03-16 2020-03-23",
        "2017-01-01 2018-01-01 2019-01-01 2020-01-01 2021-01-01 2022-01-01",
        "2019Q3 2019Q4 2020Q1 2020Q2 2020Q3 2020Q4",
        "2019年9月 2019年10月 2019年11月 2019年12月 2020年1月 2020年2月",
        "1990 1990.083 1990.167 1990.25 1990.333 1990.417",
    ] {
        let times = Vec::from_iter(times.split(' ')).try_into().unwrap();
        let found = last(&format!("{}, time=t", timed(times)));
        assert_close(&found["rho"], rho, 1e-12);
    }
}

#[test]
fn what_is_no_series_is_refused() {
    for (times, cause) in [
        (["1", "2", "3", "3", "4", "5"], "one row for each period"),
        (["1", "2", "3", "5", "6", "7"], "from 3"),
        (["a", "b", "c", "d", "e", "f"], "can't be read as times"),
    ] {
        let error = failure(&format!("{}, time=t", timed(times)));
        assert!(error.contains(cause), "{error}");
    }
    for (script, cause) in [
        (format!("{FIT} time=year"), "has neither"),
        (format!("{FIT} ar=prais, cluster=year"), "one series"),
        (format!("{FIT} ar=prais, weights=value"), "`weights`"),
        (format!("{FIT} ar=prais, family=gamma"), "least squares"),
        (format!("{FIT} ar=prais; boxcox"), "independent errors"),
        (
            "fit invest ~ ifelse(year == 1940, NA, value) with ar=prais".into(),
            "has a gap",
        ),
        (
            "fit exp(year - 1950) ~ 1 with ar=cochrane".into(),
            "unit root",
        ),
    ] {
        let error = failure(&format!("{FIRM}{script}"));
        assert!(error.contains(cause), "{error}");
    }
}
