#include "init/consultation.h"

#include <fmt/format.h>

#include "init/facilities.h"
#include "search/prompt_templates.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kMostQuotedBytes = 40000;
constexpr size_t kMostProblemBytes = 6000;

std::string prompt_of(const Inbox& inbox, int64_t call) {
  return read_text(inbox.prompt_path(call)).value_or("");
}

// The latest call about this request, whose repairs all start with it; or else the next free one.
std::pair<int64_t, int64_t> call_and_count(const Inbox& inbox, const std::string& request) {
  int64_t call = 1;
  int64_t latest = 0;
  int64_t count = 0;
  for (; fs::exists(inbox.prompt_path(call)); ++call) {
    if (!prompt_of(inbox, call).starts_with(request)) continue;
    latest = call;
    ++count;
  }
  return count == 0 ? std::pair(call, int64_t{1}) : std::pair(latest, count);
}

std::string answer_in(const Completion& reply) {
  if (reply.ending == Ending::truncated)
    throw UsageError("the reply was cut off at the token limit");
  if (reply.ending == Ending::refused) throw UsageError("the model refused");
  std::string text = normalize_newlines(reply.text);
  for (const std::string_view tag : {"</think>", "</thinking>"}) {
    if (const size_t end = text.rfind(tag); end != std::string::npos)
      text.erase(0, end + tag.size());
  }
  return text;
}

}  // namespace

bool Consultation::settle(const std::string& request, const TakeReply& take,
                          Progress& progress) const {
  const Inbox inbox(folder);
  const auto provider = make_provider(model);
  const std::string opening = normalize_newlines(request) + "\n";
  auto [call, count] = call_and_count(inbox, opening);
  for (std::string prompt = opening;; ++count) {
    inbox.post(call, prompt);
    if (provider && !inbox.collect(call)) {
      progress.step(fmt::format("asking {} (call {} of at most {})", model.name, count, max_calls));
      const std::string posted = prompt_of(inbox, call);
      const Completion answered = provider->complete({posted}).value();
      inbox.answer(call, answered);
      if (const auto cut = cut_prompt_warning(posted, answered); !cut.empty()) progress.warn(cut);
    }
    const auto reply = inbox.collect(call);
    if (!reply) {
      progress.warn(fmt::format(
          "waiting for a reply. Answer the prompt in the file beside it, yourself or with `hone "
          "answer`:\n  {} -> {}\nThen give this command again",
          inbox.prompt_path(call).string(), inbox.reply_path(call).filename().string()));
      return false;
    }
    try {
      take(answer_in(*reply), reply->model.empty() ? model.name : reply->model);
      return true;
    } catch (const Unbuildable&) {
      throw;
    } catch (const UsageError& problem) {
      if (count >= max_calls) {
        throw UsageError(fmt::format(
            "the model's draft still fails after {} call(s); raise --max-calls to go on. Its "
            "replies are in {}. The last fault:\n{}",
            count, inbox.folder().string(), problem.what()));
      }
      progress.warn("this goes back to the model: " + first_line(problem.what()));
      prompt =
          opening + "\n" +
          PromptTemplates({}).render(
              "init_repair.md", {{"reply", fenced(shorten(reply->text, kMostQuotedBytes))},
                                 {"problem", fenced(shorten(problem.what(), kMostProblemBytes))}}) +
          "\n";
      while (fs::exists(inbox.prompt_path(call))) ++call;
    }
  }
}

}  // namespace hone
