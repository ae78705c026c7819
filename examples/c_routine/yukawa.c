/* Screened Coulomb forces between dust grains in a plasma, over all pairs. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "md.h"

real_t kappa;
real_t core = 0.05;

/* -dU/dr over r, for U = exp(-kappa r) / r */
static real_t pair_strength(real_t r2) {
  real_t r = sqrt(r2 + SQR(core));
  return exp(-kappa * r) * (1.0 + kappa * r) / (r * r * r);
}

void yukawa_forces(int n, const real_t* restrict pos, const real_t* restrict charge,
                   real_t* restrict force) {
  int i, j, d;

  for (i = 0; i < n; i++) {
    real_t f[3] = {0.0, 0.0, 0.0};
    for (j = 0; j < n; j++) {
      real_t dr[3], r2 = 0.0, s;
      for (d = 0; d < 3; d++) {
        dr[d] = pos[3 * i + d] - pos[3 * j + d];
        r2 += SQR(dr[d]);
      }
      s = charge[j] * pair_strength(r2);
      for (d = 0; d < 3; d++) f[d] += s * dr[d];
    }
    for (d = 0; d < 3; d++) force[3 * i + d] = charge[i] * f[d];
  }
}

int main(int argc, char** argv) {
  int i, n = argc > 1 ? atoi(argv[1]) : 4096;
  real_t* pos = malloc(3 * n * sizeof *pos);
  real_t* charge = malloc(n * sizeof *charge);
  real_t* force = malloc(3 * n * sizeof *force);

  kappa = argc > 2 ? atof(argv[2]) : 0.5;
  for (i = 0; i < 3 * n; i++) pos[i] = 10.0 * rand() / RAND_MAX;
  for (i = 0; i < n; i++) charge[i] = 0.5 + 1.0 * rand() / RAND_MAX;
  yukawa_forces(n, pos, charge, force);
  printf("force on grain 0: %g %g %g\n", force[0], force[1], force[2]);
  free(pos);
  free(charge);
  free(force);
  return 0;
}
