use barrier_lab::internals::simulate::compression::{Cost, Event};
use barrier_lab::internals::wording::compression::amount;

use super::{color, depth, run};

/// Metadata, pixels read and pixels written.
fn bytes_of_step(text: &str, step: u32) -> [u64; 3] {
    let Cost { metadata, pixels_read, pixels_written, .. } =
        Event::sum(run(text).compression.events(step..=step))[0].cost;
    [metadata, pixels_read, pixels_written]
}

const READ: &str = "barrier r RENDER_TARGET -> PIXEL_SHADER_RESOURCE";

#[test]
fn clears_and_an_eliminate_at_1080p() {
    let body = format!("clear_rtv r\ndraw rtv=r rect=0,0,960,1080\n{READ}");
    assert_eq!(bytes_of_step(&color(" size=1920x1080", &body), 1), [16_200, 0, 0]);
    assert_eq!(bytes_of_step(&color("|DENY_COMPRESSION_DATA size=1920x1080", &body), 1), [0, 0, 8_294_400]);
    assert_eq!(bytes_of_step(&color(" size=1920x1080", &body), 3), [2 * 16_200, 0, 4_147_200]);
}

#[test]
fn a_pass_with_nothing_to_do_only_reads_the_metadata() {
    assert_eq!(bytes_of_step(&color("", READ), 1), [512, 0, 0]);
}

#[test]
fn each_pass_touches_its_own_share() {
    let (tiles, tile) = (1024, 64 * 4);
    let body = format!("clear_rtv r\ndraw rtv=r rect=0,0,256,64\n{READ}\nbarrier r PIXEL_SHADER_RESOURCE -> COMMON");
    assert_eq!(bytes_of_step(&color("|ALLOW_DCC", &body), 3), [2 * tiles, tiles * tile, tiles * tile]);
    let msaa = color(" samples=8", &body);
    assert_eq!(bytes_of_step(&msaa, 3), [2 * 512 + 2 * tiles * 64 * 4, 0, 768 * tile * 8]);
    assert_eq!(bytes_of_step(&msaa, 4), [2 * tiles * 64 * 4, tiles * tile * 8, tiles * tile * 8]);
    let planes = depth(
        "",
        "clear_dsv d\nbarrier d[1] DEPTH_WRITE -> COMMON\nbarrier d[0] DEPTH_WRITE -> COMMON\nbarrier d COMMON -> DEPTH_READ",
    );
    assert_eq!(bytes_of_step(&planes, 2), [2 * 4 * tiles, tiles * 64, tiles * 64]);
    assert_eq!(bytes_of_step(&planes, 3), [2 * 4 * tiles, tiles * tile, tiles * tile]);
    assert_eq!(bytes_of_step(&planes, 4), [4 * tiles, tiles * tile, 0]);
}

#[test]
fn totals_count_each_pass_once_for_a_barrier_and_resource() {
    let totals = run(&color(" mips=3 array=2", &format!("clear_rtv r\n{READ}"))).compression.totals();
    assert_eq!(
        (totals.passes, totals.drains, totals.of_passes.pixels_written),
        (1, 1, 2 * 4 * (65_536 + 16_384 + 4096))
    );
}

#[test]
fn amounts_have_three_figures() {
    let amounts = [0, 1023, 1024, 16_200, 10_239, 4_147_200, 300 << 20].map(amount).join(", ");
    assert_eq!(amounts.replace('\u{a0}', " "), "0 B, 1023 B, 1.00 KB, 15.8 KB, 10.0 KB, 3.96 MB, 300 MB");
}
