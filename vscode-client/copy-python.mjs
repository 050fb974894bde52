// Puts termprune's source into the extension, so that its Install button needs no clone and gets the matching release.
import { cpSync, rmSync } from "node:fs";

const PARTS = ["termprune", "profiler", "lsp_bridge", "rules", "pyproject.toml", "README.md", "LICENSE"];

rmSync("dist/python", { recursive: true, force: true });
for (const part of PARTS) {
  cpSync(`../${part}`, `dist/python/${part}`, { recursive: true, filter: (name) => !name.endsWith("__pycache__") });
}
