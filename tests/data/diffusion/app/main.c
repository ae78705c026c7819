// diffuse N [quiet]: prints a summary, and writes the field to field.bin.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "field.h"

int main(int argc, char** argv) {
  const int n = atoi(argv[1]);
  value* from = calloc(n, sizeof(value));
  value* to = calloc(n, sizeof(value));
  for (int i = 0; i < n; ++i) from[i] = 2 + sin(0.37 * i);
  for (int i = 0; i < 10; ++i) {
    step(from, to, n);
    step(to, from, n);
  }
  printf("process %d, elapsed %.1f s\n", getpid() * 7919 % 10007, 1.0 * clock() / CLOCKS_PER_SEC);
  if (argc > 2) return 0;
  printf("first %.4f\n%s\n", from[0], from[0] > 1 ? "PASS" : "FAIL");
  FILE* file = fopen("field.bin", "wb");
  fwrite(from, sizeof(value), n, file);
  return fclose(file);
}
