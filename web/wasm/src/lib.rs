//! The routes as a WebAssembly module, which `web/page/js/backends/worker.js` runs.
//!
//! Only text goes in and out, so there is no generated glue, and the build needs no tool but Rust's own target.

use std::sync::LazyLock;

use slidewise::api::Api;
use slidewise::{Options, Solver};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn post_line(text: *const u8, length: usize);
    fn report_panic(text: *const u8, length: usize);
}

static API: LazyLock<Api> = LazyLock::new(|| {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        // SAFETY: the host only reads the text.
        unsafe { report_panic(text.as_ptr(), text.len()) }
    }));
    Api::new(Solver::with_cache(Some("tables".into())), Options::default())
});

/// Room for `length` bytes, to be filled and handed to [`answer`].
#[unsafe(no_mangle)]
pub extern "C" fn allocate(length: usize) -> *mut u8 {
    Box::into_raw(vec![0u8; length].into_boxed_slice()).cast()
}

/// Answers a request in JSON Lines, through `post_line`.
///
/// # Safety
///
/// Each pointer must come from [`allocate`] with that length, and is freed here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn answer(route: *mut u8, route_length: usize, body: *mut u8, body_length: usize) {
    // SAFETY: `allocate` made these from boxes of these lengths.
    let [route, body] = [(route, route_length), (body, body_length)]
        .map(|(start, length)| unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(start, length)) });
    // SAFETY: the host only reads the line.
    let post = |line: &str| unsafe { post_line(line.as_ptr(), line.len()) };
    API.answer_in_lines(&String::from_utf8_lossy(&route), &body, post);
}
