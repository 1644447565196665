//! The options -1 to -9.

use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches};

/// The last of the flags -1 to -9.
#[derive(Clone, Copy)]
pub struct Level(pub Option<u8>);

const LEVELS: [&str; 9] = ["1", "2", "3", "4", "5", "6", "7", "8", "9"];

impl clap::Args for Level {
    fn augment_args(command: Command) -> Command {
        command.args(LEVELS.into_iter().zip('1'..).map(|(id, digit)| {
            let flag = Arg::new(id)
                .short(digit)
                .action(ArgAction::SetTrue)
                .overrides_with_all(LEVELS);
            match digit {
                '1' => flag
                    .long("fast")
                    .help("Compress fast, as by default; -2 to -6 are the same"),
                '9' => flag
                    .long("best")
                    .help("Compress smallest and slowest; -7 and -8 come close"),
                _ => flag.hide(true),
            }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Level {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let selected = (1..).zip(LEVELS).find(|(_, id)| matches.get_flag(id));
        Ok(Self(selected.map(|(level, _)| level)))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|level| *self = level)
    }
}
