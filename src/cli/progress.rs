//! A bar on stderr for work that takes longer than a second.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use regfit::{msg, watch};

const PATIENCE: Duration = Duration::from_secs(1);

/// The bar, while one is shown. The default one is never shown.
#[derive(Clone, Default)]
pub struct Bar(Arc<Mutex<Option<ProgressBar>>>);

impl Bar {
    /// Watches from a thread of its own for as long as the program runs.
    pub fn start() -> Bar {
        let bar = Bar::default();
        let watcher = bar.clone();
        // Without the thread there is only no bar.
        let _ = std::thread::Builder::new().spawn(move || {
            loop {
                std::thread::sleep(Duration::from_millis(100));
                watcher.update();
            }
        });
        bar
    }

    fn update(&self) {
        let Ok(mut shown) = self.0.lock() else { return };
        let Some(progress) = watch::progress().filter(|progress| progress.elapsed > PATIENCE)
        else {
            return shown.take().iter().for_each(ProgressBar::finish_and_clear);
        };
        let bar = shown.get_or_insert_with(|| {
            let template = if progress.total > 0 {
                "{msg} {bar:30} {percent}%"
            } else {
                "{msg} {spinner}"
            };
            ProgressBar::new(progress.total).with_style(
                ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()),
            )
        });
        super::language::announced().make_current();
        let label = progress.label.message();
        let seconds = progress.elapsed.as_secs();
        bar.set_message(msg!(progress_with_seconds, label, seconds).to_string());
        bar.set_position(progress.done);
    }

    /// Before anything else is printed.
    pub fn clear(&self) {
        self.0
            .lock()
            .ok()
            .and_then(|mut shown| shown.take())
            .iter()
            .for_each(ProgressBar::finish_and_clear);
    }
}
