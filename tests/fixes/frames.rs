//! Random frames on several queues, written as a careless engine would: one state for each resource, no regard for
//! what a queue knows or for decay, and barriers and fences that are sometimes missing or wrong.

use fastrand::Rng;

use crate::support::random::pick;

const DECLARATIONS: &str = "queue direct2 direct
queue compute2 compute
queue copy2 copy
buffer up heap=UPLOAD
buffer down heap=READBACK
swapchain back buffers=2
texture color flags=ALLOW_RENDER_TARGET|ALLOW_UNORDERED_ACCESS
texture chain mips=3 array=2 flags=ALLOW_RENDER_TARGET|ALLOW_UNORDERED_ACCESS
texture history count=2 flags=ALLOW_RENDER_TARGET|ALLOW_UNORDERED_ACCESS
texture shared flags=ALLOW_RENDER_TARGET|ALLOW_UNORDERED_ACCESS|ALLOW_SIMULTANEOUS_ACCESS
texture depth format=R24G8_TYPELESS flags=ALLOW_DEPTH_STENCIL
buffer data flags=ALLOW_UNORDERED_ACCESS
buffer more flags=ALLOW_UNORDERED_ACCESS
";

const QUEUES: &[&str] = &["direct", "direct", "compute", "compute", "copy", "copy", "direct2", "compute2", "copy2"];
const NPSR: &str = "NON_PIXEL_SHADER_RESOURCE";
const PSR: &str = "PIXEL_SHADER_RESOURCE";
const UAV: &str = "UNORDERED_ACCESS";

struct Engine<'r> {
    rng: &'r mut Rng,
    text: String,
    /// One slip in so many chances.
    care: u8,
    states: Vec<(String, &'static str)>,
    is_in_frame: bool,
    /// Outside the loop, one fence counts all the signals.
    has_one_fence: bool,
    signals: u32,
}

pub fn faulty_frame(rng: &mut Rng) -> String {
    let (target, care) = (pick(rng, &["", "", "", "target xbox-one\n"]), pick(rng, &[2, 5, 12]));
    let (text, has_one_fence) = ([target, DECLARATIONS].concat(), rng.bool());
    let mut engine = Engine { rng, text, care, states: Vec::new(), is_in_frame: false, has_one_fence, signals: 0 };
    engine.submissions("before");
    if engine.rng.bool() {
        engine.text += "repeat 3 {\n";
        engine.is_in_frame = true;
        engine.submissions("during");
        engine.text += "execute direct {\n";
        engine.command("draw rtv={} ps={}", &[("back", "RENDER_TARGET"), ("color", PSR)]);
        engine.transition("back", "PRESENT");
        engine.text += "}\npresent back\n";
        engine.fence("direct", "cpu", "shown");
        engine.text += "}\n";
        engine.is_in_frame = false;
    }
    engine.submissions("after");
    engine.text
}

impl Engine<'_> {
    fn slips(&mut self) -> bool {
        self.rng.u8(..self.care) == 0
    }

    fn submissions(&mut self, fence: &str) {
        let queues: Vec<&str> = (0..self.rng.usize(..5)).map(|_| pick(self.rng, QUEUES)).collect();
        for (index, queue) in queues.iter().enumerate() {
            self.text += &format!("execute {queue} {{\n");
            for _ in 0..self.rng.usize(1..4) {
                let is_in_loop = self.rng.u8(..6) == 0;
                self.text += if is_in_loop { "for m in 1..2 {\n" } else { "" };
                self.work(queue, is_in_loop);
                self.text += if is_in_loop { "}\n" } else { "" };
            }
            self.text += "}\n";
            let next = queues.get(index + 1).unwrap_or(&"cpu");
            if next != queue {
                self.fence(queue, next, &format!("{fence}{index}"));
            }
        }
    }

    fn fence(&mut self, from: &str, to: &str, fence: &str) {
        self.signals += 1;
        let (fence, value) = match (self.is_in_frame, self.has_one_fence) {
            (true, _) => (fence, "frame".into()),
            (false, true) => ("all", self.signals.to_string()),
            (false, false) => (fence, "1".into()),
        };
        let signal = |queue| format!("signal {queue} {fence} {value}\n");
        let wait = |error| format!("wait {to} {fence} {value}{error}\n");
        let slip = self.slips().then(|| self.rng.u8(..9));
        self.text += &match slip {
            None => signal(from) + &wait(""),
            Some(0) => signal(from),
            Some(1) => wait(""),
            Some(2) => signal(from) + &wait("-1"),
            Some(3) => signal(from) + &wait("+1"),
            Some(4) => signal(pick(self.rng, QUEUES)) + &wait(""),
            Some(5) => wait("") + &signal(from),
            Some(_) => String::new(),
        };
    }

    fn work(&mut self, queue: &str, is_in_loop: bool) {
        let mut pairs = vec![
            ["color", "shared"],
            ["color", "chain"],
            ["color", "chain[mip=1..2]"],
            ["history@0", "chain[slice=1]"],
            ["chain[0]", "chain[3]"],
        ];
        pairs.extend(self.is_in_frame.then_some(["history@frame", "history@frame-1"]));
        pairs.extend(is_in_loop.then_some([["chain[mip=m]", "chain[mip=m-1]"]; 3]).into_iter().flatten());
        let (mut textures, mut buffers) = (pick(self.rng, &pairs), ["data", "more"]);
        self.rng.shuffle(&mut textures);
        self.rng.shuffle(&mut buffers);
        let ([from, to], [input, output]) = (textures, buffers);
        let depth = pick(self.rng, &["depth", "depth[plane=0]"]);
        let commands: [(&str, &[(&str, &str)]); 13] = [
            ("copy {} -> {}", &[(from, "COPY_SOURCE"), (to, "COPY_DEST")]),
            ("copy {} -> {}", &[(input, "COPY_SOURCE"), (output, "COPY_DEST")]),
            ("copy up -> {}", &[(to, "COPY_DEST")]),
            ("copy {} -> down", &[(from, "COPY_SOURCE")]),
            ("copy up -> {}", &[(output, "COPY_DEST")]),
            ("dispatch srv={} uav={}", &[(from, NPSR), (to, UAV)]),
            ("dispatch srv={},{} uav={}", &[(input, NPSR), (depth, NPSR), (output, UAV)]),
            ("dispatch srv={}", &[(from, NPSR)]),
            ("clear_uav {}", &[(to, UAV)]),
            ("draw ps={} rtv={}", &[(from, PSR), (to, "RENDER_TARGET")]),
            ("draw vb={} dsv={}", &[(input, "VERTEX_AND_CONSTANT_BUFFER"), ("depth", "DEPTH_WRITE")]),
            ("draw ps={} indirect={}", &[(depth, PSR), (input, "INDIRECT_ARGUMENT")]),
            ("draw ps={}", &[(from, PSR)]),
        ];
        let known = match queue.trim_end_matches('2') {
            "copy" => 5,
            "compute" => 9,
            _ => commands.len(),
        };
        let (pattern, needs) = pick(self.rng, &commands[..known]);
        self.command(pattern, needs);
    }

    fn command(&mut self, pattern: &str, needs: &[(&str, &'static str)]) {
        needs.iter().for_each(|&(operand, state)| self.transition(operand, state));
        self.text += &needs.iter().fold(pattern.to_owned(), |line, need| line.replacen("{}", need.0, 1));
        self.text += "\n";
    }

    fn transition(&mut self, operand: &str, needed: &'static str) {
        let name = operand.split('[').next().unwrap();
        let known = self.states.iter().rfind(|known| known.0 == name).map_or("COMMON", |known| known.1);
        self.states.push((name.into(), needed));
        let other = pick(self.rng, &["COMMON", "COPY_DEST", "COPY_SOURCE", NPSR, PSR]);
        let (before, after) = match self.slips().then(|| self.rng.u8(..5)) {
            None => (known, needed),
            Some(0) => (other, needed),
            Some(1) => (known, other),
            Some(2) => ("", needed),
            Some(_) => return,
        };
        if before != after {
            self.text += &format!("barrier {operand} {before} -> {after}\n");
        }
    }
}
