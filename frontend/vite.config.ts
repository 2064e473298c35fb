import { fileURLToPath } from "node:url";
import { constants } from "node:zlib";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";
import { compression, defineAlgorithm } from "vite-plugin-compression2";

/** In production the server adds this tag, with the base URL's path in it. */
const devBaseTag: Plugin = {
  name: "dev-base-tag",
  apply: "serve",
  transformIndexHtml: () => [{ tag: "base", attrs: { href: "/admin/" }, injectTo: "head-prepend" }],
};

// Brotli's top quality would triple the build's time, which every install from source pays.
const brotli = defineAlgorithm("brotliCompress", { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } });

export default defineConfig(({ command }) => ({
  base: command === "serve" ? "/admin/" : "./",
  plugins: [react(), devBaseTag, compression({ include: /\.(js|css)$/, algorithms: ["gzip", brotli] })],
  resolve: { alias: { "@": fileURLToPath(new URL("src", import.meta.url)) } },
  // The API with its subscriptions, and the routes that imports and exports use.
  server: { proxy: { "^/(graphql|-/)": { target: "http://127.0.0.1:8000", ws: true } } },
  // The dev server cannot pre-bundle `?worker` imports.
  optimizeDeps: { exclude: ["graphiql/setup-workers/vite", "@graphiql/react/setup-workers/vite"] },
  worker: { format: "es" },
  build: {
    outDir: "../backend/waypost/web/static",
    emptyOutDir: true,
    reportCompressedSize: false,
    // The playground's editor is this large. A browser test holds the first screen to its own budget.
    chunkSizeWarningLimit: 5000,
    rolldownOptions: {
      input: ["index.html", "playground.html"],
      // Libraries' "use client" and "use no memo" lines mean nothing in a browser's bundle.
      onLog: (level, log, report) => (log.code === "MODULE_LEVEL_DIRECTIVE" ? undefined : report(level, log)),
    },
  },
}));
