#pragma once

// Fields are row-major: cell (row, column) is at row * columns + column.
struct Grid {
  int rows;
  int columns;
};

// One time step. `older` holds the field before `current`, and receives the one after it. `courant`
// is (speed * dt / dx)^2 in each cell.
void propagate(Grid grid, const float* courant, const float* current, float* older);
