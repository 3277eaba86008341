//! Random work with no barriers in it.

use fastrand::Rng;

use crate::support::random::pick;

const DECLARATIONS: &str = "swapchain back buffers=2
texture a flags=ALLOW_RENDER_TARGET|ALLOW_UNORDERED_ACCESS state=STATE
texture b flags=ALLOW_RENDER_TARGET|ALLOW_UNORDERED_ACCESS state=STATE
texture chain mips=5 array=2 flags=ALLOW_RENDER_TARGET|ALLOW_UNORDERED_ACCESS state=STATE
texture history count=2 flags=ALLOW_RENDER_TARGET|ALLOW_UNORDERED_ACCESS state=STATE
texture depth format=R32_TYPELESS array=2 flags=ALLOW_DEPTH_STENCIL
buffer data flags=ALLOW_UNORDERED_ACCESS
buffer more flags=ALLOW_UNORDERED_ACCESS
";

struct Writer<'r> {
    rng: &'r mut Rng,
    text: String,
    is_in_frame: bool,
}

/// Each submission waits for the one before it if `is_fenced`, so that only barriers are missing.
pub fn program(rng: &mut Rng, is_fenced: bool) -> String {
    let states = ["COMMON", "RENDER_TARGET", "PIXEL_SHADER_RESOURCE", "UNORDERED_ACCESS", "COPY_DEST"];
    let text: String =
        DECLARATIONS.lines().map(|line| line.replace("=STATE", &format!("={}", pick(rng, &states))) + "\n").collect();
    let text = [pick(rng, &["", "", "target xbox-one\n"]).to_owned(), text].concat();
    let mut writer = Writer { rng, text, is_in_frame: false };
    for part in 0..3 {
        writer.is_in_frame = part == 1;
        writer.text += if writer.is_in_frame { "repeat 4 {\n" } else { "" };
        for index in 0..writer.rng.usize(usize::from(writer.is_in_frame)..4) {
            let queue = pick(writer.rng, &["direct", "direct", "direct", "compute", "copy"]);
            writer.submission(queue);
            if is_fenced {
                let value = if writer.is_in_frame { "frame" } else { "1" };
                writer.text += &format!("signal {queue} f{part}{index} {value}\nwait cpu f{part}{index} {value}\n");
            }
        }
        writer.text += if writer.is_in_frame { "execute direct { draw rtv=back ps=a }\npresent back\n}\n" } else { "" };
        if writer.is_in_frame && is_fenced {
            let end = writer.text.len() - 2;
            writer.text.insert_str(end, "signal direct shown frame\nwait cpu shown frame\n");
        }
    }
    writer.text
}

impl Writer<'_> {
    fn submission(&mut self, queue: &str) {
        self.text += &format!("execute {queue} {{\n");
        for _ in 0..self.rng.usize(1..4) {
            if self.rng.u8(..4) == 0 {
                self.text += pick(self.rng, &["  for m in 1..4 {\n", "  for m in 3..1 {\n"]);
                (0..self.rng.usize(1..3)).for_each(|_| self.command(queue, true));
                self.text += "  }\n";
            } else {
                self.command(queue, false);
            }
        }
        self.text += "}\n";
    }

    fn command(&mut self, queue: &str, is_in_loop: bool) {
        let mut pairs = vec![
            ["a", "b"],
            ["a", "chain"],
            ["b", "chain[mip=1..2]"],
            ["a", "chain[slice=1]"],
            ["chain[0]", "chain[mip=3, slice=1]"],
            ["b", "history@0"],
        ];
        pairs.extend(self.is_in_frame.then_some([["history@frame", "history@frame-1"]; 2]).into_iter().flatten());
        pairs.extend(is_in_loop.then_some([["chain[mip=m]", "chain[mip=m-1]"]; 4]).into_iter().flatten());
        let (mut textures, mut buffers) = (pick(self.rng, &pairs), ["data", "more"]);
        self.rng.shuffle(&mut textures);
        self.rng.shuffle(&mut buffers);
        let ([from, to], [input, output]) = (textures, buffers);
        let has_both_slices = to == "chain" || (to.starts_with("chain[mip") && !to.contains("slice"));
        let depth = if has_both_slices { "depth" } else { "depth[slice=0]" };
        let commands = [
            format!("copy {from} -> {to}"),
            format!("copy {input} -> {output}"),
            format!("dispatch srv={from} uav={to}"),
            format!("dispatch srv={input},depth uav={output}"),
            format!("draw ps={from} rtv={to}"),
            format!("draw ps={from} vs={from} rtv={to} vb={input} dsv={depth}"),
            format!("draw ps=depth dsv_read={depth} rtv={to} indirect={input}"),
        ];
        let known = match queue {
            "copy" => 2,
            "compute" => 4,
            _ => commands.len(),
        };
        self.text += &format!("{}{}\n", if is_in_loop { "    " } else { "  " }, commands[self.rng.usize(..known)]);
    }
}
