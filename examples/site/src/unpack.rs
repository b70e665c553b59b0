//! Unpacks the engine in the browser. LZMA makes it a third smaller than gzip does, and not every host compresses at all.

use std::cell::RefCell;
use std::io::Read;

use lzma_rust2::LzmaReader;

thread_local! {
    static BYTES: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Gives the buffer this length, and says where it lies.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BYTES.with_borrow_mut(|bytes| {
        bytes.resize(length, 0);
        bytes.as_mut_ptr()
    })
}

/// Replaces the buffer's bytes with what they hold, and returns the new length. It is 0 if they cannot be read.
#[unsafe(no_mangle)]
pub extern "C" fn unpack() -> usize {
    let packed = BYTES.take();
    let Ok(mut reader) = LzmaReader::new_mem_limit(&packed[..], u32::MAX, None) else { return 0 };
    BYTES.with_borrow_mut(|bytes| reader.read_to_end(bytes).unwrap_or(0))
}
