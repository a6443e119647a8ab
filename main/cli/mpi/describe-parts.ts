import { extent, groups, max } from 'd3-array';
import { formatBytes, formatCount } from '../../../core/exports/amounts.ts';
import { countOf } from '../../../core/model/wording.ts';
import type { DeviceInfo, RankSetup } from '../../../core/solver/run-types.ts';

/** How a mesh was shared out, with a note where ranks may all have taken one card. */
export function describeParts({ hardware }: DeviceInfo, parts: readonly RankSetup[]): string {
  const sizes = [...new Set(extent(parts, ({ elements }) => elements) as number[])].map(formatCount).join(' to ');
  const machines = countOf(new Set(parts.map(({ host }) => host)).size, 'machine');
  const bytes = formatBytes(max(parts, ({ deviceBytes }) => deviceBytes) ?? 0);
  const shared = `${parts.length} ranks on ${machines} have ${sizes} elements each, and at most ${bytes}.`;
  const alike = groups(parts, ({ host, adapter }) => `${adapter} on ${host}`).find(([, ranks]) => ranks.length > 1);
  if (!hardware || !alike) return shared;
  return `${shared}\nnote: ${alike[1].length} ranks have ${alike[0]}. Unless each is shown only its own, as by srun --gpus-per-task=1, they share one card.`;
}
