<script lang="ts">
  import Popover from '../controls/Popover.svelte';
  import type { Palette } from '../figure/palette.ts';
  import { messageOf } from '../../../../core/exports/figure/format.ts';
  import type { ViewRequest } from '../../../../core/seismograms/views/view.ts';
  import { EXPORTERS, type Exporter, type Saver } from './exporters.ts';

  interface Props extends Saver {
    request: ViewRequest | undefined;
    palette: Palette | undefined;
    error: string | undefined;
  }
  let { request, palette, onsave, onsavemany, error = $bindable() }: Props = $props();

  const groups = Map.groupBy(EXPORTERS, ({ group }) => group);
  let saving = $state(false);

  async function save(exporter: Exporter): Promise<void> {
    if (!request || !palette) return;
    error = undefined;
    saving = true;
    try {
      await exporter.save(request, { onsave, onsavemany }, palette);
    } catch (cause) {
      error = `The export failed: ${messageOf(cause)}`;
    }
    saving = false;
  }
</script>

<Popover label={saving ? 'Saving…' : 'Export'} disabled={!request}>
  {#snippet children(close)}
    {#each groups as [group, exporters] (group)}
      <div role="group" aria-label={group}>
        <p class="section-title">{group}</p>
        {#each exporters as exporter (exporter.label)}
          <button
            class="quiet"
            disabled={saving}
            onclick={() => {
              close();
              void save(exporter);
            }}
          >
            {exporter.label}…
          </button>
        {/each}
      </div>
    {/each}
  {/snippet}
</Popover>

<style>
  div {
    display: grid;
  }

  p {
    padding: 6px 9px 2px;
  }

  button {
    justify-content: start;
  }

  button:hover:enabled {
    border-color: transparent;
    background: var(--selection);
  }
</style>
