#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/suite.h"
#include "model/inbox.h"
#include "store/run_store.h"
#include "util/parallel.h"
#include "util/progress.h"

namespace hone {

int run_answer(const AnswerOptions& options) {
  constexpr size_t kCallsAtOnce = 4;
  if (!fs::is_directory(Inbox(options.folder).folder())) {
    throw UsageError(options.folder + " has no inbox: name the folder of a run with --model inbox");
  }
  const auto provider = make_provider(options.model);
  if (!provider)
    throw UsageError("`hone answer` needs a model that answers, such as --model openai:NAME");

  Progress progress;
  ThreadPool pool(kCallsAtOnce);
  std::vector<std::shared_future<void>> calls;
  const bool is_suite = holds_suite_of_runs(options.folder);
  for (const fs::path& run :
       is_suite ? runs_in(options.folder) : std::vector<fs::path>{options.folder}) {
    const Inbox inbox(run);
    for (const int64_t call : inbox.unanswered()) {
      calls.push_back(pool.submit([&, inbox, call] {
        progress.step("answering " + inbox.prompt_path(call).string());
        const std::string prompt = read_text_or_throw(inbox.prompt_path(call));
        const Completion reply = provider->complete({prompt}).value();
        inbox.answer(call, reply);
        const std::string warning = cut_prompt_warning(prompt, reply);
        if (!warning.empty()) progress.warn(warning);
      }));
    }
  }
  for (const auto& call : calls) call.get();
  progress.warn(fmt::format("answered {} prompt(s); go on with{}", calls.size(),
                            is_suite || RunStore::exists_in(options.folder)
                                ? ": hone optimize --resume " + options.folder
                                : " the same `hone init` as before"));
  return kDone;
}

}  // namespace hone
