//! Puts dlmalloc in the place of the C library's allocator, which rounds every size up to a power
//! of two and never merges free blocks, and so wastes half of the memory that a program may use.

use std::ffi::c_int;
use std::ptr;

use dlmalloc::Dlmalloc;

static mut HEAP: Dlmalloc = Dlmalloc::new();

#[expect(static_mut_refs, reason = "there is one thread, and the allocator is not re-entered")]
unsafe fn heap() -> &'static mut Dlmalloc {
    unsafe { &mut HEAP }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn malloc(size: usize) -> *mut u8 {
    unsafe { heap().c_malloc(size) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn calloc(count: usize, size: usize) -> *mut u8 {
    count.checked_mul(size).map_or(ptr::null_mut(), |total| unsafe { heap().calloc(total, 1) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn realloc(block: *mut u8, size: usize) -> *mut u8 {
    unsafe { heap().c_realloc(block, size) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn posix_memalign(block: &mut *mut u8, alignment: usize, size: usize) -> c_int {
    const OUT_OF_MEMORY: c_int = 48;
    *block = unsafe { heap().c_memalign(alignment, size) };
    if block.is_null() { OUT_OF_MEMORY } else { 0 }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn free(block: *mut u8) {
    unsafe { heap().c_free(block) }
}
