import { type Point, pointIn } from '../dom.js';

/** A press that wanders less than this many pixels is a tap. */
const TAP_PIXELS = 8;

interface Hand {
  /** Whether the pressed piece is still in hand. */
  holds(): boolean;
  carry(point: Point): void;
  /** Null where the browser took the touch for a scroll. A tap drops nothing. */
  drop(point: Point | null): void;
}

/** Follows a pointer that has gone down on a piece, until it comes up. */
export function followDrag(down: PointerEvent, drawing: SVGGraphicsElement, hand: Hand): void {
  const drag = new AbortController();
  let dragged = false;
  function follow(event: PointerEvent): void {
    if (event.pointerId !== down.pointerId) return;
    if (event.type !== 'pointermove') drag.abort();
    if (!hand.holds()) return;
    dragged ||= Math.hypot(event.x - down.x, event.y - down.y) > TAP_PIXELS;
    if (event.type === 'pointercancel') hand.drop(null);
    else if (dragged) hand[event.type === 'pointerup' ? 'drop' : 'carry'](pointIn(drawing, event));
  }
  for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const) {
    addEventListener(type, follow, { signal: drag.signal });
  }
}
