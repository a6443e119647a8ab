// Shared by every shader. Positions are fractions of the model's box, from 0 to 1 along each axis.

uniform mat4 toClip;
uniform vec3 extent; // the drawn lengths of the box's edges
uniform vec3 sliceAt;
uniform vec3 sliceShown; // 1 or 0 for each axis
uniform vec3 cutSide; // which side of each slice is cut away: 1, -1, or 0 for both; all 0 when nothing is cut
uniform vec3 ink; // the colour of lines

// How far a point lies within the corner that is cut away: negative outside it.
float depthInCut(vec3 point) {
  if (cutSide == vec3(0.0)) return -1.0;
  vec3 inward = (point - sliceAt) * cutSide + (1.0 - abs(cutSide));
  return min(inward.x, min(inward.y, inward.z));
}
