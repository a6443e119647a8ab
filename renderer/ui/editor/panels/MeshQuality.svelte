<script lang="ts">
  import type { RatedElement } from '../../../../core/mesh/quality.ts';
  import type { Model } from '../../../../core/model/schema.ts';
  import { describePosition } from '../../../../core/model/wording.ts';
  import type { MeshReport } from '../../../../core/solver/mesh-report.ts';
  import Group from '../fields/Group.svelte';
  import Hint from '../fields/Hint.svelte';
  import type { MeshCheck } from '../mesh-check.ts';
  import { brief, secondsText } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';

  const SHOWN = 3;

  const session = getSession();
  let asked = $state.raw<Model>();
  let answer = $state.raw<MeshCheck>();
  const isCurrent = $derived(asked !== undefined && asked === session.analysis.model);

  $effect(() => {
    if (!isCurrent) return;
    const worker = new Worker(new URL('../mesh-check.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<MeshCheck>) => (answer = data);
    worker.onerror = () => (answer = { trouble: 'The mesh could not be built here. Try a lower frequency.' });
    worker.postMessage(asked);
    return () => {
      worker.terminate();
      answer = session.spotlight = undefined;
    };
  });

  function rowsOf(report: MeshReport): { label: string; value: string; element: RatedElement }[] {
    const measures = Object.entries({
      'Scaled Jacobian': report.scaledJacobian,
      'Aspect ratio': report.aspect,
      'Points/wavelength': report.pointsPerWavelength,
    });
    return [
      { label: 'Limits the step', value: secondsText(report.step.value, 3), element: report.step },
      ...measures.flatMap(([label, { median, worst }]) =>
        worst
          .filter(({ value }, rank) => rank === 0 || (rank < SHOWN && brief(value) !== brief(median)))
          .map((element, rank) => ({
            label: rank ? '' : `${label} (median ${brief(median)})`,
            value: brief(element.value),
            element,
          })),
      ),
    ];
  }
</script>

<Group title="Quality">
  {#snippet actions()}
    <button
      class="quiet"
      disabled={!session.analysis.plan || isCurrent}
      onclick={() => (asked = session.analysis.model)}
    >
      Check the mesh
    </button>
  {/snippet}
  {#if !isCurrent}
    <Hint>Builds the mesh, and lists its worst elements and the one that limits the time step.</Hint>
  {:else if !answer}
    <Hint>Building the mesh…</Hint>
  {:else if 'trouble' in answer}
    <p role="alert">{answer.trouble}</p>
  {:else}
    <table aria-label="Worst elements">
      <tbody>
        {#each rowsOf(answer.report) as { label, value, element }, index (index)}
          <tr>
            <th scope="row">{label}</th>
            <td>{value}</td>
            <td>
              <button
                class="quiet"
                title="Show element {element.number} on the map"
                onclick={() => (session.spotlight = element.corners.map(([x, y]) => [x, y]))}
              >
                {describePosition(element.centre)}
              </button>
            </td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/if}
</Group>

<style>
  th {
    color: var(--text-muted);
    font-weight: 400;
    text-align: left;
  }
  td {
    padding: 0 0 0 var(--gap);
  }
  p {
    margin: 0;
    color: var(--danger);
  }
</style>
