#include "report/bench_formats.h"

#include <fmt/format.h>

#include "report/bench_summary.h"
#include "report/case_table.h"
#include "util/text.h"

namespace hone {
namespace {

using Names = std::vector<std::string>;

std::string text_of(const OrderedJson& value) {
  return value.is_string() ? value.get<std::string>() : value.is_null() ? "" : value.dump();
}

// The task's best kernel, and then those of `also_bench`.
std::vector<const OrderedJson*> kernels_of(const OrderedJson& result) {
  std::vector<const OrderedJson*> kernels = {&result};
  for (const OrderedJson& other : result.at("also_bench")) kernels.push_back(&other);
  return kernels;
}

// Two suites may each have a task of one name.
std::string name_of(const OrderedJson& result, const OrderedJson& results) {
  const bool mixed = std::any_of(results.begin(), results.end(), [&](const OrderedJson& other) {
    return other.at("suite") != result.at("suite");
  });
  return (mixed ? text_of(result.at("suite")) + "/" : "") + text_of(result.at("task"));
}

void append_tf32_cells(Row& row, const OrderedJson& timed) {
  const OrderedJson& tf32 = timed.at("vendor_tf32");
  if (tf32.is_null()) return;
  row.insert(row.end(), {time_cell(tf32.at("us").get<double>()),
                         ratio_cell(ratio_of(tf32.at("us"), timed.at("us"))),
                         error_cell(tf32.at("rel_error").get<double>())});
}

std::vector<Row> case_rows(const OrderedJson& results) {
  std::vector<Row> rows = {case_heading()};
  for (const OrderedJson& result : results) {
    for (const OrderedJson* kernel : kernels_of(result)) {
      std::string name = name_of(result, results);
      if (kernel != &result) name += "/" + text_of(kernel->at("kernel"));
      for (const OrderedJson& timed : kernel->at("cases")) {
        Row& row = rows.emplace_back(case_row(timed));
        row.front().insert(0, name + " ");
        append_tf32_cells(row, timed);
        if (row.size() > rows[0].size())
          rows[0].insert(rows[0].end(), {"TF32 us", "vs TF32", "TF32 error"});
      }
    }
  }
  for (Row& row : rows) row.resize(rows[0].size(), "-");
  return rows;
}

Names notes_on(const OrderedJson& results) {
  Names methods;
  Names notes;
  for (const OrderedJson& result : results) {
    const std::string name = name_of(result, results);
    if (result.at("verdict").is_null()) {
      notes.push_back(fmt::format("{}: not run: {}", name, text_of(result.at("reason"))));
      continue;
    }
    const std::string method =
        fmt::format("timed by {} on {}", text_of(result.at("timer")), text_of(result.at("device")));
    if (!is_one_of(method, methods)) methods.push_back(method);
    for (const OrderedJson* kernel : kernels_of(result)) {
      if (kernel->at("verdict") == "pass") continue;
      notes.push_back(fmt::format("{}: {}: {}: {}", name, text_of(kernel->at("kernel")),
                                  text_of(kernel->at("verdict")), text_of(kernel->at("reason"))));
    }
    for (const OrderedJson& note : result.at("notes")) notes.push_back(name + ": " + text_of(note));
  }
  methods.insert(methods.end(), notes.begin(), notes.end());
  return methods;
}

std::vector<Row> summary_rows(const OrderedJson& summaries) {
  std::vector<Row> rows = {{"suite", "pairs", "passed", "near limit", "score", "vs start",
                            "vs vendor", "of floor", "fast_1", "fast_2", "fast_8"}};
  for (const OrderedJson& summary : summaries) {
    const auto count = [&](const char* key) { return std::to_string(summary.at(key).size()); };
    const auto mean = [&](const char* key, auto cell) {
      const OrderedJson& figure = summary.at(key);
      return fmt::format("{} ({})", cell(figure.at("geometric_mean").get<std::optional<double>>()),
                         figure.at("covers").size());
    };
    const auto fast = [&](const char* p) {
      return share_cell(summary.at("fast_p").at(p).get<double>());
    };
    rows.push_back({summary.at("group"), count("pairs"), count("passed"), count("near_limit"),
                    mean("score", ratio_cell), mean("vs_start", ratio_cell),
                    mean("vs_vendor", ratio_cell), mean("of_floor", share_cell), fast("1"),
                    fast("2"), fast("8")});
  }
  return rows;
}

Names notes_on_summary(const OrderedJson& whole) {
  Names notes = {
      "the means are geometric, over the number of pairs in brackets; all but the score are at "
      "each pair's largest case"};
  const auto list_missing = [&](const char* phrase, Names all, const OrderedJson& present) {
    std::erase_if(all,
                  [&](const std::string& name) { return is_one_of(OrderedJson(name), present); });
    if (!all.empty()) notes.push_back(fmt::format("{}: {}", phrase, join(all, ", ")));
  };
  const Names passed = whole.at("passed");
  list_missing("did not pass, and are in no mean", whole.at("pairs"), whole.at("passed"));
  list_missing("have no start", passed, whole.at("vs_start").at("covers"));
  list_missing("have no vendor", passed, whole.at("vs_vendor").at("covers"));
  list_missing("have no floor", passed, whole.at("of_floor").at("covers"));
  list_missing("are under 85% of the floor's speed, and match no vendor", passed,
               whole.at("near_limit"));
  return notes;
}

// `section` takes a table and its notes. One task alone gets no summary.
template <typename Section>
std::string lay_out(const OrderedJson& results, Section section) {
  std::string text = section(case_rows(results), notes_on(results));
  if (results.size() > 1) {
    const OrderedJson summaries = summarize_bench(results);
    text += "\n" + section(summary_rows(summaries), notes_on_summary(summaries.back()));
  }
  return printable(text);
}

}  // namespace

std::string bench_text(const OrderedJson& results) {
  return lay_out(results, [](const std::vector<Row>& rows, const Names& notes) {
    return (rows.size() > 1 ? format_table(rows) : "") + join(notes, "\n") + "\n";
  });
}

std::string bench_markdown(const OrderedJson& results) {
  return lay_out(results, [](const std::vector<Row>& rows, const Names& notes) {
    std::string text = markdown_table(rows) + "\n";
    for (const std::string& note : notes) text += "- " + as_markdown_text(note) + "\n";
    return text;
  });
}

std::string bench_csv(const OrderedJson& results) {
  const Row of_kernel = {"kernel", "verdict", "reason", "device", "timer"};
  const Row of_case = {"name",      "precision", "us",   "start_us",
                       "vendor_us", "floor_us",  "work", "rel_error"};
  std::vector<Row> rows = {{"suite", "task"}};
  for (const Row& keys : {of_kernel, of_case})
    rows[0].insert(rows[0].end(), keys.begin(), keys.end());
  for (const OrderedJson& result : results) {
    for (const OrderedJson* kernel : kernels_of(result)) {
      Row shared = {text_of(result.at("suite")), text_of(result.at("task"))};
      for (const std::string& key : of_kernel) shared.push_back(text_of(kernel->at(key)));
      if (kernel->at("cases").empty()) rows.emplace_back(shared).resize(rows[0].size());
      for (const OrderedJson& timed : kernel->at("cases")) {
        Row& row = rows.emplace_back(shared);
        for (const std::string& key : of_case) row.push_back(text_of(timed.at(key)));
      }
    }
  }
  return csv_table(rows);
}

}  // namespace hone
