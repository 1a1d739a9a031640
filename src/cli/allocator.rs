//! mimalloc, with huge pages once a job has shown itself to be large, and an error when memory runs
//! out.
//!
//! Without huge pages, faulting in a large table costs as much as parsing it. With them from the
//! start, clearing pages that stay nearly empty is the largest cost of a small job.

use std::alloc::{GlobalAlloc, Layout};
use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use mimalloc::MiMalloc;

const LARGE_BYTES: usize = 1 << 17;
/// A job that makes this many large requests is a large one.
const LARGE_REQUESTS: usize = 100;
/// Under this, zeros are written at once, since a fresh page that is read and then written faults
/// twice. Writing more would hold up every thread, and Ctrl-C.
const UNTOUCHED_FROM: usize = 1 << 26;

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn allow_huge_pages(is_allowed: bool) {
    // SAFETY: this only sets a flag of the process. A kernel that lacks the flag refuses, which
    // costs only time.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::prctl(
            libc::PR_SET_THP_DISABLE,
            libc::c_ulong::from(!is_allowed),
            0usize,
            0usize,
            0usize,
        )
    };
}

#[inline]
fn notice(bytes: usize) {
    static REQUESTS: AtomicUsize = AtomicUsize::new(0);
    // The very first request counts too, since it comes before `main` could switch huge pages off.
    if bytes >= LARGE_BYTES || REQUESTS.load(Relaxed) == 0 {
        let earlier = REQUESTS.fetch_add(1, Relaxed);
        if earlier == 0 || earlier == LARGE_REQUESTS {
            allow_huge_pages(earlier > 0);
        }
    }
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        out_of_memory()
    } else {
        block
    }
}

/// An allocator may not unwind, so the program ends here, with the status of any other error.
#[cold]
fn out_of_memory() -> ! {
    // The lock is never given back, so only one thread speaks.
    let mut stderr = std::io::stderr().lock();
    let _ = writeln!(stderr, "{}", super::language::last_words());
    std::process::exit(1)
}

// SAFETY: every call goes to mimalloc as it came, and nothing else here allocates.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        notice(layout.size());
        granted(unsafe { MiMalloc.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        notice(layout.size());
        if layout.size() >= UNTOUCHED_FROM {
            return granted(unsafe { MiMalloc.alloc_zeroed(layout) });
        }
        let block = granted(unsafe { MiMalloc.alloc(layout) });
        unsafe { block.write_bytes(0, layout.size()) };
        block
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        notice(size);
        granted(unsafe { MiMalloc.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { MiMalloc.dealloc(block, layout) }
    }
}
