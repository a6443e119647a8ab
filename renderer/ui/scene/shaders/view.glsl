// Shared by every shader. Positions are fractions of the model's box, from 0 to 1 along each axis.

uniform mat4 toClip;
uniform vec3 extent; // the drawn lengths of the box's edges
uniform vec3 sliceAt;
uniform vec3 sliceShown; // 1 or 0 for each axis
uniform vec3 cutSide; // which side of each slice is cut away: 1, -1, or 0 for both; all 0 when nothing is cut
uniform vec3 ink; // the colour of lines

// Whether a cut-away leaves this point out. The shell loses the cut corner, and slices all but the corner's walls.
bool isCutAway(vec3 point, bool onSlice) {
  if (cutSide == vec3(0.0)) return false;
  vec3 inward = (point - sliceAt) * cutSide + (1.0 - abs(cutSide));
  float depth = min(inward.x, min(inward.y, inward.z));
  return onSlice ? depth < -1e-4 : depth > -1e-5;
}
