#include "survey.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>

Survey read_survey(const char* path) {
  Survey survey{};
  std::ifstream file(path);
  file >> survey.grid.rows >> survey.grid.columns >> survey.steps;
  if (!file || survey.grid.rows < 1 || survey.grid.columns < 1) {
    std::fprintf(stderr, "%s should hold the rows, the columns and the steps\n", path);
    std::exit(1);
  }
  return survey;
}

std::vector<float> layered_courant(Grid grid) {
  std::vector<float> courant;
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column) {
      const int layer = std::min(5, 5 * (row + column / 8) / grid.rows);
      const float speed = 0.25F + 0.04F * static_cast<float>(layer);
      courant.push_back(speed * speed);
    }
  }
  return courant;
}

float source_amplitude(int step) {
  const float phase = (static_cast<float>(step) - 60) / 16;
  return (1 - 2 * phase * phase) * std::exp(-phase * phase);
}

void report(Grid grid, const std::vector<float>& field) {
  double energy = 0;
  float peak = 0;
  for (const float pressure : field) {
    energy += double{pressure} * pressure;
    peak = std::max(peak, std::abs(pressure));
  }
  std::printf("energy %.6e\npeak pressure %.6e\n", energy, peak);
  std::ofstream trace("trace.txt");
  for (int column = 0; column < grid.columns; ++column)
    trace << std::scientific << field[grid.rows / 2 * grid.columns + column] << '\n';
}
