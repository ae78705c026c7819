#pragma once

typedef double value;
#define RATE 0.25

void step(const value* from, value* to, int n);
