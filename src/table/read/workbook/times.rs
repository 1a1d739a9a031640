//! A workbook's dates, times of day and durations, in ISO 8601.

use calamine::ExcelDateTime;

/// A value under one day has no date, whichever year the workbook counts from.
pub fn stored(moment: &ExcelDateTime) -> Option<String> {
    let days = moment.as_f64();
    match days.abs() {
        size if size.is_nan() || size > 1e7 => None,
        size if size < 1.0 || moment.is_duration() => Some(clock(days * 86_400.0)),
        _ => moment.as_datetime().map(|moment| moment.to_string()),
    }
}

/// OpenDocument's `PT08H30M00S`.
pub fn period(text: &str) -> Option<String> {
    let mut seconds = 0.0;
    for part in text
        .trim_start_matches('-')
        .strip_prefix('P')?
        .replace('T', "")
        .split_inclusive(['D', 'H', 'M', 'S'])
    {
        let mut units = [('D', 86_400.0), ('H', 3600.0), ('M', 60.0), ('S', 1.0)].into_iter();
        seconds += units
            .find_map(|(unit, size)| Some(part.strip_suffix(unit)?.parse::<f64>().ok()? * size))?;
    }
    Some(clock(if text.starts_with('-') {
        -seconds
    } else {
        seconds
    }))
}

fn clock(seconds: f64) -> String {
    let milliseconds = (seconds.abs() * 1000.0).round() as u64;
    let sign = if seconds < 0.0 && milliseconds > 0 {
        "-"
    } else {
        ""
    };
    let whole = milliseconds / 1000;
    let fraction = match milliseconds % 1000 {
        0 => String::new(),
        part => format!(".{part:03}"),
    };
    format!(
        "{sign}{:02}:{:02}:{:02}{fraction}",
        whole / 3600,
        whole / 60 % 60,
        whole % 60
    )
}

#[cfg(test)]
mod tests {
    use calamine::ExcelDateTimeType::{DateTime, TimeDelta};

    use super::*;

    #[test]
    fn times_and_durations_keep_their_sign_and_gain_no_date() {
        let read = |days, kind, is_1904| stored(&ExcelDateTime::new(days, kind, is_1904)).unwrap();
        assert_eq!(read(-0.0625, TimeDelta, false), "-01:30:00");
        assert_eq!(read(1.5, TimeDelta, true), "36:00:00");
        assert_eq!(read(0.25, DateTime, true), "06:00:00");
        assert_eq!(read(1.25, DateTime, true), "1904-01-02 06:00:00");
        assert_eq!(period("PT08H30M00S").unwrap(), "08:30:00");
        assert_eq!(period("-P1DT1H0M1.5S").unwrap(), "-25:00:01.500");
    }
}
