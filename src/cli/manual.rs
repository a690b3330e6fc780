//! The commands that print something built in.

use clap_mangen::roff::{Roff, bold, roman};
use color_eyre::eyre::Result;

use super::common::{Exit, print};
use crate::import::{CATALOG_QUERY, IBM_I_QUERY, System};
use crate::store::json_schema;
use crate::text::join;

#[derive(Debug, clap::Subcommand)]
pub enum Manual {
    /// Print a catalog query whose result `import tables` reads
    Query {
        /// The system whose catalog the query is for
        #[arg(long, default_value = "db2")]
        system: System,
    },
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
    /// `program` is the whole command line's definition.
    pub fn run(self, mut program: clap::Command) -> Result<Exit> {
        let mut bytes = Vec::new();
        match self {
            Self::Query {
                system: System::Db2,
            } => bytes = CATALOG_QUERY.into(),
            Self::Query { .. } => bytes = IBM_I_QUERY.into(),
            Self::Schema => bytes = json_schema().into(),
            Self::Completions { shell } => {
                clap_complete::generate(shell, &mut program, "stageplan", &mut bytes);
            }
            Self::Man => bytes = man_page(program)?,
        }
        print(bytes)?;
        Ok(Exit::Success)
    }
}

/// One page, with a section for each command.
fn man_page(program: clap::Command) -> std::io::Result<Vec<u8>> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let man = clap_mangen::Man::new(program.clone());
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    let mut commands = Roff::new();
    commands.control("SH", ["COMMANDS"]);
    describe_commands(&mut commands, &program);
    commands.to_writer(&mut page)?;
    man.render_extra_section(&mut page)?;
    Ok(page)
}

fn describe_commands(page: &mut Roff, parent: &clap::Command) {
    for command in parent.get_subcommands() {
        if command.has_subcommands() {
            describe_commands(page, command);
            continue;
        }
        page.control("SS", [command.get_bin_name().unwrap_or_default()]);
        page.text([roman(join(command.get_about(), ""))]);
        for argument in command.get_arguments() {
            let mut help = join(argument.get_help(), "");
            let values = argument.get_possible_values();
            if argument.get_action().takes_values() && !values.is_empty() {
                let names = values.iter().map(|value| value.get_name());
                help += &format!(" ({})", join(names, ", "));
            }
            let short = argument.get_short().map(|letter| format!("-{letter}, "));
            page.control("TP", []);
            page.text([bold(format!("{}{argument}", short.unwrap_or_default()))]);
            page.text([roman(help)]);
        }
    }
}
