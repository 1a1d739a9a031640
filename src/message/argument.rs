//! What can stand in a message's gaps.

use std::borrow::Cow;

use super::{Form, Message};

/// A value that a message can hold. Users' text stays as it is, in every language.
pub trait Argument {
    fn to_message(&self) -> Message;
}

impl Argument for Message {
    fn to_message(&self) -> Message {
        self.clone()
    }
}

/// A count can choose between a singular and a plural.
impl Argument for usize {
    fn to_message(&self) -> Message {
        Message(Form::Count(*self))
    }
}

impl<T: Argument> Argument for Box<T> {
    fn to_message(&self) -> Message {
        T::to_message(self)
    }
}

impl<T: Argument + ?Sized> Argument for &T {
    fn to_message(&self) -> Message {
        T::to_message(self)
    }
}

macro_rules! shown_as_they_are {
    ($($type:ty),*) => {
        $(impl Argument for $type {
            fn to_message(&self) -> Message {
                Message(Form::Plain(self.to_string().into()))
            }
        })*
    };
}

shown_as_they_are!(
    str,
    String,
    Cow<'_, str>,
    char,
    f64,
    u16,
    u32,
    u64,
    i64,
    std::path::Display<'_>
);
