//! The language that messages are shown in.

use std::cell::Cell;

/// The languages that have a catalogue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    /// Simplified.
    Chinese,
}

thread_local! {
    static CURRENT: Cell<Language> = const { Cell::new(Language::English) };
}

impl Language {
    pub const ALL: [Language; 2] = [Language::English, Language::Chinese];
    /// As a script or the command line names them, in the order of `ALL`.
    pub const CODES: [&str; 2] = ["en", "zh"];

    /// The language of a code or a locale, such as `zh` or `zh_CN.UTF-8`.
    pub fn of_locale(locale: &str) -> Option<Language> {
        let code = locale.split(['-', '_', '.']).next()?;
        Self::ALL
            .into_iter()
            .find(|language| language.code().eq_ignore_ascii_case(code))
    }

    pub fn code(self) -> &'static str {
        Self::CODES[self as usize]
    }

    /// The one in which this thread turns messages into text.
    pub fn current() -> Language {
        CURRENT.get()
    }

    pub fn make_current(self) {
        CURRENT.set(self);
    }

    /// Does some work with this language current.
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        let before = CURRENT.replace(self);
        let result = work();
        CURRENT.set(before);
        result
    }
}
