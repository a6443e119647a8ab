import { sum } from 'd3-array';
import { QUESTION_NAMES } from '../../core/response/question.ts';
import type { ActiveRun, RunStatus, RunSummary } from '../../main/app/ipc/messages.ts';

const STATUS_WORDS: Readonly<Record<RunStatus, string>> = {
  queued: 'Queued',
  running: 'Running',
  done: 'Done',
  stalled: 'Not converged',
  cancelled: 'Cancelled',
  failed: 'Failed',
  interrupted: 'Interrupted',
};

const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const DAY = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });

export function isUnderWay({ status }: RunSummary): boolean {
  return status === 'queued' || status === 'running';
}

export function runLabel({ id, note, question, tally }: RunSummary): string {
  const sweep = tally && `sweep of ${sum(Object.values(tally))}`;
  const remarks = [question && QUESTION_NAMES[question.kind], sweep, note].filter(Boolean).join(', ');
  return remarks ? `Run ${id} (${remarks})` : `Run ${id}`;
}

export function statusText(run: RunSummary, active: ActiveRun | undefined): string {
  if (run.status === 'interrupted' && (run.tally ?? (run.member && !run.facts)))
    return run.tally ? 'Unfinished' : 'Not run';
  if (active?.runId !== run.id) return STATUS_WORDS[run.status];
  if (active.phase !== 'running') return active.phase === 'paused' ? 'Paused' : 'Cancelling';
  if (run.question) return 'Solving';
  return run.facts ? 'Running' : 'Setting up';
}

/** "3 done, 1 running, 8 queued" */
export function tallyText({ tally = {} }: RunSummary): string {
  const order = ['done', 'running', 'queued', 'failed', 'cancelled', 'interrupted'] as const;
  return order
    .flatMap((status) => (tally[status] ? `${tally[status]} ${status.replace('interrupted', 'to run')}` : []))
    .join(', ');
}

/** Whole seconds at the least, since a finer figure would only flicker. */
export function durationText(seconds: number): string {
  const whole = Math.max(1, Math.round(seconds));
  if (whole < 100) return `${whole} s`;
  const minutes = Math.round(whole / 60);
  return minutes < 100 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function momentText(time: number): string {
  return MOMENT.format(time);
}

/** The time for today, and the day for any other. */
export function briefMomentText(time: number): string {
  return (new Date(time).toDateString() === new Date().toDateString() ? CLOCK : DAY).format(time);
}
