<script lang="ts">
  /** The preload takes the drop itself. This only invites it. */
  let over = $state(false);

  function ondragover(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    over = true;
  }
</script>

<svelte:window
  {ondragover}
  ondragleave={({ relatedTarget }) => (over &&= relatedTarget !== null)}
  ondrop={() => (over = false)}
/>

{#if over}
  <div>
    <p>Drop a project, a model file or a SPECFEM3D folder; or files of sources, stations, ground and recordings.</p>
  </div>
{/if}

<style>
  div {
    position: fixed;
    inset: 8px;
    z-index: 200;
    display: grid;
    place-content: center;
    border: 2px dashed var(--accent);
    border-radius: 10px;
    background: color-mix(in srgb, var(--selection) 88%, transparent);
    font-size: 15px;
    pointer-events: none;
  }
</style>
