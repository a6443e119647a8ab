// Whether a cut-away leaves this fragment out. The shell loses the cut corner, and slices all but the corner's walls.
// Each reaches half a pixel past the cut, so that no crack opens between them.
bool isCutAway(vec3 point, bool onSlice) {
  if (cutSide == vec3(0.0)) return false;
  vec3 margin = 0.5 * fwidth(point) * cutSide;
  return onSlice ? depthInCut(point + margin) < -1e-4 : depthInCut(point - margin) > -1e-5;
}
