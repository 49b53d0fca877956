/** A part of a file that was not read, being of a kind that holds nothing to answer. */
export interface PassedOver {
  line: number;
  text: string;
}

const MOST_LISTED = 100;
const LONGEST_TEXT = 200;

/** Lists the first hundred, and counts the rest in one last entry. */
export class Passed {
  private listed: PassedOver[] = [];
  private count = 0;

  add(line: number, text: string): void {
    const more = ++this.count - MOST_LISTED;
    if (more <= 0) this.listed.push({ line, text: text.trim().slice(0, LONGEST_TEXT) });
    else this.listed[MOST_LISTED] = { line: this.listed[MOST_LISTED]?.line ?? line, text: `(${more} more)` };
  }

  /** Those added since the last call. */
  take(): PassedOver[] {
    const { listed } = this;
    [this.listed, this.count] = [[], 0];
    return listed;
  }
}
