<script lang="ts">
  import { untrack } from 'svelte';
  import { listedSubfaults } from '../../../../core/model/sources.ts';
  import { valueAt } from '../document/raw.ts';
  import IconButton from '../fields/IconButton.svelte';
  import { TOOLS } from '../kinds/lists.ts';
  import { brief } from '../numbers.ts';
  import { getSession } from '../session.svelte.ts';
  import { drawMap } from './draw-map.ts';
  import type { MapController } from './map-controller.svelte.ts';
  import { shadeRelief } from './relief.ts';
  import type { Point } from './viewport.ts';

  const MOST_SUBFAULTS = 5000;

  let { map }: { map: MapController } = $props();
  const session = getSession();

  // These keep their identity through edits elsewhere, so dragging a station does not shade the terrain again.
  const terrain = $derived(session.good?.data.terrain ?? valueAt(session.good?.data, ['mesh', 'file']));
  const domain = $derived(session.good?.data.domain);
  const files = $derived(session.good?.files);
  const seaLevel = $derived(String(session.good?.model.sea?.level));
  const relief = $derived(
    terrain && (domain ?? terrain) && files && seaLevel
      ? untrack(() => session.good && shadeRelief(session.good.model))
      : undefined,
  );

  const subfaults = $derived.by(() => {
    const all = session.good?.model.sources.flatMap(listedSubfaults) ?? [];
    const stride = Math.ceil(all.length / MOST_SUBFAULTS);
    return all.filter((_, index) => index % stride === 0).map(({ at }): Point => [at.x, at.y]);
  });

  const status = $derived.by(() => {
    if (!map.pointer)
      return map.tool ? `${map.tool.kind.placing.dragged ? 'Drag' : 'Click'} to place; Esc to stop` : '';
    const [x, y] = map.groundAt(map.pointer);
    const degrees = session.frame.projection
      ?.toDegrees(x, y)
      .toReversed()
      .map((angle) => `${angle.toFixed(4)}°`);
    return [map.hovered?.feature.name, `x ${brief(x, 10)}, y ${brief(y, 10)} m`, degrees?.join(', ')]
      .filter(Boolean)
      .join(' · ');
  });

  function draw(canvas: HTMLCanvasElement): void {
    // Asking is what draws it again when the theme changes.
    session.host.theme();
    const { viewport, domain, features, chosen } = map;
    const picture = { viewport, domain, relief, features, chosen, subfaults, spotlight: session.spotlight ?? [] };
    if (viewport.width && viewport.height) drawMap(canvas, picture);
  }

  function place(event: MouseEvent): Point {
    return [event.offsetX, event.offsetY];
  }

  function onkeydown(event: KeyboardEvent): void {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && map.key(event.key, event.shiftKey)) event.preventDefault();
  }
</script>

<div class="map">
  <div class="tools" role="toolbar" aria-label="Map tools">
    <IconButton icon="pointer" label="Select and move" pressed={!map.tool} onclick={() => (map.tool = undefined)} />
    {#each TOOLS as tool (tool)}
      <IconButton
        icon={tool.kind.placing.icon}
        label={tool.kind.placing.label}
        pressed={map.tool === tool}
        disabled={!session.editable}
        onclick={() => (map.tool = map.tool === tool ? undefined : tool)}
      />
    {/each}
    <span class="muted">{status}</span>
    <IconButton icon="subtract" label="Zoom out" onclick={() => map.zoom(1 / 1.5)} />
    <IconButton icon="add" label="Zoom in" onclick={() => map.zoom(1.5)} />
    <IconButton icon="fit" label="Show everything" onclick={() => map.fit()} />
  </div>
  <div class="frame" bind:clientWidth={map.width} bind:clientHeight={map.height}>
    <!-- svelte-ignore a11y_no_interactive_element_to_noninteractive_role -->
    <canvas
      role="application"
      aria-label="Map of sources and receivers"
      tabindex="0"
      style:cursor={map.tool ? 'crosshair' : map.hovered ? 'move' : 'grab'}
      onpointerdown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        event.currentTarget.focus();
        // After the field that had the focus has finished its edit.
        queueMicrotask(() => map.press(place(event), event.button !== 0));
      }}
      onpointermove={(event) => map.move(place(event))}
      onpointerup={() => map.release(true)}
      onpointercancel={() => map.release(false)}
      onpointerleave={() => (map.pointer = undefined)}
      onwheel={(event) => {
        event.preventDefault();
        map.zoom(Math.exp(-event.deltaY / 400), place(event));
      }}
      {onkeydown}
      {@attach draw}
    ></canvas>
  </div>
</div>

<style>
  .map {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100%;
  }
  .tools {
    display: flex;
    align-items: center;
    gap: 1px;
    padding: 3px 6px;
    border-bottom: 1px solid var(--border);
  }
  span {
    flex: 1;
    padding: 0 6px;
    overflow: hidden;
    font-size: var(--text-small);
    text-align: right;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .frame {
    position: relative;
    background: var(--background);
  }
  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
    touch-action: none;
    outline-width: 1px;
  }
</style>
