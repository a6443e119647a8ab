// How things lie in the kernels' memory. This file is both TypeScript and AssemblyScript, so it holds only plain numbers.
// A vector is four floats, one for each element of a group. Offsets are in bytes, and so are the addresses in records.

export const VECTOR = 16;

/** A point is u and a spare, then w and dt² over its mass. */
export const POINT = 32;
export const POINT_CHANGE = 16;

/** A node of a group, in a thread's scratch: u or its force, and then the gradient or its flux, with ∂u_c/∂x_a at 3a + c. */
export const NODE = 192;
export const NODE_GRADIENT = 48;
/** What the solids and the dampers add to a node's flux. */
export const EXTRA = 144;

/** The header, at address 0. Each counter has a cache line to itself. */
export const TICKETS_TAKEN = 64;
export const TICKETS_ISSUED = 128;
export const TICKETS_DONE = 192;
export const ALARM = 256;
export const HALTED = 260;
export const SIZE = 320;
export const TASKS = 324;
export const TASK_COUNT = 328;
/** ξ, η, ζ and the quadrature weight of each node, as floats. */
export const NODES = 332;
export const DERIVATIVE = 336;
export const TRANSPOSE = 340;
export const SOLIDS = 344;
/** Three vectors a solid: its `relaxationWeights`. */
export const RELAXATION = 348;
export const HEADER = 384;

/** A derivative matrix by its even and odd parts: rows of four vectors of each, and one for the middle column. */
export const ROW = 144;
export const ROW_ODD = 64;
export const ROW_MIDDLE = 128;

/** A group of four elements. A stride is 0 where one set of values stands for every node. */
export const GROUP_LAW = 0;
export const GROUP_POINTS = 4;
export const GROUP_IS_BOX = 8;
/** ∂ξ_r/∂x_a at 3r + a, and then the Jacobian. */
export const GROUP_GEOMETRY = 12;
export const GROUP_GEOMETRY_STRIDE = 16;
export const GROUP_MODULI = 20;
export const GROUP_MODULI_STRIDE = 24;
/** 0 where there are no losses. */
export const GROUP_DEFECTS = 28;
export const GROUP_DEFECTS_STRIDE = 32;
export const GROUP_RELAXED = 36;
/** One address for each axis, or 0. A damper is four gains times its drive, its decay, and then its memory. */
export const GROUP_DAMPERS = 40;
export const GROUP = 52;
export const DAMPER_DECAY = 64;
export const DAMPER_MEMORY = 80;

export const ACOUSTIC = 0;
export const ELASTIC = 1;
export const ANISOTROPIC = 2;

/** An absorbing point: the three columns of its G, its w before the step, and its address. */
export const DASHPOT_CHANGE = 48;
export const DASHPOT_POINT = 64;
export const DASHPOT = 80;

/** A task adds some groups' forces, or else steps some points, once the tasks that it waits for are done. */
export const TASK_FIRST_GROUP = 0;
export const TASK_END_GROUP = 4;
export const TASK_FIRST_POINT = 8;
export const TASK_END_POINT = 12;
export const TASK_FIRST_DASHPOT = 16;
export const TASK_END_DASHPOT = 20;
export const TASK_FIRST_WAIT = 24;
export const TASK_END_WAIT = 28;
/** The largest sizes of u and w among its points, as vectors. */
export const TASK_LARGEST = 32;
export const TASK_STEPS_DONE = 64;
export const TASK = 128;
