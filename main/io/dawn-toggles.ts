/** These drop what a browser adds to every kernel: index clamps, the zeroing of workgroup memory, and tests for division by 0. */
export const DAWN_TOGGLES = 'disable_robustness,disable_workgroup_init,disable_polyfills_on_integer_div_and_mod';

/** These bring out subgroup matrices, which are experimental. */
export const TENSOR_TOGGLES = 'allow_unsafe_apis,vulkan_enable_f16_on_nvidia';

/** To be disabled. It rounds timestamps to 65 µs, which is longer than most kernels take. */
export const ROUNDED_TIMESTAMPS = 'timestamp_quantization';
