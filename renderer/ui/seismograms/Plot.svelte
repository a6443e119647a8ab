<script lang="ts">
  import { paint } from './figure/canvas-surface.ts';
  import { layOut, pixelX, valueAt, type Size } from '../../../core/exports/figure/layout.ts';
  import type { Palette } from './figure/palette.ts';
  import { figures } from '../../../core/exports/figure/format.ts';
  import { intentOfKey, nearestStation, verticalWindow, type Intent, type PlotState } from './gestures.ts';
  import { contains, panned, zoomed, type AxisWindow } from '../../../core/exports/figure/range.ts';

  interface Props extends PlotState {
    size: Size;
    palette: Palette;
    busy: boolean;
    onintent: (intent: Intent) => void;
    onspent: (milliseconds: number) => void;
  }
  const { figure, station, stationCount, cursor, size, palette, busy, onintent, onspent }: Props = $props();

  /** In pixels: how near the cursor a press takes hold of it, and how far a press moves before it is a drag. */
  const GRIP = 5;
  const WHEEL_RATE = 0.0018;

  interface Drag {
    readonly from: { x: number; y: number };
    readonly x: AxisWindow;
    readonly y: AxisWindow | undefined;
    kind: 'click' | 'pan' | 'scrub';
  }

  const id = $props.id();
  let canvas: HTMLCanvasElement;
  let drag = $state<Drag>();
  let pointer = $state<{ x: number; y: number }>();
  let painted = $state.raw<typeof figure>();
  let pixelRatio = $state(devicePixelRatio);

  const box = $derived(layOut(figure, size).plot);
  const time = $derived(cursor?.time);
  const cursorX = $derived(
    time !== undefined && contains(figure.x.range, time) ? pixelX(figure.x, box, time) : undefined,
  );
  const hovered = $derived(pointer && !drag && inside(pointer) ? pointer : undefined);
  const readAt = $derived(hovered ? valueAt(figure.x, across(hovered.x)) : time);
  const readOf = $derived(hovered && nearestStation(figure, valueAt(figure.panels[0].y, up(hovered.y))));
  const readout = $derived(
    readAt === undefined ? '' : `${figures(readAt, 5)} ${figure.x.unit}   ${figure.readout(readAt, readOf)}`,
  );
  const hint = $derived(
    `Scroll to zoom${figure.stack ? ' (with Shift, vertically)' : ''}, drag to pan${cursor ? ', click to set the time' : ''}, double-click for all`,
  );

  $effect(() => {
    const shown = [figure, size, palette, pixelRatio] as const;
    const frame = requestAnimationFrame(() => {
      const began = performance.now();
      paint(canvas, ...shown);
      onspent(performance.now() - began);
      painted = shown[0];
    });
    return () => cancelAnimationFrame(frame);
  });

  function place(event: MouseEvent): { x: number; y: number } {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  function across(x: number): number {
    return Math.min(Math.max((x - box.left) / box.width, 0), 1);
  }

  function up(y: number): number {
    return Math.min(Math.max(1 - (y - box.top) / box.height, 0), 1);
  }

  function inside({ x, y }: { x: number; y: number }): boolean {
    return contains([box.left, box.left + box.width], x) && contains([box.top, box.top + box.height], y);
  }

  function onCursor(x: number): boolean {
    return cursorX !== undefined && Math.abs(x - cursorX) <= GRIP;
  }

  function onpointerdown(event: PointerEvent): void {
    if (event.button !== 0) return;
    const from = place(event);
    canvas.setPointerCapture(event.pointerId);
    drag = { from, x: figure.x, y: verticalWindow(figure), kind: 'click' };
  }

  function onpointermove(event: PointerEvent): void {
    pointer = place(event);
    if (!drag) return;
    const [dx, dy] = [pointer.x - drag.from.x, pointer.y - drag.from.y];
    if (drag.kind === 'click' && Math.hypot(dx, dy) > GRIP) drag.kind = onCursor(drag.from.x) ? 'scrub' : 'pan';
    if (drag.kind === 'scrub') onintent({ time: valueAt(figure.x, across(pointer.x)) });
    if (drag.kind === 'pan')
      onintent({ zoom: { x: panned(drag.x, -dx / box.width), y: drag.y && panned(drag.y, dy / box.height) } });
  }

  function onpointerup(event: PointerEvent): void {
    const at = place(event);
    if (drag?.kind === 'click' && contains([box.top, box.top + box.height], at.y)) {
      onintent({
        time: cursor && inside(at) ? valueAt(figure.x, across(at.x)) : undefined,
        station: nearestStation(figure, valueAt(figure.panels[0].y, up(at.y))),
      });
    }
    drag = undefined;
  }

  function onwheel(event: WheelEvent): void {
    event.preventDefault();
    const { x, y } = place(event);
    const vertical = verticalWindow(figure);
    // With Shift held, some systems report the wheel as moving sideways.
    const factor = Math.exp(WHEEL_RATE * (event.deltaY || event.deltaX));
    if (vertical && (event.shiftKey || x < box.left)) onintent({ zoom: { y: zoomed(vertical, factor, up(y)) } });
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY))
      onintent({ zoom: { x: panned(figure.x, event.deltaX / box.width) } });
    else onintent({ zoom: { x: zoomed(figure.x, factor, across(x)) } });
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const intent = intentOfKey(event, { figure, station, stationCount, cursor });
    if (!intent) return;
    event.preventDefault();
    event.stopPropagation();
    onintent(intent);
  }
</script>

<svelte:window bind:devicePixelRatio={pixelRatio} />

<!-- svelte-ignore a11y_no_interactive_element_to_noninteractive_role (an application takes its own keys) -->
<canvas
  bind:this={canvas}
  role="application"
  aria-label="Seismogram plot: {figure.title}. {figure.caption}"
  aria-describedby={id}
  aria-busy={busy || painted !== figure}
  tabindex="0"
  class={{ panning: drag?.kind === 'pan', scrubbing: drag?.kind === 'scrub' || (hovered && onCursor(hovered.x)) }}
  style:width="{size.width}px"
  style:height="{size.height}px"
  {onpointerdown}
  {onpointermove}
  {onpointerup}
  {onwheel}
  {onkeydown}
  onpointercancel={() => (drag = undefined)}
  onpointerleave={() => (pointer = undefined)}
  ondblclick={() => onintent({ zoom: { x: undefined, y: undefined } })}
></canvas>
<p {id} hidden>
  Arrow keys move the cursor and change station, or with Shift pan. Plus and minus zoom. Zero shows all.
</p>
{#if hovered}
  <div class="line" style:translate="{Math.floor(hovered.x)}px {box.top}px" style:height="{box.height}px"></div>
{/if}
{#if cursorX !== undefined}
  <div
    class="line cursor"
    data-testid="time-cursor"
    style:translate="{Math.floor(cursorX)}px {box.top}px"
    style:height="{box.height}px"
  ></div>
{/if}
<div class={['readout', { muted: readAt === undefined }]} role="note" aria-label="Readout">{readout || hint}</div>

<style>
  canvas,
  .line {
    position: absolute;
    top: 0;
    left: 0;
  }

  canvas {
    cursor: crosshair;
    touch-action: none;
  }

  .panning {
    cursor: grabbing;
  }

  .scrubbing {
    cursor: ew-resize;
  }

  .line {
    width: 1px;
    background: var(--text-muted);
    opacity: 0.45;
    pointer-events: none;
    will-change: translate;
  }

  .cursor {
    background: var(--text);
    opacity: 0.85;
  }

  .cursor::before {
    position: absolute;
    top: -5px;
    left: -4px;
    width: 9px;
    height: 6px;
    background: inherit;
    clip-path: polygon(0 0, 100% 0, 50% 100%);
    content: '';
  }

  .readout {
    position: absolute;
    inset: auto 10px 0;
    height: 18px;
    overflow: hidden;
    font-size: var(--text-small);
    text-overflow: ellipsis;
    white-space: pre;
  }
</style>
