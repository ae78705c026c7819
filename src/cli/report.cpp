#include "cli/report.h"

#include "util/files.h"

int hone::run_report(const ReportOptions&) { throw UsageError("this build writes no reports"); }
