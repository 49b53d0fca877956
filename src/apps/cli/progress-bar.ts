import { SingleBar } from 'cli-progress';
import type { Progress } from '../../base/job.js';
import { grouped } from './output.js';

const STEPS = 1000n;

export interface ProgressBar {
  update(progress: Progress): void;
  /** Clears the line. The next update draws it again. */
  clear(): void;
}

export function createProgressBar(): ProgressBar {
  const bar = new SingleBar({
    format: '{bar} {text}',
    barsize: 24,
    clearOnComplete: true,
    linewrap: null,
    gracefulExit: false,
  });
  return {
    update({ stage, done, total, depth }) {
      const value = total ? Number((done * STEPS) / total) : 0;
      const text = `${grouped(done)} ${stage}${depth === undefined ? '' : `, depth ${grouped(depth)}`}`;
      if (bar.isActive) bar.update(value, { text });
      else bar.start(Number(STEPS), value, { text });
    },
    clear: () => bar.stop(),
  };
}
