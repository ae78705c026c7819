#pragma once

// The steps of `hone optimize`, for one run and for a suite of them.

#include "cli/commands.h"

namespace hone {

// Makes the run's folder without the device. The task is checked when the run is resumed.
void create_run(const OptimizeOptions& options);
int resume_run(const OptimizeOptions& options);

int start_suite(const OptimizeOptions& options);
int resume_suite(const OptimizeOptions& options);

}  // namespace hone
