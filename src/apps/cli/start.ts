#!/usr/bin/env node
// Loads the bundled command. Compiling is a third of a small command's time, so the build runs a few and saves V8's
// bytecode beside each file. Another version of V8 rejects it, and compiles as usual.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';

const folder = fileURLToPath(new URL('.', import.meta.url));
const outside = createRequire(import.meta.url);
const loaded = new Map<string, { script: Script; exports: object }>();

/** The bundle's own files lie side by side, and name one another as `./name`. */
function load(name: string): object {
  if (!name.startsWith('./')) return outside(name);
  const filename = folder + name.slice(2);
  let file = loaded.get(filename);
  if (!file) {
    const cachedData = existsSync(`${filename}c`) ? readFileSync(`${filename}c`) : undefined;
    const source = `(function (require, exports, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
    file = { script: new Script(source, { filename, cachedData }), exports: {} };
    loaded.set(filename, file);
    file.script.runInThisContext()(load, file.exports, filename, folder);
  }
  return file.exports;
}

/** For the build. */
export function saveBytecode(): void {
  for (const [filename, { script }] of loaded) writeFileSync(`${filename}c`, script.createCachedData());
}

load('./command.js');
