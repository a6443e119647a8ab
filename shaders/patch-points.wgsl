// A patch's points, and how they fall on its elements' nodes; see patch-tables.ts.
//
// They are numbered locally: first those that the patch alone touches, then those that an earlier dispatch has handed
// to it, and then those that it leaves to others. Thread t looks after t, t + THREADS and so on, one in each round.
// A thread with no point in a round fetches the last one's words, since a branch would make it wait for them at once.

// A header for each patch, the links and the shapes.
@group(0) @binding(4) var<storage, read_write> patch_tables: array<u32>;

struct Patch {
  first_point: u32,
  inner_count: u32,
  // The inner points and those handed over, which are the ones that the patch steps.
  own_count: u32,
  point_count: u32,
  shape: u32,
  // Both are offset so that a point's local number indexes them.
  links: u32,
  slots: u32,
  elements: u32,
}

fn load_patch(index: u32) -> Patch {
  let at = HEADER_WORDS * index;
  return Patch(
    patch_tables[at],
    patch_tables[at + 1u],
    patch_tables[at + 2u],
    patch_tables[at + 3u],
    patch_tables[at + 4u],
    patch_tables[at + 5u],
    patch_tables[at + 6u],
    patch_tables[at + 7u],
  );
}

// For a point that was handed over, the slot of the other patch's force. For one that is left to others, its number.
fn fetch_links(of_patch: Patch, thread: u32) -> array<u32, ROUNDS> {
  var links: array<u32, ROUNDS>;
  for (var round = 0u; round < ROUNDS; round++) {
    if (round >= INNER_ROUNDS) {
      let local = min(max(thread + round * THREADS, of_patch.inner_count), of_patch.point_count - 1u);
      links[round] = patch_tables[of_patch.links + local];
    }
  }
  return links;
}

struct Point {
  fetched: Fetched,
  // The point's element nodes in workgroup memory: two of 12 bits, and above them a link to two more, or 0.
  // Patches of one shape share these words, which therefore stay in the cache.
  nodes: u32,
  link: u32,
}

const NO_NODE = 0xfffu;

fn fetch_points(of_patch: Patch, links: array<u32, ROUNDS>, thread: u32) -> array<Point, ROUNDS> {
  var points: array<Point, ROUNDS>;
  for (var round = 0u; round < ROUNDS; round++) {
    let local = min(thread + round * THREADS, of_patch.point_count - 1u);
    let number = select(links[round], of_patch.first_point + local, round < INNER_ROUNDS || local < of_patch.own_count);
    points[round] = Point(fetch_point(number), patch_tables[of_patch.shape + local], links[round]);
  }
  return points;
}

fn linked_nodes(of_patch: Patch, nodes: u32) -> u32 {
  return patch_tables[of_patch.shape + of_patch.point_count + (nodes >> 24u) - 1u];
}

fn copy_to_two(nodes: u32, u: vec3f) {
  store_node(nodes & NO_NODE, u);
  if (((nodes >> 12u) & NO_NODE) != NO_NODE) {
    store_node((nodes >> 12u) & NO_NODE, u);
  }
}

fn sum_of_two(nodes: u32) -> vec3f {
  var sum = load_node(nodes & NO_NODE);
  if (((nodes >> 12u) & NO_NODE) != NO_NODE) {
    sum += load_node((nodes >> 12u) & NO_NODE);
  }
  return sum;
}

fn copy_to_nodes(of_patch: Patch, point: Point, u: vec3f) {
  var nodes = point.nodes;
  copy_to_two(nodes, u);
  while ((nodes >> 24u) != 0u) {
    nodes = linked_nodes(of_patch, nodes);
    copy_to_two(nodes, u);
  }
}

fn sum_over_nodes(of_patch: Patch, point: Point) -> vec3f {
  var nodes = point.nodes;
  var sum = sum_of_two(nodes);
  while ((nodes >> 24u) != 0u) {
    nodes = linked_nodes(of_patch, nodes);
    sum += sum_of_two(nodes);
  }
  return sum;
}
