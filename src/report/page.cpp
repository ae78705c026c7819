#include "report/page.h"

#include <fmt/format.h>

#include <fstream>

#include "util/embedded.h"
#include "util/text.h"

namespace hone {
namespace {

// Every page starts so, which tells it from a user's file.
constexpr std::string_view kOpening =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta name=\"generator\" content=\"hone\">\n";

std::string asset(const std::string& name) { return embedded_file("runtime/report/" + name); }

// The shared scripts come first, and the main.js that draws the page comes last.
std::string script_for(PageKind kind) {
  const std::string own = kind == PageKind::run ? "runtime/report/run/" : "runtime/report/bench/";
  std::string script = "'use strict';\n";
  for (const std::string& folder : {std::string("runtime/report/shared/"), own}) {
    for (const auto& [path, text] : embedded_files()) {
      if (path.starts_with(folder) && path != own + "main.js") script += text;
    }
  }
  return script + embedded_file(own + "main.js");
}

bool is_page(const fs::path& path) {
  std::string opening(kOpening.size(), '\0');
  std::ifstream(path).read(opening.data(), std::ssize(opening));
  return opening == kOpening;
}

}  // namespace

void check_page_path(const fs::path& path) {
  if (fs::is_directory(path) || !path.has_filename()) {
    throw UsageError(fmt::format("{} is a folder: name a file, such as {}", path.string(),
                                 (path / kPageFile).string()));
  }
  if (fs::exists(path) && !(fs::is_regular_file(path) && (fs::is_empty(path) || is_page(path)))) {
    throw UsageError(
        path.string() +
        " is not a report, and would be overwritten: move it, or choose another --out");
  }
}

void write_page(const fs::path& path, PageKind kind, const OrderedJson& data) {
  check_page_path(path);
  // Only a "<" can end a script element, and JSON has it only inside strings.
  write_file(path, fmt::format("{}{}<style>\n{}</style>\n<body>\n"
                               "<noscript>This report needs JavaScript.</noscript>\n"
                               "<script type=\"application/json\" id=\"data\">{}</script>\n"
                               "<script>\n{}</script>\n",
                               kOpening, asset("head.html"), asset("page.css"),
                               replace_all(to_line(data), "<", "\\u003c"), script_for(kind)));
}

}  // namespace hone
