/** These drop the index clamps and the zeroing of workgroup memory that a browser adds to every kernel. */
export const DAWN_TOGGLES = 'disable_robustness,disable_workgroup_init';
