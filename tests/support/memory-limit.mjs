// Limits the Wasm memory of every engine in this process. Import it before creating a renderer.
import { setFlagsFromString } from "node:v8";

const MEMORY_LIMIT_MEGABYTES = 256;
const PAGES_PER_MEGABYTE = 16;

setFlagsFromString(`--wasm-max-mem-pages=${MEMORY_LIMIT_MEGABYTES * PAGES_PER_MEGABYTE}`);
