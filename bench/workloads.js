// Inputs of any size. Each takes roughly the number of lines that it should have.

const lines = (count, line) => Array.from({ length: Math.ceil(count) }, (_, index) => line(index)).join("\n");
const TARGETS = 12;
const targets = (flags = "") =>
  lines(TARGETS, (n) => `texture t${n} flags=ALLOW_RENDER_TARGET${flags} state=RENDER_TARGET`);

/** Valid passes that each draw to one target while sampling another. */
export function frame(size) {
  const pass = (index) => {
    const [input, output] = [`t${index % TARGETS}`, `t${(index * 7 + 3) % TARGETS}`];
    return `execute direct {
  draw rtv=${input}
  barrier ${input} RENDER_TARGET -> PIXEL_SHADER_RESOURCE
  draw rtv=${output} ps=${input}
  barrier ${input} PIXEL_SHADER_RESOURCE -> RENDER_TARGET
}`;
  };
  return `${targets()}\n${lines((size - TARGETS) / 6, pass)}\n`;
}

export function withoutBarriers(size) {
  return frame(size * 1.5).replace(/.*barrier.*\n/g, "");
}

export function errors(size) {
  return frame(size).replace(/RESOURCE -> RENDER_TARGET/g, "RESOURCE|COPY_SOURCE -> RENDER_TARGET");
}

/** The same passes, with enhanced barriers. */
export function enhanced(size) {
  const side = (state) => (state === "RENDER_TARGET" ? [state, state] : ["PIXEL_SHADING", "SHADER_RESOURCE"]);
  const barrier = (_, name, before, after) => {
    const [sync, access] = [0, 1].map((value) => `${side(before)[value]}->${side(after)[value]}`);
    return `texture_barrier ${name} sync=${sync} access=${access} layout=${access}`;
  };
  return frame(size)
    .replaceAll("state=", "initial_layout=")
    .replace(/barrier (\w+) (\w+) -> (\w+)/g, barrier);
}

export function queues(size) {
  const round = (index) => {
    const [own, previous] = [index % 16, (index + 15) % 16];
    const wait = index > 0 ? `wait q${own} f${previous} ${index}\n` : "";
    return `${wait}execute q${own} {\n  dispatch uav=b${index % 5}\n}\nsignal q${own} f${own} ${index + 1}`;
  };
  const buffers = lines(5, (n) => `buffer b${n} flags=ALLOW_UNORDERED_ACCESS`);
  return `${lines(16, (n) => `queue q${n} compute`)}\n${buffers}\n${lines(size / 5, round)}\n`;
}

export function aliasing(size) {
  const declare = (n) => `texture t${n} flags=ALLOW_RENDER_TARGET state=RENDER_TARGET heap=pool offset=${n * 128}KB`;
  const use = (n) => `  alias_barrier * -> t${n}\n  clear_rtv t${n}\n  draw rtv=t${n}`;
  return `heap pool size=64GB\n${lines(size / 4, declare)}\nexecute direct {\n${lines(size / 4, use)}\n}\n`;
}

export function subresources(size) {
  const use = (n) => `  barrier t[${(n * 7919) % 30_720}] -> COPY_SOURCE`;
  return `texture t size=16384x16384 mips=15 array=2048 state=COPY_DEST\nexecute direct {\n${lines(size, use)}\n}\n`;
}

export function compression(size) {
  const pass = (index) => {
    const [name, x, y] = [`t${index % TARGETS}`, (index * 37) % 200, (index * 91) % 200];
    return `  clear_rtv ${name}\n  draw rtv=${name} rect=${x},${y},40,40
  barrier ${name} RENDER_TARGET -> NON_PIXEL_SHADER_RESOURCE|PRESERVE_COMPRESSED_COLOR
  dispatch srv=${name}\n  barrier ${name} NON_PIXEL_SHADER_RESOURCE|PRESERVE_COMPRESSED_COLOR -> RENDER_TARGET`;
  };
  const declared = targets("|ALLOW_DCC|FORCE_TEXTURE_COMPATIBILITY");
  return `target xbox-one\nconsole one-x\n${declared}\nexecute direct {\n${lines(size / 5, pass)}\n}\n`;
}

export function gds(size) {
  const batch = (index) => `  write_gds 0 -> gds[${index % 4}]\n  dispatch gds[${index % 4}]+=${index + 1}
  read_gds gds[${index % 4}] -> args op=READ_AT_EOS|COMPUTE\n  wait_idle\n  dispatch indirect=args`;
  return `target xbox-one\nbuffer args state=INDIRECT_ARGUMENT\nexecute direct {\n${lines(size / 5, batch)}\n}\n`;
}

export function log(size) {
  const message = (n) =>
    `D3D12 ERROR: ID3D12CommandList::ResourceBarrier: Before state (0x4: D3D12_RESOURCE_STATE_RENDER_TARGET) of resource (0x${(4096 + n).toString(16)}:'target ${n % 20}') (subresource: 0) specified by transition barrier does not match with the current resource state (0x400: D3D12_RESOURCE_STATE_COPY_DEST) [ RESOURCE_MANIPULATION ERROR #527: RESOURCE_BARRIER_BEFORE_AFTER_MISMATCH]`;
  return lines(size, message);
}

export function code(size) {
  const transition = (name, before, after) =>
    `list->ResourceBarrier(1, &CD3DX12_RESOURCE_BARRIER::Transition(${name}.Get(), D3D12_RESOURCE_STATE_${before}, D3D12_RESOURCE_STATE_${after}));`;
  const pass = (n) =>
    `${transition(`t${n % 50}`, "COPY_SOURCE", "COPY_DEST")}\nlist->CopyResource(t${n % 50}.Get(), source);\n${transition(`t${n % 50}`, "COPY_DEST", "COPY_SOURCE")}`;
  return lines(size / 3, pass);
}
