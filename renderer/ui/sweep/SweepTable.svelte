<script lang="ts">
  import { figures } from '../../../core/exports/figure/format.ts';
  import type { SweepOutline } from '../../../core/sweep/sweep.ts';
  import type { RunSummary } from '../../../main/app/ipc/messages.ts';
  import StatusMark from '../runs/StatusMark.svelte';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import { moveAmong } from '../widgets/roving.ts';
  import { statusText } from '../wording.ts';

  interface Props {
    outline: SweepOutline;
    /** By their numbers. */
    members: readonly RunSummary[];
    /** The headings of the peaks, and each run's by its id. */
    peaks: { readonly headings: readonly string[]; readonly of: (id: number) => readonly (number | undefined)[] };
    chosen: number;
  }
  let { outline, members, peaks, chosen = $bindable() }: Props = $props();
  const workbench = getWorkbench();
</script>

<div class="number-table">
  <table role="grid" aria-label="Runs of the sweep">
    <thead>
      <tr>
        <th>Status</th><th>No.</th>
        {#each outline.columns as column, index (index)}<th class="clipped" title={column}>{column}</th>{/each}
        {#each peaks.headings as heading (heading)}<th class="peak">{heading}</th>{/each}
      </tr>
    </thead>
    <tbody {@attach moveAmong('row')}>
      {#each members as run, index (run.id)}
        <tr
          aria-selected={index === chosen}
          tabindex={index === chosen ? 0 : -1}
          title={run.error}
          onclick={() => (chosen = index)}
          ondblclick={() => workbench.showRun(run.id)}
          onkeydown={({ key }) => key === 'Enter' && workbench.showRun(run.id)}
        >
          <td aria-label={statusText(run, workbench.active)}>
            <StatusMark status={run.status} />
            {run.status === 'done' ? '' : statusText(run, workbench.active)}
          </td>
          <td class="muted">{index + 1}</td>
          {#each outline.runs[index].cells as cell, column (column)}
            <td class="clipped" title={String(cell)}>{typeof cell === 'number' ? figures(cell, 7) : cell}</td>
          {/each}
          {#each peaks.of(run.id) as peak, column (column)}<td>{peak === undefined ? '' : figures(peak)}</td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  .peak {
    white-space: normal;
  }
</style>
