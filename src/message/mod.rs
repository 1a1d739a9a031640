//! Every word that regfit generates is a message: a name in the catalogues of `locales/`, with its
//! arguments.
//!
//! A message becomes text only when it is shown, in the language that is current then. Code never
//! builds a sentence from parts, and never reads one.

mod argument;
mod language;
mod spacing;
mod words;

use std::fmt;
use std::sync::Arc;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};

pub use argument::Argument;
pub use language::Language;
pub(crate) use spacing::is_han;
pub use words::{Noun, counted, grouped, listed, listed_up_to};

/// Made by `build.rs`.
#[doc(hidden)]
#[allow(non_camel_case_types)]
pub mod catalogue {
    include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));
}

/// An entry of the catalogues.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u16);

/// Words to show, in no language yet.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Message(Form);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Form {
    Plain(Arc<str>),
    Count(usize),
    List(Arc<[Message]>),
    Entry {
        key: Key,
        attribute: Option<&'static str>,
        arguments: Arc<[(&'static str, Message)]>,
    },
}

/// `msg!(no_column, name, rows = table.rows)`: a message by its name, with each of its arguments.
#[macro_export]
macro_rules! msg {
    ($name:ident $(, $argument:ident $(= $value:expr)?)* $(,)?) => {{
        let _ = $crate::message::catalogue::$name { $($argument: ()),* };
        let arguments = [$((stringify!($argument), $crate::msg!(@value $argument $($value)?))),*];
        $crate::message::Message::new($crate::key!($name), &arguments)
    }};
    (@value $argument:ident) => { $crate::message::Argument::to_message(&$argument) };
    (@value $argument:ident $value:expr) => { $crate::message::Argument::to_message(&$value) };
}

/// `key!(help_fit)`: a message's key, for a constant.
#[macro_export]
macro_rules! key {
    ($name:ident) => {
        $crate::message::catalogue::$name::KEY
    };
}

pub use {key, msg};

impl Key {
    /// The message, which must have no arguments.
    pub fn message(self) -> Message {
        Message::new(self, &[])
    }

    fn source(self, language: Language) -> &'static str {
        catalogue::SOURCES[usize::from(self.0)][language as usize]
    }

    fn format(
        self,
        attribute: Option<&str>,
        arguments: &[(&'static str, Message)],
    ) -> Option<String> {
        let language = Language::current();
        let source = self.source(language);
        let mut bundle = FluentBundle::new(vec![language.code().parse().ok()?]);
        bundle.set_use_isolating(language == Language::Chinese);
        bundle
            .add_resource(FluentResource::try_new(source.to_string()).ok()?)
            .ok()?;
        let entry = bundle.get_message(source.split(' ').next()?)?;
        let pattern = attribute.map_or(entry.value(), |name| {
            Some(entry.get_attribute(name)?.value())
        })?;
        let mut values = FluentArgs::new();
        for (name, argument) in arguments {
            match argument.0 {
                Form::Count(count) => values.set(*name, count),
                _ => values.set(*name, argument.to_string()),
            }
        }
        let text = bundle.format_pattern(pattern, Some(&values), &mut Vec::new());
        Some(match language {
            Language::English => text.into_owned(),
            Language::Chinese => spacing::around_gaps(&text),
        })
    }
}

impl Message {
    /// Use `msg!`, which checks the arguments.
    #[doc(hidden)]
    pub fn new(key: Key, arguments: &[(&'static str, Message)]) -> Message {
        Message(Form::Entry {
            key,
            attribute: None,
            arguments: arguments.into(),
        })
    }

    /// Text that is the same in every language: a name, code, or what the user wrote.
    pub fn plain(text: impl AsRef<str>) -> Message {
        text.as_ref().to_message()
    }

    /// Whether it is this entry, whatever its arguments.
    pub fn is(&self, wanted: Key) -> bool {
        matches!(self.0, Form::Entry { key, .. } if key == wanted)
    }

    /// Its attributes whose names start so, in order: an error's `.hint` and `.hint_2`, or a page's
    /// paragraphs.
    pub fn attributes(&self, prefix: &str) -> Vec<Message> {
        let Form::Entry {
            key,
            attribute: None,
            arguments,
        } = &self.0
        else {
            return Vec::new();
        };
        let lines = key.source(Language::English).lines();
        let names = lines.filter_map(|line| line.strip_prefix("    .")?.split(' ').next());
        let attribute = |name| {
            Message(Form::Entry {
                key: *key,
                attribute: Some(name),
                arguments: arguments.clone(),
            })
        };
        names
            .filter(|name| name.starts_with(prefix))
            .map(attribute)
            .collect()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Form::Plain(text) => f.write_str(text),
            Form::Count(count) => write!(f, "{count}"),
            Form::List(items) => f.write_str(
                &Vec::from_iter(items.iter().map(Message::to_string))
                    .join(&msg!(list_separator).to_string()),
            ),
            Form::Entry {
                key,
                attribute,
                arguments,
            } => f.write_str(
                key.format(*attribute, arguments)
                    .as_deref()
                    .unwrap_or(key.source(Language::English)),
            ),
        }
    }
}

impl From<&Message> for String {
    fn from(message: &Message) -> String {
        message.to_string()
    }
}

impl From<Message> for String {
    fn from(message: Message) -> String {
        message.to_string()
    }
}

#[cfg(test)]
mod tests;
