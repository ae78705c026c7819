#pragma once

#include "search/run.h"

namespace hone {

// Writes report.html into the run's folder, whether the run has concluded or is waiting. A failure
// is only a warning: the result does not depend on the page.
void write_run_page(Run& run);

}  // namespace hone
