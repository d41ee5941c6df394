// The floor: a request's bytes go into a wasm module, and come back.
import module from "../../../build/worker/echo.wasm";

const { memory, echo } = new WebAssembly.Instance(module).exports;

export default {
  async fetch(request) {
    const body = await request.bytes();
    new Uint8Array(memory.buffer).set(body);
    return new Response(new Uint8Array(memory.buffer, echo(body.length), body.length).slice());
  },
};
