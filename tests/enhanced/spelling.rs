//! The ways to write an enhanced barrier.

use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::simulate::check;

use crate::support::{assert_marked, faults};

fn frame(barrier: &str) -> String {
    format!(
        "texture t mips=2 flags=ALLOW_UNORDERED_ACCESS initial_layout=UNORDERED_ACCESS\nbuffer b\nexecute direct {{\n{barrier}\n}}\n"
    )
}

#[test]
fn each_spelling_is_the_same_barrier() {
    let spellings = [
        "t sync=COPY|COMPUTE_SHADING->COPY access=NO_ACCESS->COMMON layout=UNDEFINED->COMMON discard",
        "t sync = COPY | COMPUTE_SHADING -> COPY access = NO_ACCESS -> COMMON layout = UNDEFINED -> PRESENT discard",
        "t discard layout=UNDEFINED->COMMON access=NO_ACCESS->COMMON sync=(COPY|COMPUTE_SHADING)->COPY",
        "t sync=0x280->512 access=0x80000000u->0 layout=0xffffffff->0 discard",
        "t sync=SYNC_COPY|0x80->SYNC_COPY access=ACCESS_NO_ACCESS->ACCESS_COMMON layout=LAYOUT_UNDEFINED->LAYOUT_PRESENT discard",
        "t sync=D3D12_BARRIER_SYNC_COPY|D3D12_BARRIER_SYNC_COMPUTE_SHADING->D3D12_BARRIER_SYNC_COPY,
           access=D3D12_BARRIER_ACCESS_NO_ACCESS->D3D12_BARRIER_ACCESS_COMMON,
           layout=D3D12_BARRIER_LAYOUT_UNDEFINED->D3D12_BARRIER_LAYOUT_COMMON,
           discard",
        "t, sync=COPY|COMPUTE_SHADING->COPY, access=NO_ACCESS->COMMON, discard, layout=UNDEFINED->COMMON",
        "t,\n sync=COPY|\nCOMPUTE_SHADING->\nCOPY, # why\n\n access=NO_ACCESS->COMMON, // why\n discard,\n layout=UNDEFINED->COMMON",
        "t SYNC=copy|Compute_Shading->sync_copy Access=no_access->common LAYOUT=undefined->present DISCARD",
        "t[mip=0..1] sync=COPY|COMPUTE_SHADING→COPY access=NO_ACCESS→COMMON layout=UNDEFINED→COMMON discard",
    ];
    let read = |text: &str| {
        assert_eq!(faults(text), [], "{text}");
        check(text, Limits::COMMAND_LINE).scenario.enhanced_barriers
    };
    let expected = read(&frame(&format!("texture_barrier {}", spellings[0])));
    assert!(expected[0].discards && expected[0].sides[0].sync.bits() == 0x280);
    for spelling in spellings {
        let text = frame(&format!("Texture_Barrier {spelling}"));
        assert_eq!(read(&text), expected, "{text}");
        assert_eq!(read(&format!("\u{FEFF}{}", text.replace('\n', "\r\n"))), expected, "{text}");
    }
}

#[test]
fn one_value_is_both_sides_and_no_layout_is_undefined() {
    let text = frame(
        "texture_barrier t sync=ALL access=COMMON\ntexture_barrier t sync=ALL->ALL access=0->0 layout=UNDEFINED
        buffer_barrier b sync=PREDICATION access=PREDICATION\nbuffer_barrier b sync=EXECUTE_INDIRECT access=INDIRECT_ARGUMENT",
    );
    let barriers = check(text, Limits::COMMAND_LINE).scenario.enhanced_barriers;
    assert_eq!((barriers[0], barriers[2]), (barriers[1], barriers[3]));
}

#[test]
fn what_cannot_be_read_is_one_error_on_its_own_line() {
    let lines = [
        ("buffer_barrier b sync=ALL", "syntax"),
        ("global_barrier access=COMMON", "syntax"),
        ("global_barrier b sync=ALL access=COMMON", "syntax"),
        ("buffer_barrier sync=ALL access=COMMON", "syntax"),
        ("buffer_barrier b sync=ALL access=COMMON discard", "syntax"),
        ("buffer_barrier b sync=ALL access=COMMON begin", "syntax"),
        ("buffer_barrier b sync=ALL-> access=COMMON", "syntax"),
        ("buffer_barrier b sync=ALL->ALL->ALL access=COMMON", "syntax"),
        ("texture_barrier t sync=ALL access=COMMON layout=COPY_SOURCE|SHADER_RESOURCE", "syntax"),
        ("buffer_barrier b sync=ALL access=COMMON layout=COMMON", "unknown-key"),
        ("buffer_barrier b sync=COMPUTE access=COMMON", "unknown-constant"),
        ("buffer_barrier b sync=ACCESS_COPY_DEST access=COMMON", "unknown-constant"),
        ("buffer_barrier b sync=ALL access=GLOBAL", "unknown-constant"),
        ("texture_barrier t sync=ALL access=COMMON layout=LEGACY_COPY_DEST", "unknown-constant"),
        ("texture_barrier t sync=ALL access=COMMON layout=PIXEL_SHADER_RESOURCE", "unknown-constant"),
        ("buffer_barrier b sync=0x100000001 access=COMMON", "invalid-value"),
    ];
    let wrong = lines.iter().map(|(line, rule)| (line, faults(&frame(line)), rule));
    assert_eq!(wrong.filter(|(_, found, rule)| *found != [(4, **rule)]).collect::<Vec<_>>(), []);
}

#[test]
fn each_form_has_its_place_and_its_target() {
    assert_marked(&frame("batch {\nglobal_barrier sync=ALL access=0\nbuffer_barrier b,b sync=ALL access=0\n}"));
    assert_marked(&frame("batch {\nglobal_barrier sync=ALL access=0\nuav_barrier * #: misplaced-statement\n}"));
    assert_marked("global_barrier sync=ALL access=0 #: misplaced-statement");
    assert_marked("texture t state=COMMON initial_layout=COMMON #: invalid-value");
    assert_marked(
        "target xbox-one
        texture t initial_layout=COMMON #: wrong-target
        buffer b
        execute direct {
          texture_barrier t sync=ALL access=COMMON layout=COMMON #: wrong-target
          buffer_barrier b sync=ALL access=COMMON #: wrong-target
          global_barrier sync=ALL access=COMMON #: wrong-target
        }
        expect t layout=COMMON #: wrong-target",
    );
}
