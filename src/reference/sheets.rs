//! The cheat sheets. Their tables ask the same functions as the checker.

use super::constants::{link, links, state_links};
use super::page::name_of;
use super::{Block, Cell, Item, Library, Table, enhanced};
use crate::d3d12::{
    Choice, Constant, Family, Feature, HeapType, Preserve, QueueKind, States, Surface, Target, Usage, choices,
};
use crate::finding::{Limit, Limits};
use crate::scenario::WorkKind;

choices! {
    pub enum Sheet {
        Uses = "uses",
        Promotion = "promotion",
        Queues = "queues",
        Heaps = "heaps",
        DepthState = "depth-state",
        Enhanced = "enhanced-barriers",
        SyncAccess = "sync-and-access",
        Layouts = "layouts",
        SharedNumbers = "shared-numbers",
        Devices = "devices",
        Limits = "limits",
    }
}

/// Each use with a fixed need, and how a scenario writes it.
const USES: &[(Usage, &[&str])] = &[
    (Usage::RenderTarget, &["rtv=", "clear_rtv"]),
    (Usage::DepthWrite, &["dsv=", "clear_dsv"]),
    (Usage::DepthRead, &["dsv_read="]),
    (Usage::PixelShader, &["ps="]),
    (Usage::NonPixelShader, &["vs=", "ms=", "srv="]),
    (Usage::Unordered, &["uav=", "clear_uav"]),
    (Usage::VertexBuffer, &["vb="]),
    (Usage::ConstantBuffer, &["cbv="]),
    (Usage::IndexBuffer, &["ib="]),
    (Usage::StreamOutput, &["so="]),
    (Usage::Indirect, &["indirect="]),
    (Usage::Predicate, &["predicate="]),
    (Usage::ShadingRate, &["shading_rate="]),
    (Usage::CopySource, &["copy R ->"]),
    (Usage::CopyDest, &["copy -> R"]),
    (Usage::ResolveSource, &["resolve R ->"]),
    (Usage::ResolveDest, &["resolve -> R"]),
    (Usage::StructureRead, &["as="]),
    (Usage::StructureBuild, &["build_as", "copy_as -> R"]),
    (Usage::Scratch, &["scratch="]),
    (Usage::BuildInput, &["build_as input="]),
    (Usage::UpdateSource, &["from="]),
    (Usage::CompactSource, &["copy_as R -> DST compact"]),
    (Usage::PostbuildInfo, &["info=", "emit_as_info -> R"]),
    (Usage::ShaderTable, &["table="]),
    (Usage::Records, &["records="]),
    (Usage::Backing, &["backing="]),
    (Usage::Immediate, &["write_immediate"]),
    (Usage::DecodeBitstream, &["decode bitstream="]),
    (Usage::DecodeReference, &["decode refs="]),
    (Usage::DecodeOutput, &["decode out="]),
    (Usage::DecodeRecon, &["decode recon="]),
    (Usage::ProcessInput, &["process input="]),
    (Usage::ProcessOutput, &["process out="]),
    (Usage::EncodeInput, &["encode input="]),
    (Usage::EncodeReference, &["encode refs="]),
    (Usage::EncodeRecon, &["encode recon="]),
    (Usage::EncodeBitstream, &["encode bitstream="]),
    (Usage::MetadataDest, &["metadata=", "resolve_metadata -> R"]),
    (Usage::MetadataSource, &["resolve_metadata R ->"]),
];

impl Sheet {
    /// The tables follow the first paragraph of the text.
    pub(super) fn page<'a>(self, library: &'a Library, text: &str) -> Vec<Block<'a>> {
        let (opening, rest) = text.split_once("\n\n").unwrap_or((text, ""));
        let tables = match self {
            Self::Uses => vec![uses(library)],
            Self::Promotion => vec![promotion(library)],
            Self::Queues => vec![commands_by_queue(library), states_by_queue(library)],
            Self::Heaps => vec![heaps(library)],
            Self::DepthState => Vec::new(),
            Self::Enhanced => vec![enhanced::equivalents(library)],
            Self::SyncAccess => vec![enhanced::pairs(library), enhanced::umbrellas(library), enhanced::scopes(library)],
            Self::Layouts => vec![enhanced::layouts(library)],
            Self::SharedNumbers => vec![shared_numbers(library)],
            Self::Devices => vec![devices(library)],
            Self::Limits => vec![limits(library)],
        };
        let figures =
            tables.into_iter().map(Block::Table).chain((self == Self::DepthState).then_some(Block::DepthChooser));
        Block::text(opening).into_iter().chain(figures).chain(Block::text(rest)).collect()
    }
}

fn single_states() -> impl Iterator<Item = States> {
    States::all().iter()
}

fn uses(library: &Library) -> Table {
    let rows = USES.iter().map(|&(usage, written)| {
        let state = usage.state().unwrap_or_default();
        let flags = Some(state.required_flags()).filter(|flags| !flags.is_empty());
        vec![
            vec![Item::Words(library.words().value(usage))],
            state_links(state),
            written.iter().copied().map(Item::code).collect(),
            flags.map(|flags| links(Family::Flags, flags.bits())).unwrap_or_default(),
        ]
    });
    library.table("table/uses", &["label/use", "label/state", "label/written", "label/flag"], rows)
}

fn promotion(library: &Library) -> Table {
    let rows = single_states().map(|state| {
        let [loose, ordinary] =
            [true, false].map(|is_loose| Item::yes_if(States::promotable(is_loose).contains(state)));
        vec![state_links(state), vec![loose], vec![ordinary]]
    });
    library.table("table/promotion", &["label/promotes-to", "label/loose", "label/ordinary"], rows)
}

pub(super) fn by_queue(
    library: &Library,
    title: &str,
    first: &str,
    rows: Vec<(Cell, impl Fn(QueueKind) -> bool)>,
) -> Table {
    let rows = rows.into_iter().map(|(header, has)| {
        [header].into_iter().chain(QueueKind::ALL.iter().map(|&queue| vec![Item::yes_if(has(queue))])).collect()
    });
    let labels: [_; QueueKind::ALL.len() + 1] =
        [first, "label/direct", "label/compute", "label/copy", "label/decode", "label/process", "label/encode"];
    library.table(title, &labels, rows)
}

fn commands_by_queue(library: &Library) -> Table {
    let rows = WorkKind::ALL.iter().map(|kind| (name_of(kind.keyword()), move |queue| kind.queues().contains(&queue)));
    by_queue(library, "table/commands", "label/command", rows.collect())
}

fn states_by_queue(library: &Library) -> Table {
    let states = [States::COMMON].into_iter().chain(single_states());
    let rows = states.map(|state| (state_links(state), move |queue| States::allowed_on(queue).contains(state)));
    by_queue(library, "table/states", "label/barrier-state", rows.collect())
}

fn heaps(library: &Library) -> Table {
    let rows = HeapType::ALL.iter().map(|&heap| {
        let states = States::fixed_by(heap).map_or_else(|| vec![library.said("any-state")], state_links);
        vec![name_of(heap), vec![Item::yes_if(heap.is_cpu_visible())], vec![Item::yes_if(!heap.is_staging())], states]
    });
    library.table("table/heaps", &["label/heap", "label/cpu", "label/textures", "label/states"], rows)
}

fn shared_numbers(library: &Library) -> Table {
    let rows = Preserve::all().iter().map(|bit| {
        let named = |target, surface| {
            let has_meaning =
                |constant: &&Constant| constant.value == u64::from(bit.bits()) && constant.surface() == surface;
            let constant = Family::States.constants_on(target).find(has_meaning);
            vec![constant.map_or_else(|| library.said("no-meaning"), |constant| link(Family::States, constant))]
        };
        let [color, depth] = [Surface::Color, Surface::Depth].map(|surface| named(Target::XboxOne, Some(surface)));
        vec![vec![Item::code(format!("{:#010X}", bit.bits()))], color, depth, named(Target::Pc, None)]
    });
    library.table("table/shared", &["label/value", "label/on-color", "label/on-depth", "label/on-pc"], rows)
}

fn devices(library: &Library) -> Table {
    let rows = Feature::ALL.iter().map(|&feature| {
        let rules = library.rules(|_, entry| entry.text.contains(feature.name()));
        let rules = rules.into_iter().map(|entry| Item::code_link(&entry.tag, entry.address.clone()));
        vec![name_of(feature), vec![Item::code(feature.spell(feature.default_level()))], rules.collect()]
    });
    library.table("table/devices", &["label/capability", "label/default", "label/see"], rows)
}

fn limits(library: &Library) -> Table {
    let rows = Limit::ALL.iter().map(|&limit| {
        let most = |limits: Limits| library.words().value(limits.of(limit)).plain();
        let [browser, command_line] =
            [Limits::BROWSER, Limits::COMMAND_LINE].map(|limits| vec![Item::plain(most(limits))]);
        vec![vec![library.said(&["sheet/", limit.name()].concat())], browser, command_line]
    });
    library.table("table/limits", &["label/limit", "label/browser", "label/command-line"], rows)
}
