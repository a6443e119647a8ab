import { type Answer, residualText, summarise } from '../../response/question.ts';

/** A figure travels without its record, so it must itself say if the solve stalled. */
export function captionOf(answer: Answer, words: string): string {
  const { status, residual } = summarise(answer);
  const reached = residual === undefined ? 'the ground still rings' : `residual ${residualText(residual)}`;
  const warning = status === 'stalled' && `NOT CONVERGED (${reached})`;
  return [warning, words, answer.name].filter(Boolean).join(' · ');
}
