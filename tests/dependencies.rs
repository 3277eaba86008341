//! The values of enhanced barriers against their table, and what each legacy barrier lowers to and orders.

use barrier_lab::internals::d3d12::{Accesses, BarrierLayout, BarrierSide, Choice, States, SyncScopes, Usage};
use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::scenario::{Command, WorkKind};
use barrier_lab::internals::schedule::{Dependency, Purpose, Reach, side_of_use};
use barrier_lab::internals::simulate::{Analysis, analyze};
use barrier_lab::internals::wording::Wording;
use bitflags::Flags;

const DECLARATIONS: &str = "heap pool size=64MB
texture color flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
texture depth format=R32_TYPELESS flags=ALLOW_DEPTH_STENCIL state=DEPTH_WRITE
texture shared flags=ALLOW_RENDER_TARGET|ALLOW_SIMULTANEOUS_ACCESS
texture image
buffer data flags=ALLOW_UNORDERED_ACCESS
buffer old heap=pool offset=0
buffer new heap=pool offset=0";

struct Row {
    name: &'static str,
    value: &'static str,
    kind: &'static str,
    members: &'static str,
}

impl Row {
    fn number(&self) -> u32 {
        self.value.strip_prefix("0x").map_or_else(|| self.value.parse(), |hex| u32::from_str_radix(hex, 16)).unwrap()
    }
}

fn rows(table: &str) -> Vec<Row> {
    let lines = include_str!("fixtures/enhanced.tsv").lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let row = |cells: Vec<&'static str>| Row { name: cells[1], value: cells[2], kind: cells[4], members: cells[6] };
    let rows: Vec<Row> = lines.filter(|cells| cells[0] == table).map(row).filter(|row| row.kind != "alias").collect();
    assert!(!rows.is_empty(), "{table}");
    rows
}

fn flags<F: Flags + FromIterator<F>>(names: &str) -> F {
    names.split('|').map(|name| F::from_name(name).unwrap_or_else(|| panic!("{name}"))).collect()
}

fn run(queue: &str, commands: &str) -> Analysis {
    analyze(format!("{DECLARATIONS}\nexecute {queue} {{\n{commands}\n}}"), Limits::COMMAND_LINE)
}

/// Of the first step, which is the end of the submission if there is no command.
fn lowered(command: &str) -> Option<Dependency> {
    let Analysis { scenario, trace, .. } = run("direct", command);
    Dependency::of(&scenario, trace.step(1).unwrap().statement, trace.uses(1), None)
}

#[test]
fn scopes_have_the_headers_values_and_umbrellas_their_members() {
    let rows = rows("sync");
    assert_eq!(rows.len(), SyncScopes::FLAGS.len() + 1);
    for row in rows {
        let scope = SyncScopes::from_name(row.name).unwrap_or(SyncScopes::empty());
        assert_eq!(scope.bits(), row.number(), "{}", row.name);
        let members = match row.kind {
            "umbrella" => flags(row.members),
            "scope" => scope,
            _ => SyncScopes::empty(),
        };
        assert_eq!(scope.expanded().names(), members.names(), "{}", row.name);
    }
}

#[test]
fn accesses_have_the_headers_values_and_know_whether_they_write() {
    let rows = rows("access");
    assert_eq!(rows.len(), Accesses::FLAGS.len() + 1);
    for row in rows {
        let access = Accesses::from_bits(row.number()).unwrap();
        assert_eq!((access.names(), access.writes()), (vec![row.name], row.kind == "write"));
    }
}

#[test]
fn layouts_have_the_headers_values_and_allow_the_accesses_of_their_states() {
    let rows = rows("layout");
    let row_of = |layout: BarrierLayout| rows.iter().find(|row| row.name == layout.name()).unwrap();
    for &layout in BarrierLayout::ALL {
        assert_eq!(layout as u32, row_of(layout).number(), "{layout:?}");
    }
    let singles = || (States::all() - States::BUFFER_ONLY).iter();
    let reads = || singles().filter(|state| state.is_read_only() && !States::VIDEO.contains(*state));
    for states in singles().chain(reads().flat_map(|first| reads().map(move |second| first | second))) {
        let side = BarrierSide::of(states);
        assert!(flags::<Accesses>(row_of(side.layout.unwrap()).members).contains(side.access), "{states:?}");
    }
}

#[test]
fn each_use_has_the_scope_and_access_of_the_table() {
    for row in rows("use") {
        let command = match row.name.split_once('.').unwrap() {
            (keyword @ ("copy" | "resolve"), "src") => format!("{keyword} data -> image"),
            (keyword @ ("copy" | "resolve"), _) => format!("{keyword} image -> data"),
            ("resolve_query", _) => "resolve_query -> data".into(),
            (keyword, "dst") => format!("{keyword} data"),
            ("build_as", key) => format!("build_as old {key}=data"),
            (keyword, key) => format!("{keyword} {key}=data"),
        };
        let Analysis { scenario, trace, .. } = run("direct", &command);
        let Command::Work(work) = scenario[trace.step(1).unwrap().statement].command else { panic!("{command}") };
        let used = trace.uses(1).iter().find(|used| scenario.resource_name(used.resource) == "data").unwrap();
        let side = side_of_use(work.kind, used.usage);
        assert_eq!(side.sync.names(), flags::<SyncScopes>(row.members).names(), "{command}");
        assert_eq!(side.access.names(), [row.value], "{command}");
    }
}

#[test]
fn the_card_shows_what_real_transitions_lower_to() {
    let situations = [
        (
            "a render target is sampled by a pixel shader",
            ("direct", "barrier color RENDER_TARGET -> PIXEL_SHADER_RESOURCE"),
            ["RENDER_TARGET → PIXEL_SHADING", "RENDER_TARGET → SHADER_RESOURCE", "RENDER_TARGET → SHADER_RESOURCE *"],
        ),
        (
            "a render target is presented, from whatever state it has",
            ("direct", "barrier color -> PRESENT"),
            ["RENDER_TARGET → ALL", "RENDER_TARGET → COMMON", "RENDER_TARGET → COMMON"],
        ),
        (
            "depth is tested and sampled at once",
            ("direct", "barrier depth DEPTH_WRITE -> DEPTH_READ|PIXEL_SHADER_RESOURCE"),
            [
                "DEPTH_STENCIL → PIXEL_SHADING | DEPTH_STENCIL",
                "DEPTH_STENCIL_WRITE → DEPTH_STENCIL_READ | SHADER_RESOURCE",
                "DEPTH_STENCIL_WRITE → DIRECT_QUEUE_GENERIC_READ *",
            ],
        ),
        (
            "uploaded indices are fetched",
            ("direct", "barrier data COPY_DEST -> INDEX_BUFFER"),
            ["COPY → INDEX_INPUT", "COPY_DEST → INDEX_BUFFER", "none → none"],
        ),
        (
            "a simultaneous-access texture keeps its layout",
            ("direct", "barrier shared RENDER_TARGET -> NON_PIXEL_SHADER_RESOURCE"),
            ["RENDER_TARGET → NON_PIXEL_SHADING", "RENDER_TARGET → SHADER_RESOURCE", "COMMON → COMMON"],
        ),
        (
            "so does any texture on a copy queue",
            ("copy", "barrier image COMMON -> COPY_DEST"),
            ["ALL → COPY", "COMMON → COPY_DEST", "COMMON → COMMON"],
        ),
    ];
    let card = |queue, command| {
        let analysis = run(queue, command);
        Wording::new(&analysis.scenario).barrier_card(&analysis, 1)
    };
    for (situation, (queue, command), expected) in situations {
        let card = card(queue, command).unwrap();
        assert_eq!(card.enhanced.unwrap(), expected, "{situation}");
        assert_eq!(card.has_assumed_layout, expected[2].contains('*'), "{situation}");
    }
    assert!(card("direct", "uav_barrier data").unwrap().enhanced.unwrap()[1].starts_with("UNORDERED_ACCESS | "));
    assert_eq!(card("direct", "alias_barrier old -> new").unwrap().enhanced, None);
    for command in ["", "draw rtv=color", "barrier color -> RENDER_TARGET", "barrier color 0x4|0x8 -> COPY_SOURCE"] {
        assert_eq!(card("direct", command), None, "{command}");
    }
}

#[test]
fn each_kind_of_dependency_has_its_reach_and_its_legacy_effects() {
    let situations = [
        ("barrier data UNORDERED_ACCESS -> INDIRECT_ARGUMENT", Reach::Subresources, "ends drains holds"),
        ("barrier data UNORDERED_ACCESS -> INDIRECT_ARGUMENT begin", Reach::Subresources, "ends"),
        ("barrier data UNORDERED_ACCESS -> INDIRECT_ARGUMENT end", Reach::Subresources, "ends drains holds"),
        ("barrier data COPY_DEST -> UNORDERED_ACCESS", Reach::Subresources, "ends holds"),
        ("barrier data -> COPY_DEST", Reach::Subresources, "ends holds"),
        ("barrier data -> COPY_DEST begin", Reach::Subresources, "ends"),
        ("uav_barrier data", Reach::Resources, "unordered drains holds"),
        ("uav_barrier *", Reach::Everything, "unordered drains holds"),
        ("alias_barrier old -> new", Reach::Resources, "aliased holds"),
        ("alias_barrier * -> new", Reach::Resources, "aliased holds"),
        ("alias_barrier old -> *", Reach::Everything, "aliased holds"),
        ("", Reach::Everything, "unordered aliased drains holds"),
    ];
    let write = side_of_use(WorkKind::Dispatch, Usage::Unordered);
    for (command, reach, expected) in situations {
        let dependency = lowered(command).unwrap();
        let effects = [
            ("ends", dependency.ends_earlier_uses()),
            ("unordered", dependency.orders(write, write, Purpose::UnorderedAccess)),
            ("aliased", dependency.orders(write, write, Purpose::Aliasing)),
            ("drains", dependency.drains_shaders()),
            ("holds", dependency.holds_back_work()),
        ];
        let found: Vec<&str> = effects.into_iter().filter(|effect| effect.1).map(|effect| effect.0).collect();
        assert_eq!(found.join(" "), expected, "{command}");
        assert!(dependency.reach == reach, "{command}");
    }
    assert!(lowered("dispatch uav=data").is_none());
}

#[test]
fn a_dependency_orders_the_uses_whose_scopes_and_accesses_it_covers() {
    use {Usage::*, WorkKind::*};
    let to_pixel = "barrier color RENDER_TARGET -> PIXEL_SHADER_RESOURCE";
    let situations = [
        (to_pixel, (Draw, RenderTarget), (Draw, PixelShader), true),
        (to_pixel, (ClearRtv, RenderTarget), (Draw, PixelShader), true),
        (to_pixel, (Draw, RenderTarget), (Draw, NonPixelShader), false),
        (to_pixel, (Draw, RenderTarget), (Draw, ShadingRate), false),
        (to_pixel, (Copy, CopyDest), (Draw, PixelShader), false),
        (&format!("{to_pixel} begin"), (Draw, RenderTarget), (Draw, PixelShader), false),
        (&format!("{to_pixel} end"), (Draw, RenderTarget), (Draw, PixelShader), false),
        // A write after a read needs only order, and a write before it has to be flushed.
        ("barrier data NON_PIXEL_SHADER_RESOURCE -> COPY_DEST", (Draw, VertexBuffer), (Copy, CopyDest), true),
        ("barrier data NON_PIXEL_SHADER_RESOURCE -> COPY_DEST", (Dispatch, Unordered), (Copy, CopyDest), false),
        ("uav_barrier data", (ClearUav, Unordered), (Draw, Unordered), true),
        ("uav_barrier data", (BuildAs, StructureBuild), (Dispatch, StructureRead), true),
        ("uav_barrier data", (Dispatch, Unordered), (Dispatch, NonPixelShader), false),
        ("uav_barrier data", (Dispatch, Unordered), (Draw, Indirect), false),
        ("alias_barrier old -> new", (Copy, CopyDest), (WorkKind::Discard, Usage::Discard), true),
    ];
    for (command, earlier, later, expected) in situations {
        let dependency = lowered(command).unwrap();
        let [first, second] = [earlier, later].map(|(kind, usage)| side_of_use(kind, usage));
        assert_eq!(dependency.orders(first, second, dependency.purpose), expected, "{command}: {earlier:?} {later:?}");
    }
}
