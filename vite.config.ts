// Builds the explorer as static files. It imports 'pegwise' as any other app would.
import { copyFileSync } from 'node:fs';
import { defineConfig } from 'vite';

export default defineConfig({
  root: 'src/apps/explorer',
  base: './',
  logLevel: 'warn',
  plugins: [{ name: 'licences', writeBundle: () => copyFileSync('dist/bundle/LICENSES.txt', 'dist/web/LICENSES.txt') }],
  // Vite's default format would put all that the engine loads on demand into one file.
  worker: { format: 'es' },
  build: {
    target: ['safari16.4', 'firefox119', 'chrome111'],
    outDir: '../../../dist/web',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    reportCompressedSize: false,
  },
});
