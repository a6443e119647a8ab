// Nothing but multiply-adds, whose rate is the other ceiling of the roofline. Work: 32 · TURNS flops a thread.

// A factor and an addend that the compiler cannot know, and then a place for the results.
@group(0) @binding(0) var<storage, read_write> operands: array<f32>;

@compute @workgroup_size(THREADS)
fn main(invocation: Invocation) {
  let index = thread_index(invocation, THREADS);
  let factor = vec4f(operands[0]);
  let addend = vec4f(operands[1]);
  // Sixteen chains, so that none waits for its own last result.
  var chains: array<vec4f, 4>;
  for (var chain = 0u; chain < 4u; chain++) {
    chains[chain] = f32(index + chain) * vec4f(1.0, 0.9, 0.8, 0.7);
  }
  for (var done = 0u; done < TURNS; done += 8u) {
    for (var turn = 0u; turn < 8u; turn++) {
      for (var chain = 0u; chain < 4u; chain++) {
        chains[chain] = fma(chains[chain], factor, addend);
      }
    }
  }
  operands[2u + index] = dot(chains[0] + chains[1] + chains[2] + chains[3], vec4f(1.0));
}
