//! Examples of the video states and flags at work.

use crate::d3d12::{Choice, QueueKind, ResourceFlags, States, Surface};
use crate::syntax::{Key, Keyword, NewStatement, make, print};

const QUEUE: &str = "video";

/// The one kind of queue that has this single state.
pub(super) fn queue_of(state: States) -> Option<QueueKind> {
    let has_it = |&queue: &QueueKind| queue.is_video() && States::allowed_on(queue).iter().any(|own| own == state);
    QueueKind::ALL.iter().copied().find(has_it)
}

/// The only picture that an encoder writes is the reference that it keeps.
pub(super) fn flags_for(state: States, surface: Surface) -> Option<ResourceFlags> {
    (state == States::VIDEO_ENCODE_WRITE && surface != Surface::Buffer)
        .then_some(ResourceFlags::VIDEO_ENCODE_REFERENCE_ONLY | ResourceFlags::DENY_SHADER_RESOURCE)
}

/// What follows the declaration of `subject`: a submission that takes it from `COMMON` through these states, each
/// with its spelling, and back. With several states it is a reference picture.
pub(super) fn tour(queue: QueueKind, subject: &str, surface: Surface, states: &[(States, &str)]) -> String {
    let (mut commands, mut before) = (Vec::new(), "COMMON");
    for &(state, spelt) in states {
        commands.push(make::transition(subject, Some(before), spelt));
        commands.extend(command(state, subject, surface == Surface::Buffer, states.len() > 1));
        before = spelt;
    }
    commands.push(make::transition(subject, Some(before), "COMMON"));
    let picture_state = match states[0].0 {
        States::VIDEO_PROCESS_READ => "VIDEO_PROCESS_WRITE",
        States::VIDEO_PROCESS_WRITE => "VIDEO_PROCESS_READ",
        _ if queue == QueueKind::VideoDecode => "VIDEO_DECODE_WRITE",
        _ => "VIDEO_ENCODE_READ",
    };
    let submission = make::execute(QUEUE, commands);
    let work = print::text(std::slice::from_ref(&submission));
    let mut statements = vec![
        make::statement(Keyword::Texture, &["picture"]).key(Key::Format, "NV12").key(Key::State, picture_state),
        make::statement(Keyword::Buffer, &["bits"]),
        make::statement(Keyword::Buffer, &["report"]),
    ];
    statements.retain(|helper| work.contains(&helper.subjects()[0]));
    statements.extend([make::statement(Keyword::Queue, &[QUEUE, queue.name()]), NewStatement::default(), submission]);
    print::text(&statements)
}

/// `None` where no command uses such a resource in this state.
fn command(state: States, subject: &str, is_buffer: bool, is_reference: bool) -> Option<NewStatement> {
    let new = |keyword| make::statement(keyword, &[]);
    let decode = |out, bitstream| new(Keyword::Decode).key(Key::Out, out).key(Key::Bitstream, bitstream);
    let process = |input, out| new(Keyword::Process).key(Key::Input, input).key(Key::Out, out);
    let encode = |input, bitstream| {
        new(Keyword::Encode).key(Key::Input, input).key(Key::Bitstream, bitstream).key(Key::Metadata, "report")
    };
    Some(match state {
        States::VIDEO_DECODE_READ if is_buffer => decode("picture", subject),
        States::VIDEO_ENCODE_READ if is_buffer => make::statement(Keyword::ResolveMetadata, &[subject]).to("report"),
        States::VIDEO_ENCODE_WRITE if is_buffer => encode("picture", subject),
        _ if is_buffer => return None,
        States::VIDEO_DECODE_READ => decode("picture", "bits").key(Key::Refs, subject),
        States::VIDEO_DECODE_WRITE if is_reference => decode("picture", "bits").key(Key::Recon, subject),
        States::VIDEO_DECODE_WRITE => decode(subject, "bits"),
        States::VIDEO_PROCESS_READ => process(subject, "picture"),
        States::VIDEO_PROCESS_WRITE => process("picture", subject),
        States::VIDEO_ENCODE_READ if is_reference => encode("picture", "bits").key(Key::Refs, subject),
        States::VIDEO_ENCODE_READ => encode(subject, "bits"),
        _ => encode("picture", "bits").key(Key::Recon, subject),
    })
}
