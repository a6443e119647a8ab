<script lang="ts">
  import { readModel } from '../../../core/formats/model-file.ts';
  import { stationCount } from '../../../core/model/receivers.ts';
  import type { Model } from '../../../core/model/schema.ts';
  import { counted, metresText } from '../editor/numbers.ts';
  import { app } from '../state/app.svelte.ts';
  import { main } from '../state/main-process.ts';
  import Thumbnail from './Thumbnail.svelte';

  const loading = main
    .examples()
    .then((examples) => examples.map(({ id, document }) => ({ id, model: readModel(document) })));

  function factsOf(model: Model): string {
    const { domain, frequency, receivers } = model;
    const stations = receivers.reduce((sum, receiver) => sum + stationCount(model, receiver), 0);
    return `${metresText(domain.x[1] - domain.x[0])} wide · ${frequency} Hz · ${counted(stations, 'station')}`;
  }

  async function open(id: string): Promise<void> {
    app.dialog = undefined;
    await main.openExample(id);
  }
</script>

<div class="gallery" role="group" aria-label="Examples">
  {#await loading then examples}
    {#each examples as { id, model } (id)}
      <button aria-label={model.name} aria-describedby="about-{id}" onclick={() => open(id)}>
        <Thumbnail {model} />
        <strong>{model.name}</strong>
        <span id="about-{id}" class="muted about">{model.description}</span>
        <span class="muted facts">{factsOf(model)}</span>
      </button>
    {/each}
  {/await}
</div>

<style>
  .gallery {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(250px, 1fr));
    gap: 16px;
    max-width: 1300px;
  }
  button {
    flex-direction: column;
    align-items: stretch;
    justify-content: start;
    gap: 3px;
    padding: 0 0 10px;
    overflow: hidden;
    border-radius: 8px;
    background: var(--panel);
    text-align: left;
    white-space: normal;
  }
  strong,
  span {
    padding: 0 12px;
  }
  strong {
    margin-top: 6px;
    font-weight: 600;
  }
  .about {
    flex: 1;
    font-size: 12px;
  }
  .facts {
    margin-top: 4px;
    font-size: var(--text-small);
  }
</style>
