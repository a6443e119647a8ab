<script lang="ts">
  import type { Figure } from '../../../core/exports/figure/figure.ts';
  import { svgOf } from '../../../core/exports/figure/svg-surface.ts';
  import { pageFor } from '../../../core/exports/response/page.ts';
  import { exportName } from '../actions/runs.ts';
  import { saveFile } from '../actions/saving.ts';
  import { pngOf } from '../seismograms/figure/canvas-surface.ts';
  import { Palette } from '../seismograms/figure/palette.ts';
  import { app } from '../state/app.svelte.ts';
  import { getWorkbench } from '../state/workbench.svelte.ts';
  import ActionMenu from '../widgets/ActionMenu.svelte';

  interface Props {
    label: string;
    /** Ends the files' names. */
    stem: string;
    figure?: Figure;
    csv?: () => string;
    geotiff?: () => Promise<{ bytes: Uint8Array }>;
  }
  const { label, stem, figure, csv, geotiff }: Props = $props();
  const workbench = getWorkbench();

  function save(extension: string, content: string | Uint8Array): Promise<void> {
    const doubt = workbench.runSummary?.status === 'stalled' ? ' (not converged)' : '';
    const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    return saveFile(`${exportName(workbench)} ${stem}${doubt}.${extension}`, bytes);
  }

  const actions = $derived({
    ...(csv && { 'Data (CSV)…': () => save('csv', csv()) }),
    ...(geotiff && { 'Map (GeoTIFF)…': async () => save('tif', (await geotiff()).bytes) }),
    ...(figure && {
      'Figure (PNG)…': async () =>
        save('png', await pngOf(figure, pageFor(figure), new Palette(document.documentElement, app.theme))),
      'Figure (SVG)…': async () => save('svg', await svgOf(figure, pageFor(figure))),
    }),
  });
</script>

<div><ActionMenu text="Export" {label} {actions} /></div>

<style>
  div {
    margin-left: auto;
  }
</style>
