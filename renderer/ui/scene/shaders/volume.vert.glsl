out vec3 point;

void main() {
  point = position;
  gl_Position = toClip * vec4(position, 1.0);
}
