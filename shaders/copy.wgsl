// A plain copy, whose rate is the yardstick for every other kernel. Traffic: 32 bytes a thread.

@group(0) @binding(0) var<storage, read> original: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> duplicate: array<vec4f>;

@compute @workgroup_size(THREADS)
fn main(invocation: Invocation) {
  let index = thread_index(invocation, THREADS);
  if (index < arrayLength(&original)) {
    duplicate[index] = original[index];
  }
}
