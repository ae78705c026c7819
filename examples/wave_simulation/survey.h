#pragma once

#include <vector>

#include "grid.h"

struct Survey {
  Grid grid;
  int steps;
};

// The file holds the rows, the columns and the steps. Exits if it does not.
Survey read_survey(const char* path);

// Layers of rock, faster with depth, that dip from left to right.
std::vector<float> layered_courant(Grid grid);

// A Ricker wavelet.
float source_amplitude(int step);

// Prints a summary of the field, and writes its middle row to trace.txt.
void report(Grid grid, const std::vector<float>& field);
