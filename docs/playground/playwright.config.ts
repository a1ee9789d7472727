import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const url = "http://127.0.0.1:8731";

export default defineConfig({
  outputDir: "../../target/playground-tests",
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  webServer: { command: "npm run serve -- --log-level=warning", url },
  use: {
    baseURL: url,
    viewport: { width: 1440, height: 900 },
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
});
