#include "init/from_python.h"

#include <fmt/format.h>

#include "judge/python_process.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone {
namespace {

Json parse_sizes(const std::vector<std::string>& sizes) {
  Json values = Json::object();
  for (const std::string& entry : sizes) {
    const auto parts = split(entry, '=');
    if (parts.size() != 2 || !is_identifier(parts[0]) || !parse_number(parts[1])) {
      throw UsageError(fmt::format("a size is NAME=VALUE, such as batch=4, and `{}` is not",
                                   printable(shorten(entry, 60))));
    }
    const auto whole = parse_integer(parts[1]);
    values[std::string(parts[0])] = whole ? Json(*whole) : Json(*parse_number(parts[1]));
  }
  return values;
}

// Every GPU MODE problem is a reference.py in a folder of its own.
std::string task_name_for(const fs::path& file) {
  const fs::path folder = fs::weakly_canonical(fs::absolute(file)).parent_path().filename();
  const fs::path name = file.stem() == "reference" && !folder.empty() ? folder : file.stem();
  return first_line(printable(name.string()));
}

}  // namespace

Draft draft_from_python(const fs::path& file, Target target, const std::vector<std::string>& sizes,
                        Progress& progress) {
  const std::string source = read_text_or_throw(file);
  const Json request = {{"do", "draft"},
                        {"name", task_name_for(file)},
                        {"target", kTargetNames[target]},
                        {"sizes", parse_sizes(sizes)}};
  progress.step(fmt::format("trying {} at many shapes", file.string()));
  const auto reply = PythonProcess(source).ask(request);
  if (!reply) throw UsageError(fmt::format("{}: {}", file.string(), reply.error()));
  Draft draft{{{"task.toml", reply->at("toml")}, {"reference.py", source}}, reply->at("notes")};
  task_from_files(draft.files);  // refuses what the format cannot hold
  return draft;
}

}  // namespace hone
