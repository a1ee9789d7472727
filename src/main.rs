use std::alloc::{GlobalAlloc, Layout};
use std::io::Write;
use std::process::{self, ExitCode};

use mimalloc::MiMalloc;

fn main() -> ExitCode {
    firlens::main()
}

/// Under a memory cap it ends the run as any other limit does, where Rust would abort.
struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: each call and its result are passed on unchanged, and nothing unwinds.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { MiMalloc.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { MiMalloc.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { MiMalloc.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { MiMalloc.dealloc(block, layout) }
    }
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() { out_of_memory() } else { block }
}

#[cold]
fn out_of_memory() -> ! {
    // The lock is kept, so that only one thread exits.
    let mut errors = std::io::stderr().lock();
    _ = errors.write_all(b"error: out of memory: this input needs more than the system's limit allows\n");
    process::exit(2)
}
