/** The place of each vertex, in a unit that makes a typical edge 1 long. */
export interface Points {
  readonly x: Float64Array;
  readonly y: Float64Array;
}

export const pointsFor = (order: number): Points => ({ x: new Float64Array(order), y: new Float64Array(order) });

/** Moves the points against the axes, and returns the width and the height that they then take. */
export function intoCorner(points: Points): [width: number, height: number] {
  const [width, height] = [points.x, points.y].map((values) => {
    const least = values.reduce((a, b) => Math.min(a, b));
    values.set(values.map((value) => value - least));
    return values.reduce((a, b) => Math.max(a, b));
  });
  return [width, height];
}

/** Shifts the parts into rows, a unit apart, that make a roughly square whole. */
export function pack(parts: readonly Points[]): void {
  const boxes = parts.map((part) => ({ part, size: intoCorner(part).map((extent) => extent + 1) }));
  const area = boxes.reduce((total, { size }) => total + size[0] * size[1], 0);
  let [left, top, bottom] = [0, 0, 0];
  for (const { part, size } of boxes.sort((a, b) => b.size[1] - a.size[1])) {
    if (left > 0 && left + size[0] > 1.2 * Math.sqrt(area)) [left, top] = [0, bottom];
    part.x.set(part.x.map((x) => x + left));
    part.y.set(part.y.map((y) => y + top));
    left += size[0];
    bottom = Math.max(bottom, top + size[1]);
  }
}
