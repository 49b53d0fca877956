import type { Job } from '../../base/job.js';

/** Joins millions of parts, and lets the event loop run meanwhile. */
export async function joined(parts: Iterable<string>, job: Job): Promise<string> {
  let text = '';
  let batch: string[] = [];
  for (const part of parts) {
    if (batch.push(part) < 1024) continue;
    text += batch.join('');
    batch = [];
    await job.pace();
  }
  return text + batch.join('');
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export const escapeXml = (text: string): string => text.replace(/[&<>"]/g, (mark) => ENTITIES[mark]);
