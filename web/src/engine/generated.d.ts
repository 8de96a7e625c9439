/** What `scripts/playground` writes. Declaring it here lets the linters run without a Rust build. */
declare module "@generated/engine.js" {
  export function initSync(source: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
  export function run(job: string, budget: number): void;
}
