#ifndef MD_H
#define MD_H

#ifdef SINGLE_PRECISION
typedef float real_t;
#else
typedef double real_t;
#endif

#define SQR(x) ((x) * (x))

extern real_t kappa; /* inverse screening length */
extern real_t core;  /* radius of the soft core */

void yukawa_forces(int n, const real_t* pos, const real_t* charge, real_t* force);

#endif
