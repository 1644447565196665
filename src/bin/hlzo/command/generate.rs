//! Generates the manual pages and shell completions.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::{Args, Document};
use crate::io::stdio::open_stdout;

pub fn print_document(document: Document) -> io::Result<()> {
    let mut command = Args::command();
    command.build();
    let mut text = Vec::new();
    match document {
        Document::Man => Man::new(command).render(&mut text)?,
        Document::ManIndex => {
            for subcommand in command.get_subcommands() {
                Man::new(subcommand.clone()).render(&mut text)?;
            }
        }
        Document::Bash => clap_complete::generate(Shell::Bash, &mut command, "hlzo", &mut text),
        Document::Zsh => clap_complete::generate(Shell::Zsh, &mut command, "hlzo", &mut text),
        Document::Fish => clap_complete::generate(Shell::Fish, &mut command, "hlzo", &mut text),
    }
    open_stdout()?.write_all(&text)
}
