import {
  BufferGeometry,
  Camera,
  Color,
  LinearSRGBColorSpace,
  Scene,
  ShaderMaterial,
  Texture,
  WebGLRenderer,
  type Object3D,
} from 'three';
import type { Drawing } from './drawing.ts';
import { Lens, type Size } from './lens.ts';
import { Painter } from './paint.ts';
import { readPalette } from './palette.ts';
import { PART_MAKERS } from './parts/index.ts';
import type { Picture } from './picture.ts';
import { SharedUniforms } from './uniforms.ts';

class NoWebGLError extends Error {
  override readonly message: string = 'The 3-D view needs WebGL 2, which this graphics driver does not offer.';
}

/** Milliseconds between looks at whether the GPU has finished. */
const POLL_INTERVAL = 2;

/** Draws pictures on a WebGL canvas, and owns all that this needs on the GPU. */
export class Stage {
  readonly canvas: HTMLCanvasElement;
  /** True when the processor does the drawing. */
  readonly isSoftware: boolean;
  private readonly gl: WebGL2RenderingContext;
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  /** three.js wants one, but the shaders take their view from the Lens. */
  private readonly camera = new Camera();
  private readonly painter = new Painter();
  private readonly uniforms = new SharedUniforms();
  private readonly parts = PART_MAKERS.flatMap((make) => make(this.uniforms.all));

  constructor(canvas: HTMLCanvasElement) {
    const gl = canvas.getContext('webgl2', { alpha: false, antialias: true });
    if (!gl) throw new NoWebGLError();
    this.canvas = canvas;
    this.gl = gl;
    const name = gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
    this.isSoftware = /swiftshader|llvmpipe|software|basic render/i.test(String(gl.getParameter(name)));
    this.renderer = new WebGLRenderer({ canvas, context: gl });
    // Colours go through unconverted, so that the ground matches the colour bar and the theme.
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.scene.add(...this.parts.flatMap((part) => part.objects));
    this.scene.traverse((object) => (object.frustumCulled = false));
  }

  get isLost(): boolean {
    return this.gl.isContextLost();
  }

  draw(picture: Picture, size: Size, pixelRatio: number, draft: boolean): Drawing {
    const { world, settings, orbit, theme } = picture;
    const lens = new Lens(world.ground.box, settings.exaggeration, orbit, size);
    const drawing = {
      picture,
      lens,
      pixelRatio,
      draft,
      paint: this.painter.paint(picture),
      palette: readPalette(theme),
    };
    this.uniforms.update(drawing);
    for (const part of this.parts) part.update(drawing);

    const [width, height] = [size.width, size.height].map((length) => Math.max(1, Math.round(length * pixelRatio)));
    if (this.canvas.width !== width || this.canvas.height !== height) this.renderer.setSize(width, height, false);
    this.renderer.setClearColor(new Color().setStyle(drawing.palette.canvas, LinearSRGBColorSpace));
    this.renderer.render(this.scene, this.camera);
    return drawing;
  }

  /** Resolves when the GPU has done what was drawn, without blocking the page. */
  async finished(): Promise<void> {
    const { gl } = this;
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (!fence) return;
    gl.flush();
    while (!this.isLost && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
      await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL));
    }
    if (!this.isLost) gl.deleteSync(fence);
  }

  dispose(): void {
    this.scene.traverse(freeResources);
    this.uniforms.dispose();
    this.renderer.dispose();
    // A page may have only a few contexts, and would otherwise keep this one until it is collected.
    if (!this.isLost) this.renderer.forceContextLoss();
  }
}

function freeResources(object: Object3D): void {
  if ('geometry' in object && object.geometry instanceof BufferGeometry) object.geometry.dispose();
  if (!('material' in object && object.material instanceof ShaderMaterial)) return;
  for (const { value } of Object.values(object.material.uniforms)) if (value instanceof Texture) value.dispose();
  object.material.dispose();
}
