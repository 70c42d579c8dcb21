//! The binary's allocator. A check is mostly small allocations on several threads, which the system's is slow at.

use std::alloc::{GlobalAlloc, Layout};

use mimalloc::MiMalloc;

/// mimalloc, with two medium block sizes instead of twelve. It gives each such size 512 KiB on each thread, all of
/// which Linux clears when it backs them with huge pages: a quarter of a check's memory, for a few blocks.
pub struct Allocator;

fn rounded(size: usize) -> usize {
    const KIB: usize = 1024;
    match size {
        _ if size <= 10 * KIB || size > 80 * KIB => size,
        _ if size <= 32 * KIB => 32 * KIB,
        _ => 80 * KIB,
    }
}

fn padded(layout: Layout) -> Layout {
    Layout::from_size_align(rounded(layout.size()), layout.align()).unwrap_or(layout)
}

// SAFETY: each call is passed on with a layout that is no smaller, and one layout is always padded alike.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { MiMalloc.alloc(padded(layout)) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { MiMalloc.dealloc(block, padded(layout)) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { MiMalloc.realloc(block, padded(layout), rounded(size)) }
    }
}
