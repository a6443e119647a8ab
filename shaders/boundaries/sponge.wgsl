// A point's step in the sponge, for ü + 2σ u̇: w′ = (2G − 1) w − G k · K u, with G = 1 / (1 + σ dt) and k = dt² / m.

// G k for every point, and then 2G − 1.
@group(0) @binding(3) var<storage, read> point_weights: array<f32>;

alias Weights = vec2f;

fn load_weights(point: u32) -> Weights {
  return vec2f(point_weights[point], point_weights[arrayLength(&point_weights) / 2u + point]);
}

fn next_change(weights: Weights, w: vec3f, force: vec3f) -> vec3f {
  return weights.y * w - weights.x * force;
}
