//! WebAssembly has one thread, so there the search pauses now and then to read commands.
//!
//! A pause suspends the whole program and lets the host's event loop run. `bindings/wasm` builds
//! that in with Asyncify, which follows only direct calls and those to a search's monitor.

#[cfg(target_family = "wasm")]
pub use self::wasm::{host_has_input, listen_while};

/// Outside WebAssembly this does nothing, because another thread reads.
#[cfg(not(target_family = "wasm"))]
pub fn listen_while(_: &crate::Inbox, _: &crate::Output, _waits: impl Fn() -> bool) {}

#[cfg(target_family = "wasm")]
mod wasm {
    use std::{cell::RefCell, io};

    use crate::{Inbox, Output, handle_line, inbox::RESERVED_BYTES, read_line};

    thread_local! {
        static LINE: RefCell<Vec<u8>> = RefCell::new(Vec::with_capacity(RESERVED_BYTES));
    }

    #[allow(unsafe_code, reason = "an import cannot be declared without it")]
    #[link(wasm_import_module = "lucena")]
    unsafe extern "C" {
        /// Whether a line, or the end of the input, can be read. It pauses until one can if
        /// `waits`, and otherwise only if the host has not had a turn for a while.
        pub safe fn host_has_input(waits: bool) -> bool;
    }

    /// Reads what has come, and waits for more as long as `waits` holds.
    pub fn listen_while(inbox: &Inbox, output: &Output, waits: impl Fn() -> bool) {
        while !inbox.is_input_blocked() && host_has_input(waits()) {
            LINE.with_borrow_mut(|bytes| {
                let line = read_line(&mut io::stdin().lock(), bytes);
                if line
                    .is_none_or(|is_whole| handle_line(bytes, is_whole, inbox, output).is_break())
                {
                    inbox.close();
                }
            });
        }
    }
}
