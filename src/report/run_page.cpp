#include "report/run_page.h"

#include "report/page.h"
#include "report/run_data.h"

namespace hone {

void write_run_page(Run& run) try {
  if (!run.evaluator().task().project)
    keep_roofs(run.store(), run.device(), run.evaluator().card());
  const fs::path& folder = run.store().folder();
  write_page(folder / kPageFile, PageKind::run, read_run_data(folder));
} catch (const std::exception& error) {
  run.progress().warn(std::string("no report was written: ") + error.what());
}

}  // namespace hone
