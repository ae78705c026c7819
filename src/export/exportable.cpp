#include "export/exportable.h"

#include <fmt/format.h>

#include "compile/flags.h"
#include "compile/standalone.h"
#include "export/isolation.h"
#include "export/names.h"
#include "search/settings.h"
#include "store/run_store.h"
#include "task/bundled.h"
#include "task/source_file.h"
#include "task/task_folder.h"
#include "util/json.h"
#include "util/text.h"

namespace hone {
namespace {

// The compile line on top of a file that hone wrote says what it was built for.
void add_kernel(Exportable& what, ElementType precision, const std::string& file,
                const std::string& text) {
  const std::string source = without_standalone_header(text);
  const auto flags = requested_flags(source, what.task.target);
  if (!flags) throw UsageError(fmt::format("{}: {}", file, flags.error()));
  if (!contains_name(source, "run")) throw UsageError(file + " does not define `run`");
  what.kernels.push_back({precision, with_hone_headers(source), *flags,
                          link_flags(what.task, source, Author::candidate)});
  if (source == text) return;
  constexpr std::string_view kTarget = "-gencode=arch=compute_";
  for (const std::string& word : split_words(first_line(text))) {
    const std::string architecture(word.starts_with(kTarget) ? split(word, '_').back() : "");
    if (!architecture.empty() && is_identifier("sm_" + architecture))
      what.architecture = architecture;
    what.is_cpp17 |= word == "-std=c++17";
  }
}

std::string not_confirmed(std::string_view kernel) {
  return fmt::format(
      "Not confirmed: it is {}, and no result comes with it.\n"
      "`hone check --confirm` judges it on this machine.\n",
      kernel);
}

void read_named_kernel(const fs::path& file, Exportable& what) {
  const std::string text = read_source(file);
  for (const ElementType precision : what.task.precisions) add_kernel(what, precision, file, text);
  what.evidence = not_confirmed("a kernel of your choice");
}

void read_task_kernels(const fs::path& folder, Exportable& what) {
  const std::string extension = what.task.kernel_extension();
  for (const ElementType precision : what.task.precisions) {
    std::string file = fmt::format("best.{}{}", kTypeNames[precision], extension);
    if (what.task.file(file) == nullptr) file = "best" + extension;
    if (what.task.file(file) == nullptr) {
      throw UsageError(
          fmt::format("{0} has no {1} for {2}: run `hone optimize {0} --out DIR`, and export DIR",
                      folder.string(), file, kTypeNames[precision]));
    }
    add_kernel(what, precision, file, *what.task.file(file));
  }
  what.evidence = not_confirmed("a task's best kernel");
}

std::string evidence_in(const Json& result) {
  const Json& confirmation = result.at("confirmation");
  std::string text =
      result.at("faster").get<bool>()
          ? fmt::format("Confirmed {:.2f}x as fast as the start (95% interval {:.2f} to {:.2f}).\n",
                        confirmation.at("speedup").get<double>(),
                        confirmation.at("low").get<double>(), confirmation.at("high").get<double>())
          : "It passed, but is not confirmed faster than a start.\n";
  text += fmt::format("Checked and timed on {}.\n", result.at("device").get<std::string>());
  for (const auto& note : result.at("notes").get<std::vector<std::string>>())
    text += fmt::format("Note: {}.\n", note);
  for (const auto& gap : result.at("not_checked").get<std::vector<std::string>>())
    text += fmt::format("Not checked: {}.\n", gap);
  return text;
}

bool is_the_winner(const fs::path& folder, const Json& result, const std::string& source) {
  const auto lineage = result.at("search").at("lineage").get<std::vector<int64_t>>();
  RunStore store(folder);
  const History history = store.history();
  return !lineage.empty() && lineage.back() > 0 && lineage.back() <= history.candidate_count() &&
         with_hone_headers(without_standalone_header(history.candidate(lineage.back()).source)) ==
             source;
}

void read_run(const fs::path& folder, Exportable& what) try {
  if (!fs::exists(folder / "result.json")) {
    throw UsageError(
        fmt::format("the run in {0} is not finished: go on with `hone optimize --resume {0}`",
                    folder.string()));
  }
  const Json result = Json::parse(read_text_or_throw(folder / "result.json"));
  if (const std::string verdict = result.at("verdict"); verdict != "pass") {
    throw UsageError(fmt::format("the run in {} has nothing to export: its verdict is {} ({})",
                                 folder.string(), verdict, result.at("reason").get<std::string>()));
  }
  const std::string file = "best" + what.task.kernel_extension();
  const std::string text = read_source(folder / file);
  for (const ElementType precision : what.task.precisions) add_kernel(what, precision, file, text);
  if (!is_the_winner(folder, result, what.kernels.front().source)) {
    what.evidence = fmt::format(
        "Not confirmed: {} was changed after the run, so the run's result does not cover it.\n",
        file);
    return;
  }
  what.evidence = evidence_in(result);
  result.at("uses_stream").get_to(what.uses_stream);
} catch (const Json::exception& error) {
  throw UsageError(
      fmt::format("{0}/result.json is damaged ({1}): `hone optimize --resume {0}` "
                  "writes it again",
                  folder.string(), shorten(error.what(), 160)));
}

}  // namespace

Task task_in(const fs::path& folder) {
  if (!RunStore::exists_in(folder)) {
    if (fs::exists(local_or_bundled(folder) / "task.toml")) return load_task(folder);
    throw UsageError(folder.string() +
                     " is neither a run nor a task: name a folder with a run.db or a task.toml");
  }
  RunStore store(folder);
  Task task = task_from_files(store.task_files());
  restrict_precision(task, settings_from_text(store.settings()).precision);
  return task;
}

Exportable read_exportable(const fs::path& folder, Task task, const std::string& name,
                           const fs::path& kernel) {
  const std::string chosen = function_name(name, task.name);
  Exportable what{std::move(task), chosen};
  if (!kernel.empty()) {
    read_named_kernel(kernel, what);
  } else if (RunStore::exists_in(folder)) {
    read_run(folder, what);
  } else {
    read_task_kernels(folder, what);
  }
  if (!what.is_cuda()) {
    what.evidence += "It is built with -march=native, for the processor that compiles it.\n";
  } else if (what.architecture.empty()) {
    what.evidence += "No architecture is on record, so it is built for the card that is present.\n";
  } else {
    what.evidence += fmt::format("It was built for sm_{}.\n", what.architecture);
  }
  return what;
}

}  // namespace hone
