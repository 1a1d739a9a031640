//! Long work reports its progress here, and learns here that it should stop.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::diagnostic::{Result, bail};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static BUSY: AtomicBool = AtomicBool::new(false);
static DONE: AtomicU64 = AtomicU64::new(0);
static TASK: Mutex<Option<(&'static str, u64, Instant)>> = Mutex::new(None);

/// Asks the running statement to stop, or withdraws the request.
pub fn set_interrupted(interrupted: bool) {
    INTERRUPTED.store(interrupted, Relaxed);
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

pub fn check() -> Result<()> {
    if is_interrupted() {
        bail!("stopped by Ctrl-C; nothing was changed");
    }
    Ok(())
}

/// The outermost task that is running.
pub struct Progress {
    pub label: &'static str,
    pub done: u64,
    /// Zero when the amount of work isn't known.
    pub total: u64,
    pub elapsed: Duration,
}

pub fn progress() -> Option<Progress> {
    let (label, total, started) = (*TASK.lock().ok()?)?;
    Some(Progress { label, done: DONE.load(Relaxed), total, elapsed: started.elapsed() })
}

/// A piece of work in steps. Tasks inside another task stay silent.
pub(crate) struct Task {
    outermost: bool,
}

impl Task {
    pub fn start(label: &'static str, steps: usize) -> Self {
        let outermost = !BUSY.load(Relaxed) && !BUSY.swap(true, Relaxed);
        if outermost && let Ok(mut task) = TASK.lock() {
            DONE.store(0, Relaxed);
            *task = Some((label, steps as u64, Instant::now()));
        }
        Self { outermost }
    }

    pub fn step(&self) -> Result<()> {
        if self.outermost {
            DONE.fetch_add(1, Relaxed);
        }
        check()
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        if self.outermost
            && let Ok(mut task) = TASK.lock()
        {
            *task = None;
            BUSY.store(false, Relaxed);
        }
    }
}
