//! The commands that print something built in.

use clap::CommandFactory;

use super::{Arguments, Exit, Result, print};
use crate::import::CATALOG_QUERY;
use crate::store::json_schema;

#[derive(Debug, clap::Subcommand)]
pub enum Manual {
    /// Print the Db2 catalog query whose listing `import tables` reads
    Query,
    /// Print the scenario's JSON Schema, for editors
    Schema,
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

impl Manual {
    pub fn run(self) -> Result<Exit> {
        let mut bytes = Vec::new();
        match self {
            Self::Query => bytes = CATALOG_QUERY.into(),
            Self::Schema => bytes = json_schema().into(),
            Self::Completions { shell } => {
                clap_complete::generate(shell, &mut Arguments::command(), "stageplan", &mut bytes);
            }
            Self::Man => bytes = man_page()?,
        }
        print(bytes)?;
        Ok(Exit::Success)
    }
}

/// One page, with a section for each command.
fn man_page() -> std::io::Result<Vec<u8>> {
    let mut program = Arguments::command().disable_help_subcommand(true);
    let mut page = Vec::new();
    program.build();
    let man = clap_mangen::Man::new(program.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    page.extend(b".SH COMMANDS\n");
    let commands = program
        .get_subcommands()
        .flat_map(|command| [command].into_iter().chain(command.get_subcommands()));
    for command in commands.filter(|command| !command.has_subcommands()) {
        let man = clap_mangen::Man::new(command.clone());
        let mut section = Vec::new();
        man.render_synopsis_section(&mut section)?;
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        let heading = format!(".SS \"{}\"", command.get_bin_name().unwrap_or_default());
        let section = String::from_utf8_lossy(&section).replace(".SH SYNOPSIS", &heading);
        page.extend(
            section
                .replace(".SH DESCRIPTION", ".PP")
                .replace(".SH OPTIONS\n", "")
                .bytes(),
        );
    }
    man.render_extra_section(&mut page)?;
    Ok(page)
}
