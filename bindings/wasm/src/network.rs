//! The network, which the host downloads as a file of its own.

use std::io::{self, Read};

use lucena_engine::Network;

#[link(wasm_import_module = "lucena")]
unsafe extern "C" {
    /// Copies up to `room` further bytes of the network's file to `buffer`, and returns how many.
    fn host_read_network(buffer: *mut u8, room: usize) -> usize;
}

struct HostFile;

impl Read for HostFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the host writes only within the buffer.
        Ok(unsafe { host_read_network(buffer.as_mut_ptr(), buffer.len()) })
    }
}

/// Must be called before either program. Returns whether the network can be used.
#[unsafe(no_mangle)]
pub extern "C" fn load_network() -> bool {
    Network::read(HostFile).inspect_err(|error| eprintln!("{error}")).is_ok_and(Network::supply)
}
