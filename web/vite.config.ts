import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the site stand under any path.
  base: "./",
  resolve: { alias: { "@generated": fileURLToPath(new URL("generated", import.meta.url)) } },
  worker: { format: "es" },
});
