// What one dispatch of a Krylov kernel is to do. Each kernel says what its words mean.

struct Task {
  first: vec3i,
  // Always 0; see real-pair.wgsl.
  zero: u32,
  second: vec3i,
}

@group(0) @binding(0) var<uniform> task: Task;
