// It takes memory from the system in large pages, which saves a sixth of the time on a large file.
#[cfg(not(target_arch = "wasm32"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    barrier_lab::run_command_line()
}

#[cfg(target_arch = "wasm32")]
fn main() {}
