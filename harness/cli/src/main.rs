//! The `flankbench` command.

fn main() -> std::process::ExitCode {
    flankbench::main([])
}
