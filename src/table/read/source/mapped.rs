//! A large file, mapped into memory, that another program may change while it is read.
//!
//! Touching a page that the file no longer has raises SIGBUS. The handler puts zeros in its place,
//! so that the reader comes to its end; the change is then told, and what was read is thrown away.

use std::fs::{File, Metadata};
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use memmap2::Mmap;

/// What tells one state of a plain file from another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    length: u64,
    modified: SystemTime,
}

impl Stamp {
    /// A pipe or a device has none.
    pub fn of(metadata: io::Result<Metadata>) -> Option<Self> {
        let metadata = metadata.ok().filter(Metadata::is_file)?;
        Some(Self {
            length: metadata.len(),
            modified: metadata.modified().ok()?,
        })
    }
}

/// One map, where the signal handler can find it without a lock.
struct Slot {
    start: AtomicUsize,
    /// Zero while there is no map.
    end: AtomicUsize,
    has_faulted: AtomicBool,
    file: Mutex<Option<(File, Option<Stamp>)>>,
}

static SLOTS: [Slot; 32] = [const {
    Slot {
        start: AtomicUsize::new(0),
        end: AtomicUsize::new(0),
        has_faulted: AtomicBool::new(false),
        file: Mutex::new(None),
    }
}; 32];

impl Slot {
    fn has_changed(&self) -> bool {
        let differs = |(file, stamp): &(File, Option<Stamp>)| Stamp::of(file.metadata()) != *stamp;
        self.has_faulted.load(SeqCst)
            || self
                .file
                .lock()
                .is_ok_and(|file| file.as_ref().is_some_and(differs))
    }
}

/// Whether a file has changed under a reader that is still at work.
pub fn is_reading_changed_file() -> bool {
    SLOTS.iter().any(Slot::has_changed)
}

/// A file's bytes, read from it as they are touched.
pub struct Mapped {
    pub(super) map: Mmap,
    slot: &'static Slot,
    has_changed: Arc<AtomicBool>,
}

impl Mapped {
    /// Gives `None` if too many files are mapped already. `has_changed` is set when the map is
    /// dropped.
    pub(super) fn new(
        file: &File,
        stamp: Option<Stamp>,
        has_changed: &Arc<AtomicBool>,
    ) -> io::Result<Option<Self>> {
        let free = SLOTS
            .iter()
            .find_map(|slot| Some((slot, slot.file.lock().ok().filter(|file| file.is_none())?)));
        let Some((slot, mut watched)) = free else {
            return Ok(None);
        };
        #[cfg(unix)]
        bus_errors::catch();
        // SAFETY: the map is only read, lost pages read as zeros, and nothing read from a changed
        // file is kept.
        let map = unsafe { Mmap::map(file) }?;
        *watched = Some((file.try_clone()?, stamp));
        slot.start.store(map.as_ptr().addr(), SeqCst);
        slot.end.store(map.as_ptr().addr() + map.len(), SeqCst);
        Ok(Some(Self {
            map,
            slot,
            has_changed: has_changed.clone(),
        }))
    }
}

impl Drop for Mapped {
    fn drop(&mut self) {
        self.has_changed.fetch_or(self.slot.has_changed(), SeqCst);
        self.slot.end.store(0, SeqCst);
        self.slot.has_faulted.store(false, SeqCst);
        if let Ok(mut file) = self.slot.file.lock() {
            *file = None;
        }
    }
}

#[cfg(unix)]
mod bus_errors {
    use std::sync::OnceLock;
    use std::sync::atomic::Ordering::SeqCst;

    use libc::{c_int, c_void};

    use super::SLOTS;

    static EARLIER: OnceLock<libc::sigaction> = OnceLock::new();

    pub fn catch() {
        // SAFETY: zeros are a valid `sigaction`, and the handler makes only system calls and atomic
        // accesses.
        EARLIER.get_or_init(|| unsafe {
            let mut earlier = std::mem::zeroed();
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = handle as *const () as usize;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
            libc::sigaction(libc::SIGBUS, &action, &mut earlier);
            earlier
        });
    }

    extern "C" fn handle(signal: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
        // SAFETY: the system gives a valid `info`, and the pages that are replaced are those of one
        // live map.
        unsafe {
            let address = (*info).si_addr().addr();
            for slot in &SLOTS {
                let pages = slot.start.load(SeqCst)..slot.end.load(SeqCst);
                if pages.contains(&address) {
                    slot.has_faulted.store(true, SeqCst);
                    let flags = libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANON;
                    let start = pages.start as *mut c_void;
                    if libc::mmap(start, pages.len(), libc::PROT_READ, flags, -1, 0)
                        != libc::MAP_FAILED
                    {
                        return;
                    }
                }
            }
            // The fault is someone else's. It comes again on return, and goes where it would have
            // gone.
            libc::sigaction(
                signal,
                EARLIER.get().map_or(std::ptr::null(), std::ptr::from_ref),
                std::ptr::null_mut(),
            );
        }
    }
}
