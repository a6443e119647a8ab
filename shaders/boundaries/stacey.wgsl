// Stacey's dashpots, taken at the middle of the step so that they never shorten the stable step.

// G = (I + ½ dt C / m)⁻¹ for each absorbing point, as (xx, yy), (zz, xy), (xz, yz).
@group(0) @binding(6) var<storage, read> damping: array<vec2f>;

// The new w, from the old one and from what it would be without damping.
fn absorb(index: u32, w: vec3f, undamped: vec3f) -> vec3f {
  let a = damping[3u * index];
  let b = damping[3u * index + 1u];
  let c = damping[3u * index + 2u];
  return mat3x3f(a.x, b.y, c.x, b.y, a.y, c.y, c.x, c.y, b.x) * (w + undamped) - w;
}
