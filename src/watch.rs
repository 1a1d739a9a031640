//! Long work reports its progress here, and learns here that it should stop.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::diagnostic::{Result, bail, error};
use crate::message::Key;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static BUSY: AtomicBool = AtomicBool::new(false);
static DONE: AtomicU64 = AtomicU64::new(0);
static TASK: Mutex<Option<(Key, u64, Instant)>> = Mutex::new(None);

/// Asks the running statement to stop, or withdraws the request.
pub fn set_interrupted(interrupted: bool) {
    INTERRUPTED.store(interrupted, Relaxed);
}

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// An error if the running statement has been asked to stop.
pub fn check() -> Result<()> {
    if is_interrupted() {
        bail!(stopped_ctrl_c_nothing);
    }
    Ok(())
}

/// Runs a long library call that can't be stopped. After Ctrl-C it finishes unseen, on a thread of
/// its own.
pub(crate) fn abandonable<T: Send + 'static>(
    is_long: bool,
    call: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    if !is_long {
        return Ok(call());
    }
    check()?;
    let (sender, receiver) = mpsc::channel();
    let worker = std::thread::Builder::new().spawn(move || drop(sender.send(call())));
    worker.map_err(|cause| error!(thread_cannot_started, cause = cause.to_string()))?;
    loop {
        match receiver.recv_timeout(Duration::from_millis(50)) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => check()?,
            Err(RecvTimeoutError::Disconnected) => bail!(work_ended_without_result),
        }
    }
}

/// The outermost task that is running.
pub struct Progress {
    pub label: Key,
    pub done: u64,
    /// Zero when the amount of work isn't known.
    pub total: u64,
    pub elapsed: Duration,
}

pub fn progress() -> Option<Progress> {
    let (label, total, started) = (*TASK.lock().ok()?)?;
    Some(Progress {
        label,
        done: DONE.load(Relaxed),
        total,
        elapsed: started.elapsed(),
    })
}

/// A piece of work in steps. Tasks inside another task stay silent.
pub(crate) struct Task {
    outermost: bool,
}

impl Task {
    pub fn start(label: Key, steps: usize) -> Self {
        let outermost = !BUSY.load(Relaxed) && !BUSY.swap(true, Relaxed);
        if outermost && let Ok(mut task) = TASK.lock() {
            DONE.store(0, Relaxed);
            *task = Some((label, steps as u64, Instant::now()));
        }
        Self { outermost }
    }

    /// Counts one step, and stops the work after Ctrl-C.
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
