// The threads take a layer's updates one by one, and whichever finishes the last opens the next layer. So no thread
// waits for any other that is not at work, and they may come and go.
import { close } from './layers';
import { DONE, FIRST_TAKEN, OFFERED, queue, RUNNING, STATUS, TAKEN } from './layout';
import { field, update } from './update';

/** A layer's last update is soon done, and waking a thread takes longer. */
const SPINS = 100_000;
const WAIT_NANOSECONDS = 1_000_000;

/** Returns once more than `taken` updates are on offer, or after a while. */
function awaitOffer(taken: u32): void {
  for (let spin = 0; spin < SPINS; spin++) if (atomic.load<u32>(OFFERED) != taken) return;
  atomic.wait<i32>(OFFERED, <i32>taken, WAIT_NANOSECONDS);
}

/** Does that many updates or waits. Returns whether the sweep is still running. */
export function work(steps: u32): bool {
  for (; atomic.load<u32>(STATUS) == RUNNING; steps--) {
    if (!steps) return true;
    const taken = atomic.load<u32>(TAKEN), offered = atomic.load<u32>(OFFERED);
    if (taken == offered) awaitOffer(taken);
    else if (atomic.cmpxchg<u32>(TAKEN, taken, taken + 1) == taken) {
      update(field(queue, <usize>(taken - load<u32>(FIRST_TAKEN)) * 4));
      if (atomic.add<u32>(DONE, 1) + 1 == offered) close();
    }
  }
  return false;
}
