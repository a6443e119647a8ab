import { type Answer, residualText, summarise } from '../../response/question.ts';

/** A figure travels without its record, so it must itself say if the solve stalled. */
export function captionOf(answer: Answer, words: string): string {
  const { status, residual = NaN } = summarise(answer);
  const warning = status === 'stalled' && `NOT CONVERGED (residual ${residualText(residual)})`;
  return [warning, words, answer.name].filter(Boolean).join(' · ');
}
