import type { ResponseProgress } from '../../core/response/results.ts';
import type { Project } from '../store/project.ts';
import type { Solving } from './ipc/messages.ts';

/** The main process's end of a static or harmonic solve. */
export interface SolveObserver {
  onLog(message: string): void;
  onProgress(progress: ResponseProgress): void;
  onPiece(index: number, piece: Uint8Array): void;
}

/** More than a plot can show, and the window is sent them all five times a second. */
const MOST_POINTS = 1000;

export function advanced(earlier: Solving | undefined, { stage, convergence, share }: ResponseProgress): Solving {
  if (!convergence) return { stage, share, history: [] };
  const { point, tolerance } = convergence;
  const before = earlier?.stage === stage ? earlier.history : [];
  const history = [...(before.length < MOST_POINTS ? before : before.filter((_, index) => index % 2 === 0)), point];
  // A residual falls by about the same factor in each iteration.
  const fallen = Math.log(point[1]) / Math.log(tolerance);
  return { stage, tolerance, history, share: fallen > 0 ? Math.min(fallen, 1) : 0 };
}

export function recordSolve(project: Project, runId: number, onSolving: (solving: Solving) => void): SolveObserver {
  let solving: Solving | undefined;
  return {
    onLog: (message) => project.runs.addToLog(runId, message),
    onProgress: (progress) => onSolving((solving = advanced(solving, progress))),
    onPiece: (index, piece) => project.answers.addPiece(runId, index, piece),
  };
}
