in vec2 slope;

out vec3 point;
out vec2 drawnSlope;

void main() {
  point = position;
  drawnSlope = slope * extent.z / extent.xy;
  gl_Position = toClip * vec4(position, 1.0);
}
