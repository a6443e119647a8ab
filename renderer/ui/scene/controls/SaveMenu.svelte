<script lang="ts">
  import { onDestroy } from 'svelte';
  import { errorData } from '../../../../core/model/error-data.ts';
  import type { Frame } from '../../../../core/solver/views.ts';
  import { makeFilm, makePng, type SavedFile } from '../export.ts';
  import type { Size } from '../lens.ts';
  import type { Picture } from '../picture.ts';
  import Menu from './Menu.svelte';

  interface Props {
    picture: Picture;
    /** Of the view; undefined when nothing can be drawn. */
    size: Size | undefined;
    /** The frames that a film would have. */
    frameCount: number;
    load: (index: number) => Promise<Frame | undefined>;
    /** Makes the map on show as a GeoTIFF, if it is one. */
    geotiff?: () => Promise<SavedFile>;
    onsave: (suggestedName: string, bytes: Uint8Array) => Promise<void>;
  }

  const { picture, size, frameCount, load, geotiff, onsave }: Props = $props();

  const FILM_LINES = [720, 1080, 2160];
  let film: { done: number; total: number } | undefined = $state();
  let failure: string | undefined = $state();
  let filming: AbortController | undefined;

  async function save(making: Promise<SavedFile>): Promise<void> {
    failure = undefined;
    try {
      const { name, bytes } = await making;
      await onsave(name, bytes);
    } catch (error) {
      if (!(error instanceof DOMException && error.name === 'AbortError'))
        failure = `Not saved. ${errorData(error).message}`;
    }
  }

  function saveFilm(lines: number): void {
    filming = new AbortController();
    film = { done: 0, total: frameCount };
    const onprogress = (done: number): void => {
      if (film) film.done = done;
    };
    const making = makeFilm(picture, { frameCount, lines, load, onprogress, signal: filming.signal });
    void save(making.finally(() => (film = undefined)));
  }

  onDestroy(() => filming?.abort());
</script>

<Menu label="Save" icon="M8 2v8M5 7.2l3 3 3-3M2.5 11v2.5h11V11">
  {#snippet children(close)}
    <button
      class="quiet"
      disabled={!size}
      onclick={() => {
        close();
        if (size) void save(makePng(picture, size));
      }}
    >
      Picture (PNG)…
    </button>
    {#if geotiff}
      <button
        class="quiet"
        onclick={() => {
          close();
          void save(geotiff());
        }}
      >
        Map (GeoTIFF)…
      </button>
    {/if}
    <hr />
    {#each FILM_LINES as lines (lines)}
      <button
        class="quiet"
        disabled={!size || frameCount < 2 || film !== undefined}
        title={frameCount < 2 ? 'Show a run’s wavefield to make a film of it' : undefined}
        onclick={() => {
          close();
          saveFilm(lines);
        }}
      >
        Film, {(lines * 16) / 9} × {lines}…
      </button>
    {/each}
  {/snippet}
</Menu>

{#if film}
  <div class="task">
    <span>Making the film: frame {film.done} of {film.total}</span>
    <progress value={film.done} max={film.total} aria-label="Making the film"></progress>
    <button onclick={() => filming?.abort()} aria-label="Cancel the film">Cancel</button>
  </div>
{:else if failure}
  <div class="task">
    <span class="failure" role="alert">{failure}</span>
    <button onclick={() => (failure = undefined)}>Dismiss</button>
  </div>
{/if}

<style>
  .task {
    position: absolute;
    z-index: 1;
    bottom: 52px;
    left: 50%;
    display: flex;
    align-items: center;
    gap: 12px;
    width: max-content;
    max-width: 94%;
    padding: 8px 12px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--panel);
    translate: -50%;
  }

  progress {
    width: 120px;
  }

  .failure {
    color: var(--danger);
  }
</style>
