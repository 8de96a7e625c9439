import { defineConfig } from "@playwright/test";
import which from "which";

export default defineConfig({
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "benchmark", testDir: "tools", testMatch: "benchmark.ts" },
    { name: "screenshots", testDir: "tools", testMatch: "screenshots.ts" },
  ],
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  // The tests run an unoptimised engine, maybe on a busy machine. None of them is about speed.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  // A plain file server, with the site under a sub-path. It puts its port in the environment.
  webServer: {
    command: "python3 -u -m http.server 0 --bind 127.0.0.1 --directory ../target",
    wait: { stdout: /port (?<playground_port>\d+)/ },
    stderr: "ignore",
  },
  use: {
    baseURL: `http://127.0.0.1:${process.env.PLAYGROUND_PORT ?? ""}/playground/`,
    actionTimeout: 60_000,
    permissions: ["clipboard-read", "clipboard-write"],
    viewport: { width: 1280, height: 900 },
    launchOptions: {
      executablePath: which.sync(process.env.CHROMIUM ?? "chromium"),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
});
