fn main() -> std::process::ExitCode {
    lianlian::main()
}
