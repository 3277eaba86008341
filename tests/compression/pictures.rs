use barrier_lab::Locale;
use barrier_lab::internals::d3d12::{Subresource, SubresourceBox};
use barrier_lab::internals::figure::compression::{Image, Loupe, Rgba, Sheet, fit};
use barrier_lab::internals::figure::{Shot, Theme, Tone, View, render};
use barrier_lab::internals::finding::{ResourceId, Subject};
use barrier_lab::internals::simulate::Analysis;
use barrier_lab::internals::wording::compression::PICTURES;
use barrier_lab::internals::wording::{Wording, compression};

use super::support::{files, random};
use super::{color, depth, run};

const BLUE: Rgba = [66, 133, 224, 255];
const ORANGE: Rgba = [247, 152, 42, 255];
const RED: Rgba = [224, 62, 62, 255];

fn sheet(analysis: &Analysis, step: u32) -> Sheet {
    Sheet::new(analysis, step, analysis.trace.last_step(), None).unwrap()
}

/// The three pictures, pixel for pixel.
fn images(sheet: &Sheet) -> [Vec<Rgba>; 3] {
    sheet.panels().map(|panel| Image::new(&sheet.snapshot, panel, [256, 256]).pixels)
}

fn at(x: usize, y: usize) -> usize {
    y * 256 + x
}

fn two_frames(bit: &str) -> Analysis {
    let body = "clear_rtv r color=blue
        draw rtv=r rect=16,16,64,64
        barrier r RENDER_TARGET -> PIXEL_SHADER_RESOURCE
        barrier r PIXEL_SHADER_RESOURCE -> RENDER_TARGET
        clear_rtv r color=red
        draw rtv=r rect=132,132,60,60
        barrier r RENDER_TARGET -> PIXEL_SHADER_RESOURCE";
    run(&color("", &format!("{body}{bit}\ndraw ps=r")))
}

#[test]
fn a_wrongly_preserved_clear_shows_the_last_frame() {
    let analysis = two_frames("|PRESERVE_INDIRECT_COLOR_CLEAR");
    let sheet = sheet(&analysis, 8);
    let [drawn, metadata, sampled] = images(&sheet);
    let places = [at(43, 43), at(203, 43), at(163, 163), at(129, 129)];
    assert_eq!(places.map(|place| drawn[place]), [RED, RED, ORANGE, RED]);
    assert_eq!(places.map(|place| sampled[place]), [ORANGE, BLUE, ORANGE, RED]);
    assert_ne!(metadata[places[0]], metadata[places[2]]);
    assert_eq!(sheet.verdict.0, Tone::Fault);
    assert_eq!(sheet.legend.iter().map(|entry| &entry.count).collect::<Vec<_>>(), ["960", "64"]);
    assert_eq!(
        compression::tile(&analysis, &sheet.snapshot, [5, 5], sheet.understood).plain(),
        "Magnified: tile 5, 5 (FAST_CLEAR). The metadata represents the clear on line 9, but memory still holds the \
         draw on line 6. The reader gets that old memory."
    );
    let loupe = Loupe::around(&sheet.snapshot, sheet.telling_tile, 168);
    assert_eq!(
        loupe.notes(&sheet.snapshot, PICTURES.of(Locale::English)).iter().map(|note| note.1).collect::<Vec<_>>(),
        ["plain", "cleared", "cleared"]
    );
}

#[test]
fn the_eliminate_makes_the_sampled_picture_the_drawn_one() {
    let sheet = sheet(&two_frames(""), 7);
    let [drawn, _, sampled] = images(&sheet);
    assert!(drawn == sampled);
    let before = Image::new(sheet.before_pass.as_ref().unwrap(), sheet.panels()[2], [256, 256]);
    assert_eq!(before.pixels[at(203, 43)], BLUE);
}

#[test]
fn encoded_tiles_are_noise_and_packed_fmask_is_speckled() {
    let wrong_share = |text: String| {
        let [drawn, _, sampled] = images(&sheet(&run(&text), 1));
        drawn.iter().zip(&sampled).filter(|(drawn, sampled)| drawn != sampled).count() * 100 / drawn.len()
    };
    assert!(wrong_share(color("|ALLOW_DCC", "draw rtv=r")) > 90);
    assert!(wrong_share(depth("", "draw dsv=d")) > 80);
    assert!((5..40).contains(&wrong_share(color(" samples=4", "draw rtv=r"))));
    assert_eq!(wrong_share(color("|ALLOW_DCC|FORCE_TEXTURE_COMPATIBILITY samples=4", "draw rtv=r")), 0);
}

#[test]
fn the_pictures_follow_the_fault_unless_something_else_is_selected() {
    let body = "clear_dsv d\nbarrier d DEPTH_WRITE -> PIXEL_SHADER_RESOURCE|PRESERVE_COMPRESSED_STENCIL\ndraw ps=d";
    let analysis = run(&depth("", body));
    assert_eq!(sheet(&analysis, 3).focus.at.plane, 1);
    let selected = Subject { resource: ResourceId(0), subresources: SubresourceBox::single(Subresource::default()) };
    let chosen = Sheet::new(&analysis, 3, 4, Some(selected)).unwrap();
    assert_eq!((chosen.focus.at.plane, chosen.verdict.0), (0, Tone::Xbox));
}

#[test]
fn the_costs_show_nothing_of_hidden_steps() {
    let analysis = two_frames("");
    let total = |last_step| Sheet::new(&analysis, 1, last_step, None).unwrap().costs.pop().unwrap();
    assert_eq!((total(1).label, total(1).amount.as_str()), ("So far", "512\u{a0}B"));
    assert_ne!(total(9).amount, total(1).amount);
}

#[test]
fn a_pass_that_the_before_state_saves_is_explained() {
    let body = "barrier r RENDER_TARGET -> RENDER_TARGET|PRESERVE_EXPANDED_COLOR
        barrier r RENDER_TARGET|PRESERVE_EXPANDED_COLOR -> COPY_SOURCE";
    let [entry, exit] = [1, 2].map(|step| sheet(&run(&color("", body)), step).barrier.unwrap());
    assert!(entry.switches[0].is_on && entry.passes[0].runs && entry.remark.is_none());
    assert!(!exit.switches[0].is_on && !exit.passes[0].runs && exit.remark.is_some());
}

#[test]
fn any_shape_of_target_fits_its_room() {
    for size in ["1x1", "16384x1", "1x16384", "3x900", "100x7", "1920x1080"] {
        let sheet = sheet(&run(&color(&format!(" size={size}"), "clear_rtv r\ndraw rtv=r rect=0,0,1,1")), 2);
        let shown = fit(&sheet.snapshot.level, [170, 224]);
        assert!((16..=170).contains(&shown[0]) && (16..=224).contains(&shown[1]), "{size}: {shown:?}");
        let loupe = Loupe::around(&sheet.snapshot, sheet.telling_tile, 170);
        assert_eq!(loupe.image(&sheet.snapshot, sheet.panels()[0]).size, loupe.size());
    }
}

#[test]
fn every_step_of_every_case_has_its_words_and_shapes() {
    for (file, text) in files("tests/cases/compression", ".d3ds") {
        let analysis = run(&text);
        for step in 0..=analysis.trace.last_step() {
            let sheet = sheet(&analysis, step);
            Wording::new(&analysis.scenario).step(&analysis, step);
            compression::tile(&analysis, &sheet.snapshot, sheet.telling_tile, sheet.understood);
            let switches = sheet.barrier.iter().flat_map(|barrier| &barrier.switches);
            let words = switches.map(|switch| switch.meaning).chain(sheet.legend.iter().map(|entry| entry.label));
            assert!(words.into_iter().all(|words| !words.is_empty()), "{file:?}");
            assert!(
                render(&analysis, View::Compression, Shot::at(step), 240)
                    .unwrap()
                    .description
                    .contains(&sheet.captions[1]),
                "{file:?}"
            );
        }
    }
    let svg = render(&two_frames("|PRESERVE_INDIRECT_COLOR_CLEAR"), View::Compression, Shot::at(8), 800)
        .unwrap()
        .to_svg(Theme::Light);
    assert!(svg.contains("fill=\"#4285e0\"") && svg.contains("FAST_CLEAR_ELIMINATE skipped") && svg.len() < 60_000);
}

#[test]
fn damaged_scenarios_are_drawn_within_their_room() {
    let (cases, mut rng, mut drawn) = (files("tests/cases/compression", ".d3ds"), fastrand::Rng::with_seed(4), 0);
    let huge = color("|ALLOW_DCC size=4294967295x99999x9999 dimension=3D mips=0 array=9999 samples=999", "clear_rtv r");
    for _ in 0..600 {
        let [text, other] = [(); 2].map(|()| cases.get(rng.usize(..cases.len() + 2)).map_or(&huge, |case| &case.1));
        let analysis = run(&random::mutated(&mut rng, text, other));
        if let Some(drawing) =
            render(&analysis, View::Compression, Shot::at(rng.u32(..=analysis.trace.last_step())), 160)
        {
            assert!(drawing.height < 1500, "{}", analysis.scenario.text);
            drawn += 1;
        }
    }
    assert!(drawn > 200, "{drawn}");
}
