import { unrollLoops } from './unroll.ts';

/** A value for a WGSL constant: a u32, or an array of f32. */
export type Constant = number | ArrayLike<number>;

/** A kernel is whole shader files, one after another, under a header of constants. */
export interface KernelSource {
  readonly name: string;
  readonly files: readonly string[];
  readonly constants: Readonly<Record<string, Constant>>;
  readonly entryPoint?: string;
}

/** A kernel bound to its buffers. `step` counts within a batch, for kernels that include batch.wgsl. */
export type Dispatch = (pass: GPUComputePassEncoder, step?: number) => void;

/** The distance between the steps' records in their uniform buffer: the alignment that every device accepts. */
export const STEP_STRIDE = 256;

const MOST_WORKGROUPS = 65535;
const DIRECTIVE = /^(?:enable|diagnostic)\b.*$/gm;
const BINDING = /@group\((\d)\) @binding\((\d+)\) var<([^>]+)> (\w+)/g;
const BINDING_TYPES: Readonly<Record<string, GPUBufferBindingType>> = {
  uniform: 'uniform',
  'storage, read': 'read-only-storage',
  'storage, read_write': 'storage',
};

interface Binding {
  readonly binding: number;
  readonly name: string;
  readonly type: GPUBufferBindingType;
}

function declare(name: string, value: Constant): string {
  if (typeof value === 'number') return `const ${name} = ${value}u;`;
  return `const ${name} = array<f32, ${value.length}>(${Array.from(value, (entry) => entry.toExponential()).join(', ')});`;
}

function composeKernel({ files, constants }: KernelSource): string {
  const header = Object.entries(constants).map(([name, value]) => declare(name, value));
  const body = files.join('\n');
  // WGSL wants its directives before all else.
  const code = [...(body.match(DIRECTIVE) ?? []), ...header, '', body.replace(DIRECTIVE, '')].join('\n');
  return unrollLoops(code, constants);
}

/** An encoder that holds one pass of these. */
export function encodePass(device: GPUDevice, dispatches: readonly Dispatch[]): GPUCommandEncoder {
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  for (const dispatch of dispatches) dispatch(pass);
  pass.end();
  return encoder;
}

/** A compiled kernel, which takes its buffers by the names that the shaders give them. */
export class Kernel {
  private readonly device: GPUDevice;
  private readonly pipeline: GPUComputePipeline;
  private readonly groups: readonly (readonly Binding[])[];

  private constructor(device: GPUDevice, pipeline: GPUComputePipeline, groups: readonly (readonly Binding[])[]) {
    this.device = device;
    this.pipeline = pipeline;
    this.groups = groups;
  }

  static async compile(device: GPUDevice, source: KernelSource): Promise<Kernel> {
    const code = composeKernel(source);
    const groups: Binding[][] = [];
    for (const [, group, binding, space, name] of code.matchAll(BINDING)) {
      (groups[Number(group)] ??= []).push({ binding: Number(binding), name, type: BINDING_TYPES[space] });
    }
    const bindGroupLayouts = groups.map((bindings, group) =>
      device.createBindGroupLayout({
        entries: bindings.map(({ binding, type }) => ({
          binding,
          visibility: GPUShaderStage.COMPUTE,
          buffer: { type, hasDynamicOffset: group === 1 },
        })),
      }),
    );
    const pipeline = await device.createComputePipelineAsync({
      label: source.name,
      layout: device.createPipelineLayout({ bindGroupLayouts }),
      compute: {
        module: device.createShaderModule({ label: source.name, code }),
        entryPoint: source.entryPoint ?? 'main',
      },
    });
    return new Kernel(device, pipeline, groups);
  }

  /** Buffers that the kernel does not name are passed over. With no workgroups, there is nothing to dispatch. */
  bind(buffers: Readonly<Record<string, GPUBuffer>>, workgroups: number): Dispatch {
    if (workgroups === 0) return () => undefined;
    const [main, perStep] = this.groups.map((bindings, group) =>
      this.device.createBindGroup({
        layout: this.pipeline.getBindGroupLayout(group),
        entries: bindings.map(({ binding, name }) => ({
          binding,
          resource: { buffer: buffers[name], size: group === 1 ? STEP_STRIDE : buffers[name].size },
        })),
      }),
    );
    const rows = Math.ceil(workgroups / MOST_WORKGROUPS);
    const columns = Math.ceil(workgroups / rows);
    return (pass, step = 0) => {
      pass.setPipeline(this.pipeline);
      pass.setBindGroup(0, main);
      if (this.groups.length > 1) pass.setBindGroup(1, perStep, [step * STEP_STRIDE]);
      pass.dispatchWorkgroups(columns, rows);
    };
  }
}

/** Compiles each distinct kernel once for a device. */
export class KernelCache {
  private readonly device: GPUDevice;
  private readonly kernels: Map<string, Promise<Kernel>> = new Map();

  constructor(device: GPUDevice) {
    this.device = device;
  }

  get(source: KernelSource): Promise<Kernel> {
    const key = `${source.entryPoint ?? ''}\n${composeKernel(source)}`;
    const kernel = this.kernels.get(key) ?? Kernel.compile(this.device, source);
    this.kernels.set(key, kernel);
    return kernel;
  }
}
