<script lang="ts">
  import { VERSION } from '../../../core/version.ts';
  import Icon from '../editor/fields/Icon.svelte';
  import { app } from '../state/app.svelte.ts';
  import { main } from '../state/main-process.ts';
  import Gallery from './Gallery.svelte';

  /** The five Gauss-Lobatto-Legendre points of degree 4, across the mark. */
  const POINTS = [-1, -Math.sqrt(3 / 7), 0, Math.sqrt(3 / 7), 1];
</script>

<main>
  <nav aria-label="Projects">
    <header>
      <svg viewBox="-1.2 -1.2 2.4 2.4" aria-hidden="true">
        {#each POINTS as x (x)}
          {#each POINTS as y (y)}<circle
              cx={x}
              cy={y}
              r={x === 0 && y === 0 ? 0.24 : 0.12}
              class={{ source: x === 0 && y === 0 }}
            />{/each}
        {/each}
      </svg>
      <h1>Lobatto <span class="muted">{VERSION}</span></h1>
      <p class="muted">Seismic waves in three dimensions</p>
    </header>
    <button class="primary" onclick={() => main.newProject()}><Icon name="add" />New project…</button>
    <button onclick={() => main.openProject()}><Icon name="folder" />Open a project…</button>
    <button class="quiet" onclick={() => main.importFiles()}><Icon name="down" />Import data files…</button>
    <button class="quiet" onclick={() => main.importModel('file')}><Icon name="down" />Import a model file…</button>
    <button class="quiet" onclick={() => main.importModel('specfem')}>
      <Icon name="down" />Import a SPECFEM3D folder…
    </button>

    <h2 class="section-title">Recent</h2>
    {#each app.recent as { name, path } (path)}
      <button class="quiet recent" title={path} onclick={() => main.openRecent(path)}>
        <span class="clipped">{name}</span>
        <span class="clipped muted path">{path}</span>
      </button>
    {:else}
      <p class="muted">Projects that you open are listed here. You can also drop one on this window.</p>
    {/each}
  </nav>
  <section aria-labelledby="examples">
    <h2 id="examples">Start from an example</h2>
    <p class="muted">It opens in your Sandbox project, ready to run and yours to change.</p>
    <Gallery />
  </section>
</main>

<style>
  main {
    display: grid;
    grid-template: minmax(0, 1fr) / 310px minmax(0, 1fr);
  }
  nav {
    display: flex;
    flex-direction: column;
    gap: 6px;
    padding: 32px 24px;
    overflow: hidden auto;
    border-right: 1px solid var(--border);
    background: var(--panel);
  }
  header {
    display: grid;
    grid-template-columns: 44px 1fr;
    gap: 0 12px;
    margin-bottom: 20px;
  }
  svg {
    grid-row: span 2;
    align-self: center;
    fill: var(--accent);
  }
  .source {
    fill: var(--source);
  }
  h1 {
    margin: 0;
    font-size: 21px;
    font-weight: 600;
  }
  h1 span,
  header p,
  .path {
    font-size: var(--text-small);
    font-weight: 400;
  }
  p {
    margin: 0;
  }
  button {
    flex: none;
    justify-content: start;
    min-height: 30px;
  }
  .section-title {
    margin: 22px 0 2px;
  }
  .recent {
    display: grid;
    gap: 0;
    padding: 3px 8px;
    text-align: left;
  }
  section {
    padding: 36px 36px 24px;
    overflow: auto;
  }
  #examples {
    margin: 0 0 2px;
    font-size: 16px;
    font-weight: 600;
  }
  section p {
    margin-bottom: 20px;
  }
</style>
