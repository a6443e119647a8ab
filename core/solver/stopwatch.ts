/** Seconds since it was made, less any pauses. */
export class Stopwatch {
  private began: number = performance.now();

  get seconds(): number {
    return (performance.now() - this.began) / 1000;
  }

  discount(seconds: number): void {
    this.began += 1000 * seconds;
  }
}
