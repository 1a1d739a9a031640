//! The language that a run starts in, and how other threads learn of a change.

use std::io::IsTerminal;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use regfit::diagnostic::Result;
use regfit::eval::{Event, Host, Interpreter};
use regfit::message::{Language, msg};

/// A position in `Language::ALL`.
static ANNOUNCED: AtomicUsize = AtomicUsize::new(0);
static LAST_WORDS: [OnceLock<String>; Language::ALL.len()] =
    [const { OnceLock::new() }; Language::ALL.len()];

/// The system's language on a terminal. Elsewhere output must not depend on the machine.
pub fn usual() -> Language {
    let locale = std::io::stdout().is_terminal().then(sys_locale::get_locale);
    let language = locale.flatten().as_deref().and_then(Language::of_locale);
    language.unwrap_or_default()
}

/// Tells the progress bar and the allocator, which work on any thread, of this thread's language.
pub fn announce() {
    let at = Language::current() as usize;
    LAST_WORDS[at].get_or_init(|| msg!(memory_ran_out).to_string());
    ANNOUNCED.store(at, Relaxed);
}

/// The language that was last announced.
pub fn announced() -> Language {
    Language::ALL[ANNOUNCED.load(Relaxed)]
}

/// What to say when memory runs out. It is written ahead, since by then it could not be.
pub fn last_words() -> &'static str {
    let words = LAST_WORDS[announced() as usize].get();
    words.map_or("", String::as_str)
}

/// A host that announces the script's language as the script runs.
pub struct Announcing<'a>(pub &'a mut dyn Host);

impl Host for Announcing<'_> {
    fn receive(&mut self, event: Event, interpreter: &Interpreter) -> Result<()> {
        announce();
        self.0.receive(event, interpreter)
    }
}
