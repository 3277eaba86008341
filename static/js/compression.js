// zlib streams for links, through the browser's own compressor.

/** A slice inflates at most about a thousandfold, which bounds how far a hostile link can overshoot the limit. */
const SLICE = 1024;

/** @param {string} text */
export function deflate(text) {
  return new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
}

/**
 * Stops as soon as it has more than `limit` bytes. Rejects if the stream is cut off or damaged.
 * @param {Uint8Array} view Into the wasm's memory, so valid only during this call.
 * @param {number} limit
 */
export async function inflate(view, limit) {
  const bytes = view.slice();
  let fed = 0;
  const slices = new ReadableStream({
    pull(stream) {
      if (fed >= bytes.length) return stream.close();
      stream.enqueue(bytes.slice(fed, fed + SLICE));
      fed += SLICE;
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  for (let size = 0; size <= limit; ) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return new Blob(chunks).arrayBuffer();
}
