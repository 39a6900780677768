//! The manual page, made from the same text as `--help`.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;

/// One page with a section for each subcommand, so that there is one file to install.
pub fn write(mut program: Command, out: &mut dyn Write) -> io::Result<()> {
    program = program.disable_help_subcommand(true);
    program.build();
    let page = Man::new(program.clone()).source(concat!("lucena ", env!("CARGO_PKG_VERSION")));
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    page.render_options_section(out)?;
    for command in program.get_subcommands() {
        let part = Man::new(command.clone());
        let mut text = Vec::new();
        part.render_synopsis_section(&mut text)?;
        part.render_description_section(&mut text)?;
        part.render_options_section(&mut text)?;
        writeln!(out, ".SH {}", command.get_name().to_uppercase())?;
        for line in String::from_utf8_lossy(&text).lines() {
            writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
    }
    Ok(())
}
