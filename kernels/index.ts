// The CPU's fast kernels, in AssemblyScript. Threads share one memory, and take the tasks of a step in turn by ticket.
// Tasks that touch the same point always run in the same order, so the number of threads changes no bit of the result.
import * as at from '../core/solver/simd/layout';
import { addForces } from './elements';
import { stepPoints } from './update';
import { word } from './vectors';

export { frameChannels } from './elements';

/** A helper looks for work about this often, some tenths of a millisecond, before it sleeps. */
const PATIENCE = 200_000;

// @inline
function isHalted(): bool {
  return atomic.load<i32>(at.HALTED) !== 0;
}

function runTask(task: usize, step: i32, scratch: usize): void {
  for (let wait = word(task + at.TASK_FIRST_WAIT); wait < word(task + at.TASK_END_WAIT); wait += 4) {
    while (atomic.load<i32>(word(wait), at.TASK_STEPS_DONE) <= step) if (isHalted()) return;
  }
  for (let group = word(task + at.TASK_FIRST_GROUP); group < word(task + at.TASK_END_GROUP); group += at.GROUP)
    addForces(group, scratch);
  stepPoints(task);
  atomic.store<i32>(task, step + 1, at.TASK_STEPS_DONE);
}

/** False if there was none to take. */
function takeTicket(scratch: usize): bool {
  const ticket = atomic.load<i64>(at.TICKETS_TAKEN);
  if (ticket >= atomic.load<i64>(at.TICKETS_ISSUED)) return false;
  if (atomic.cmpxchg<i64>(at.TICKETS_TAKEN, ticket, ticket + 1) === ticket) {
    const count = i64(word(at.TASK_COUNT));
    runTask(word(at.TASKS) + usize(ticket % count) * at.TASK, i32(ticket / count), scratch);
    atomic.add<i64>(at.TICKETS_DONE, 1);
  }
  return true;
}

function wakeHelpers(): void {
  atomic.add<i32>(at.ALARM, 1);
  atomic.notify(at.ALARM, -1);
}

/** Runs the next tasks, with whichever helpers join in. It never sleeps, since a window's own thread may not. False if halted. */
export function lead(tasks: i32, scratch: usize): bool {
  const issued = atomic.add<i64>(at.TICKETS_ISSUED, i64(tasks)) + tasks;
  wakeHelpers();
  while (atomic.load<i64>(at.TICKETS_DONE) < issued && !isHalted()) takeTicket(scratch);
  return !isHalted();
}

/** A helper's whole life. */
export function help(scratch: usize): void {
  for (let idle = 0; ; idle++) {
    const alarm = atomic.load<i32>(at.ALARM);
    if (isHalted()) return;
    if (takeTicket(scratch)) idle = 0;
    else if (idle > PATIENCE) {
      atomic.wait<i32>(at.ALARM, alarm, -1);
      idle = 0;
    }
  }
}

export function halt(): void {
  atomic.store<i32>(at.HALTED, 1);
  wakeHelpers();
}
