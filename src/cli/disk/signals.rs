//! A signal that comes during a write stops the write, and takes effect once its drafts are cleared
//! away.

use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

use libc::{SIG_IGN, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ, c_int, sighandler_t};

static CAUGHT: AtomicI32 = AtomicI32::new(0);

/// Each signal with the handler that it had. Dropping this puts them back, and lets a waiting
/// signal through.
pub struct Held([(c_int, sighandler_t); 5]);

extern "C" fn postpone(signal: c_int) {
    CAUGHT.store(signal, SeqCst);
    regfit::watch::set_interrupted(true);
}

/// Postpones the signals that would end the program.
pub fn hold() -> Held {
    // SAFETY: the handler only stores to atomics.
    Held(
        [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ].map(|signal| unsafe {
            // With SIGXFSZ ignored, a file past the system's limit on size is an ordinary error.
            let earlier = libc::signal(
                signal,
                if signal == SIGXFSZ {
                    SIG_IGN
                } else {
                    postpone as *const () as usize
                },
            );
            if earlier == SIG_IGN {
                libc::signal(signal, SIG_IGN);
            }
            (signal, earlier)
        }),
    )
}

impl Drop for Held {
    fn drop(&mut self) {
        // SAFETY: these are the handlers that were there before.
        unsafe {
            for (signal, earlier) in self.0 {
                libc::signal(signal, earlier);
            }
            if let signal @ 1.. = CAUGHT.swap(0, SeqCst) {
                libc::raise(signal);
            }
        }
    }
}
