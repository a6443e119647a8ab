in float medium;

out vec3 point;
flat out float elementMedium;

void main() {
  point = position;
  elementMedium = medium;
  gl_Position = toClip * vec4(position, 1.0);
}
