// Runs encoder.wasm: streams a model file into it, then passes texts in and vectors out.

/**
 * The module's exports, which wasm/host/encoder_exports.c describes.
 * @typedef {object} EncoderExports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {() => number} input_at
 * @property {() => number} input_capacity
 * @property {(length: number) => number} model_write
 * @property {() => number} model_finish
 * @property {() => number} model_id
 * @property {() => number} model_dims
 * @property {(length: number, maxTokens: number) => number} job_start
 * @property {(ticket: number) => number} job_readable
 * @property {(ticket: number) => number} job_step
 * @property {(ticket: number) => number} job_quantised
 * @property {(ticket: number) => void} job_end
 */

/**
 * @typedef {object} EncodeOptions
 * @property {number} [maxTokens] counting the two that frame the text; the model may allow fewer
 * @property {() => unknown} [pause] awaited between slices of work, to let other requests in
 */

/**
 * @typedef {object} Encoder
 * @property {string} modelId vectors of different ids must not be compared
 * @property {number} dims
 * @property {(text: Uint8Array, options?: EncodeOptions) => Promise<Uint8Array>} encode gives
 *   `dims` signed bytes for a UTF-8 text, or no bytes if the model cannot read it
 */

/** @typedef {ReadableStream<Uint8Array> | Generator<Uint8Array>} ModelBytes */

const STEP_MORE = 1;
const STEP_EVICTED = 2;
const READ_BYTES = 1 << 18;

/**
 * @param {EncoderExports} wasm
 * @param {number} at where a string that ends in NUL begins
 */
function readString({ memory }, at) {
  const bytes = new Uint8Array(memory.buffer, at);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

/**
 * Copies as much as fits into the module's input window.
 * @param {EncoderExports} wasm
 * @param {Uint8Array} bytes
 * @returns {number} how many were copied
 */
export function writeInput(wasm, bytes) {
  const part = bytes.subarray(0, wasm.input_capacity());
  new Uint8Array(wasm.memory.buffer).set(part, wasm.input_at());
  return part.length;
}

/**
 * Reads a byte stream into one reused buffer, and any other stream in the chunks it gives.
 * @param {ModelBytes} stream
 * @returns {{next: () => Promise<Uint8Array | undefined>, cancel: () => unknown}}
 */
function chunksOf(stream) {
  if (!("getReader" in stream))
    return { next: async () => stream.next().value, cancel: () => stream.return(undefined) };
  let reader;
  try {
    reader = stream.getReader({ mode: "byob" });
  } catch {
    const plain = stream.getReader();
    return { next: async () => (await plain.read()).value, cancel: () => plain.cancel() };
  }
  // workerd otherwise gives 4 KB a read.
  /** @type {typeof reader & {readAtLeast?: (least: number, view: Uint8Array) => any}} */
  const bytes = reader;
  let view = new Uint8Array(READ_BYTES);
  return {
    async next() {
      /** @type {{ value?: Uint8Array<ArrayBuffer>, done: boolean }} */
      const { value, done } = await (bytes.readAtLeast?.(READ_BYTES, view) ?? bytes.read(view));
      if (!value || (done && value.length === 0)) return undefined;
      view = new Uint8Array(value.buffer);
      return value;
    },
    cancel: () => bytes.cancel(),
  };
}

/**
 * A new instance with the model loaded. Throws, naming the fault, if the file is not sound.
 * @param {WebAssembly.Module} module
 * @param {ModelBytes} stream
 */
export async function instantiateEncoder(module, stream) {
  const imports = { env: { emscripten_notify_memory_growth() {} } };
  const { exports } = await WebAssembly.instantiate(module, imports);
  const wasm = /** @type {EncoderExports} */ (exports);
  wasm._initialize();
  const chunks = chunksOf(stream);
  let faultAt = 0;
  for (let chunk; !faultAt && (chunk = await chunks.next());) {
    while (!faultAt && chunk.length > 0) {
      const length = writeInput(wasm, chunk);
      faultAt = wasm.model_write(length);
      chunk = chunk.subarray(length);
    }
  }
  if (faultAt) await chunks.cancel();
  faultAt ||= wasm.model_finish();
  if (faultAt) throw new Error(`The model file ${readString(wasm, faultAt)}.`);
  return wasm;
}

/**
 * @param {EncoderExports} wasm
 * @param {Uint8Array} text
 * @param {EncodeOptions} [options]
 * @returns {Promise<Uint8Array>}
 */
async function encode(wasm, text, { maxTokens = 128, pause } = {}) {
  const ticket = wasm.job_start(writeInput(wasm, text), Math.min(maxTokens, 2 ** 31 - 1));
  if (ticket === 0) throw new RangeError("The encoder has no memory left for this text.");
  try {
    if (!wasm.job_readable(ticket)) return new Uint8Array(0);
    let step;
    while ((step = wasm.job_step(ticket)) === STEP_MORE) {
      if (pause) await pause();
    }
    // Newer jobs took this one's place. Without pauses that cannot happen again.
    if (step === STEP_EVICTED) return encode(wasm, text, { maxTokens });
    const vectorAt = wasm.job_quantised(ticket);
    if (vectorAt === 0) throw new Error("The model gave a vector that is zero or not finite.");
    return new Uint8Array(wasm.memory.buffer, vectorAt, wasm.model_dims()).slice();
  } finally {
    wasm.job_end(ticket);
  }
}

/**
 * @param {WebAssembly.Module} module encoder.wasm
 * @param {ModelBytes} stream the model file, of any length, known or not
 * @returns {Promise<Encoder>}
 */
export async function loadEncoder(module, stream) {
  const wasm = await instantiateEncoder(module, stream);
  return {
    modelId: readString(wasm, wasm.model_id()),
    dims: wasm.model_dims(),
    encode: (text, options) => encode(wasm, text, options),
  };
}
