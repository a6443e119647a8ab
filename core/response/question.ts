import { z } from 'zod';
import { InputError } from '../model/input-error.ts';
import { harmonicSettings } from '../model/schema/responses.ts';
import {
  HARMONIC_METHODS,
  type HarmonicResult,
  PRECONDITIONERS,
  SOLVE_PRECISIONS,
  type SolveReport,
  type StaticResult,
} from './results.ts';

/** What is asked of a model other than its seismograms, and how it is to be solved. */
export const questionSchema = z.strictObject({
  kind: z.enum(['static', 'harmonic']),
  method: z.enum(HARMONIC_METHODS).optional(),
  frequencies: harmonicSettings.shape.frequencies,
  precision: z.enum(SOLVE_PRECISIONS).optional(),
  preconditioner: z.enum(PRECONDITIONERS).optional(),
  tolerance: z.number().positive().lt(1).optional(),
});

export type Question = z.output<typeof questionSchema>;
export type Answer = StaticResult | HarmonicResult;

export const QUESTION_NAMES: Readonly<Record<Question['kind'], string>> = {
  static: 'permanent displacement',
  harmonic: 'steady response',
};

/** That of the device to ask for. Every precision but double is made of 32-bit floats. Refuses one that the method cannot use. */
export function wavePrecisionOf({ kind, method, precision }: Question): 'single' | 'double' | undefined {
  if (kind === 'harmonic' && method !== 'gmres' && (precision === 'refined' || precision === 'quasi-double')) {
    const message = `The precision ${precision} is of a linear solver, and a transform has none.`;
    throw new InputError({
      message,
      remedy: 'Give the method gmres (--method gmres on the command line), or single or double.',
    });
  }
  return precision && (precision === 'double' ? 'double' : 'single');
}

/** Each Krylov solve behind an answer. A transform has none. */
export function solvesOf(answer: Answer): (SolveReport & { readonly frequency?: number })[] {
  if (answer.kind === 'static') return [answer.solve];
  return answer.lines.flatMap(({ frequency, solve }) => (solve ? [{ ...solve, frequency }] : []));
}

export function residualText(residual: number): string {
  return residual.toExponential(1).replace('.0e', 'e').replace('e+', 'e');
}

/** Nothing if every solve reached its tolerance. */
export function describeStall(answer: Answer): string | undefined {
  const lines = solvesOf(answer).flatMap(({ stalled, frequency, residual, tolerance }) => {
    const which = frequency === undefined ? 'The solve' : `The solve at ${frequency} Hz`;
    const reached = `its relative residual is ${residualText(residual)}, and ${residualText(tolerance)} was asked for`;
    return stalled === undefined ? [] : [`${which} did not converge: ${reached}. ${stalled}`];
  });
  if (lines.length > 0) return lines.join('\n');
  return answer.kind === 'harmonic' ? answer.transform?.stalled : undefined;
}

/** The few figures that a list of runs shows. */
export interface AnswerSummary {
  readonly status: Answer['status'];
  readonly stall?: string;
  readonly adapter: string;
  readonly precision?: string;
  readonly elements: number;
  readonly stations: number;
  readonly seconds: number;
  readonly iterations?: number;
  /** The largest, of several. */
  readonly residual?: number;
}

export function summarise(answer: Answer): AnswerSummary {
  const { status, adapter, elements, stations, setupSeconds, solveSeconds } = answer;
  const solves = solvesOf(answer);
  return {
    status,
    stall: describeStall(answer),
    adapter,
    elements,
    stations: stations.length,
    seconds: setupSeconds + solveSeconds,
    ...(solves.length > 0 && {
      precision: solves[0].precision,
      iterations: solves.reduce((sum, { iterations }) => sum + iterations, 0),
      residual: Math.max(...solves.map(({ residual }) => residual)),
    }),
  };
}
