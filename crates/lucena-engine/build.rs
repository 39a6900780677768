//! Chooses the network to embed: the shipped one, or the file that `LUCENA_EVALFILE` names.

use std::{env, fs, path::PathBuf};

fn main() {
    println!("cargo::rerun-if-env-changed=LUCENA_EVALFILE");
    let named = env::var_os("LUCENA_EVALFILE").filter(|name| !name.is_empty());
    let path = PathBuf::from(named.unwrap_or("networks/default.lnn".into()));
    println!("cargo::rerun-if-changed={}", path.display());
    match fs::read(&path) {
        Ok(file) if !file.starts_with(b"LUCENANN") => {
            println!("cargo::error={} is not a Lucena network", path.display());
        }
        Ok(file) if !has_its_checksum(&file) => {
            println!("cargo::error={} is cut short or damaged", path.display());
        }
        Ok(_) => {
            let path = std::path::absolute(&path).expect("the file has just been read");
            println!("cargo::rustc-env=LUCENA_NETWORK_PATH={}", path.display());
        }
        Err(error) => println!("cargo::error=cannot read {}: {error}", path.display()),
    }
}

/// Every format has the CRC-32 of all that follows at offset 12.
fn has_its_checksum(file: &[u8]) -> bool {
    let Some((start, rest)) = file.split_at_checked(16) else { return false };
    start.ends_with(&crc32fast::hash(rest).to_le_bytes())
}
