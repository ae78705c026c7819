#include "model/inbox.h"

#include "util/json.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr const char* kMetaSuffix = ".meta.json";

void read_meta(const fs::path& path, Completion& completion) {
  try {
    const Json meta = Json::parse(read_text_or_throw(path));
    completion.model = meta.value("model", completion.model);
    completion.ending = kEndingNames.parse(meta.value("ending", "")).value_or(Ending::complete);
    meta.value("input_tokens", Json()).get_to(completion.input_tokens);
    meta.value("output_tokens", Json()).get_to(completion.output_tokens);
  } catch (const Json::exception& error) {
    throw UsageError(path.string() + " is malformed; mend or delete it: " + error.what());
  }
}

}  // namespace

Inbox::Inbox(const fs::path& run_folder) : folder_(run_folder / "inbox") {
  const fs::path above = (run_folder / "..").lexically_normal();
  if (!fs::exists(above / kSuiteFile) || !fs::is_directory(above / "inbox") || fs::exists(folder_))
    return;
  folder_ = above / "inbox";
  prefix_ = folder_name(run_folder) + ".";
}

void Inbox::post(int64_t call, const std::string& prompt) const {
  if (!fs::exists(prompt_path(call))) write_file(prompt_path(call), prompt);
}

std::optional<Completion> Inbox::collect(int64_t call) const {
  if (!fs::exists(reply_path(call))) return std::nullopt;
  Completion completion{read_text_or_throw(reply_path(call)), Ending::complete,
                        std::string(kInboxModel)};
  if (fs::exists(path(call, kMetaSuffix))) {
    read_meta(path(call, kMetaSuffix), completion);
  } else if (trim(completion.text).empty()) {
    return std::nullopt;
  }
  return completion;
}

std::vector<int64_t> Inbox::unanswered() const {
  std::vector<int64_t> calls;
  for (const auto& entry : fs::directory_iterator(folder_)) {
    const std::string stem = entry.path().stem().stem();
    const auto call = parse_integer(split(stem, '.').back());
    if (call && entry.path() == prompt_path(*call) && !collect(*call)) calls.push_back(*call);
  }
  std::sort(calls.begin(), calls.end());
  return calls;
}

void Inbox::answer(int64_t call, const Completion& completion) const {
  const Json meta = {{"model", completion.model},
                     {"ending", kEndingNames[completion.ending]},
                     {"input_tokens", completion.input_tokens},
                     {"output_tokens", completion.output_tokens}};
  // The reply comes last, since its presence is what says "answered".
  write_file(path(call, kMetaSuffix), to_line(meta) + "\n");
  write_file(reply_path(call), completion.text);
}

}  // namespace hone
