fn main() -> std::process::ExitCode {
    kg::run(std::env::args_os())
}
