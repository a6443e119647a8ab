<script lang="ts">
  import type { SourceStrength } from '../../../../core/model/sources.ts';
  import { getSession } from '../session.svelte.ts';
  import { compressionMask } from './beachball.ts';

  const SIZE = 104;

  let { strength }: { strength: SourceStrength } = $props();
  const { host } = getSession();
  const pixels = Math.round(SIZE * Math.min(devicePixelRatio, 2));

  function draw(canvas: HTMLCanvasElement): void {
    // Asking is what draws it again when the theme changes.
    host.theme();
    const context = canvas.getContext('2d');
    if (!context) return;
    const image = context.createImageData(pixels, pixels);
    compressionMask(strength, pixels).forEach((share, pixel) => (image.data[4 * pixel + 3] = 255 * share));
    context.putImageData(image, 0, 0);
    context.globalCompositeOperation = 'source-in';
    context.fillStyle = getComputedStyle(canvas).getPropertyValue('--source');
    context.fillRect(0, 0, pixels, pixels);
  }
</script>

<div
  role="img"
  aria-label="Beachball"
  title="P first motions: lower hemisphere, equal area, north up. Compression is filled."
>
  <span class="muted">N</span>
  <canvas width={pixels} height={pixels} style:width="{SIZE}px" {@attach draw}></canvas>
</div>

<style>
  div {
    display: grid;
    justify-items: center;
    width: fit-content;
    margin: auto;
  }
  span {
    font-size: 10px;
    line-height: 1.3;
  }
  canvas {
    border-radius: 50%;
    background: var(--canvas);
    box-shadow: 0 0 0 1px var(--text-muted);
  }
</style>
