const TOGGLES = ['disable_robustness', 'disable_workgroup_init'];

/** Dawn's entry point, or why it could not be loaded. */
export interface Dawn {
  readonly gpu?: GPU;
  readonly failure?: string;
}

/** Loads WebGPU for Node and installs its globals. Dawn is a native library, which some systems cannot load. */
export async function openDawn(): Promise<Dawn> {
  try {
    const { create, globals } = await import('webgpu');
    Object.assign(globalThis, globals);
    return { gpu: create([`enable-dawn-features=${TOGGLES.join(',')}`]) };
  } catch (error) {
    return { failure: `Dawn could not be loaded (${(error as Error).message.split('\n')[0]})` };
  }
}
