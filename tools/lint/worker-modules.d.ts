// What wrangler makes of the files a Worker imports.
declare module "*.wasm" {
  const compiled: WebAssembly.Module;
  export default compiled;
}
