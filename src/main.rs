#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    barrier_lab::cli::main()
}

#[cfg(target_arch = "wasm32")]
fn main() {}
