#pragma once

// A page is one HTML file: its data as JSON, and the scripts of runtime/report that draw it. They
// make text nodes only, so no foreign text is ever parsed as markup.

#include "util/files.h"
#include "util/json.h"

namespace hone {

constexpr const char* kPageFile = "report.html";

enum class PageKind { run, bench };

// Throws a UsageError if something other than an earlier page would be lost at `path`.
void check_page_path(const fs::path& path);

void write_page(const fs::path& path, PageKind kind, const OrderedJson& data);

}  // namespace hone
