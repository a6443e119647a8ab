<script lang="ts">
  import { convergenceFigure } from '../../../core/exports/response/convergence-figure.ts';
  import { type Answer, solvesOf } from '../../../core/response/question.ts';
  import FigureView from './FigureView.svelte';

  const { answer }: { answer: Answer } = $props();
  const solves = $derived(solvesOf(answer));
  const descents = $derived(
    solves.map(({ history, frequency }) => ({
      history,
      label: frequency === undefined ? undefined : `${frequency} Hz`,
    })),
  );
</script>

{#if solves.length > 0}
  <div><FigureView figure={convergenceFigure(descents, solves[0].tolerance, '')} /></div>
{/if}

<style>
  div {
    display: flex;
    flex: 0 0 clamp(130px, 28%, 240px);
    border-top: 1px solid var(--border);
  }
</style>
