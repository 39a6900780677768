//! Lucena: UCI for programs, subcommands for people.

use std::{env, process::ExitCode};

fn main() -> ExitCode {
    lucena::main(env::args_os().collect()).into()
}
