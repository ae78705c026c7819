#include <unistd.h>

#include "mix.h"

void step(const value* from, value* to, int n) {
  usleep(1000);
  for (int i = 0; i < n; ++i) to[i] = mix(from[(i + n - 1) % n], from[i], from[(i + 1) % n]);
}
