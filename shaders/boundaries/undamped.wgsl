// A point's step where there is no sponge: w′ = w − k · K u, with k = dt² / m.

@group(0) @binding(3) var<storage, read> point_weights: array<f32>;

alias Weights = f32;

fn load_weights(point: u32) -> Weights {
  return point_weights[point];
}

fn next_change(k: Weights, w: vec3f, force: vec3f) -> vec3f {
  return w - k * force;
}
