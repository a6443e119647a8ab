// The wavefield: displacement u and its change per step w = dt · v, both in the run's own unit of length.
// A fluid has one component, its potential. Its vectors' other two are zeros, which the compiler does no work for.
//
// A file in storage/ says how they are kept. Fetching is apart from decoding, so a kernel can work while it waits.
// Words are as wide as can be, since NVIDIA's driver spends up to four instructions on checking each access.

fn load_displacement(point: u32) -> vec3f {
  return displacement_of(fetch_point(point));
}

struct Motion {
  u: vec3f,
  w: vec3f,
}

fn load_motion(point: u32) -> Motion {
  let fetched = fetch_point(point);
  return Motion(displacement_of(fetched), change_of(fetched, fetch_rest(point)));
}
