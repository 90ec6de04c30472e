//! The `amaze` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    amazeingly::run_command_line()
}
