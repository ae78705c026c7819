#include "search/prompter.h"

#include <fmt/format.h>

#include "compile/flags.h"
#include "search/attempts.h"
#include "search/briefing.h"
#include "search/evolve_blocks.h"
#include "util/text.h"

namespace hone {
namespace {

// A kernel that is only an inspiration is left out when it is longer.
constexpr size_t kLongestInspirationBytes = 24000;

std::string paragraphs(std::vector<std::string> parts) {
  std::erase(parts, "");
  return join(parts, "\n\n");
}

std::string describe_resources(const Verdict& verdict) {
  return verdict.resources.empty() ? ""
                                   : "The compiler reports:\n\n" + fenced(verdict.resources) + "\n";
}

std::string how_to_reply(const PromptTemplates& templates, Purpose purpose, bool has_blocks) {
  if (purpose == Purpose::plan || purpose == Purpose::flags) return "";
  return paragraphs({templates.render(purpose == Purpose::edit ? "reply_edit.md" : "reply.md"),
                     has_blocks ? templates.render("blocks.md") : ""});
}

}  // namespace

Prompter::Prompter(const Task& task, const RunSettings& settings, const Card& card,
                   const Toolchain& toolchain, Peers peers)
    : task_(task), peers_(std::move(peers)), templates_(settings.prompts) {
  const auto& example = settings.example;
  briefing_ = paragraphs(
      {settings.preface, briefing(task, card, toolchain, peers_, templates_),
       example ? templates_.render("example.md", {{"description", example->description},
                                                  {"source", code(example->source)}})
               : "",
       settings.constraints.empty()
           ? ""
           : templates_.render("constraints.md",
                               {{"constraints", "- " + join(settings.constraints, "\n- ")}})});
}

std::string Prompter::angle(size_t index) const {
  const std::string text = templates_.render("angles.md");
  const auto lines = split_lines(text);
  return lines.empty() ? "" : std::string(lines[index % lines.size()]);
}

std::string Prompter::code(const std::string& source) const {
  return fenced(source, task_.target == Target::cuda ? "cuda" : "cpp");
}

std::string Prompter::describe_profile(const Candidate& candidate) const {
  constexpr std::array kAdvice = {"advice_compute.md", "advice_latency.md", "advice_bandwidth.md"};
  if (!candidate.profile) return "";
  // On the CPU the class rests on rates alone, which is too little to steer by.
  if (task_.target == Target::cpu || !contains(candidate.profile->text, "Bound by"))
    return fenced(candidate.profile->text);
  return templates_.render(
      "profile.md",
      {{"profile", fenced(candidate.profile->text)},
       {"advice",
        templates_.render(kAdvice.at(static_cast<size_t>(candidate.profile->bottleneck)))}});
}

std::string Prompter::describe_others(const Wish& wish, const History& history) const {
  std::vector<std::string> others;
  for (const int64_t id : wish.inspirations) {
    const Candidate other = history.candidate(id);
    if (wish.purpose != Purpose::cross && other.source.size() > kLongestInspirationBytes) continue;
    others.push_back(templates_.render(
        "other.md",
        {{"id", std::to_string(id)},
         {"source", code(other.source)},
         {"measured", other.profile
                          ? fenced(other.profile->text)
                          : describe_times(task_, other.verdict.value_or(Verdict()), peers_)}}));
  }
  return paragraphs(others);
}

Fields Prompter::fields_for(const Wish& wish, const History& history) const {
  Fields fields = {
      {"attempts", describe_attempts(history)},          {"angle", angle(wish.angle)},
      {"others", describe_others(wish, history)},        {"plans", std::to_string(wish.plans)},
      {"flags", join(allowed_flags(task_.target), " ")}, {"source", "There is none."}};
  if (!wish.parent) return fields;
  const Candidate parent = history.candidate(*wish.parent);
  const Verdict verdict = parent.verdict.value_or(Verdict());
  fields["source"] = code(parent.source);
  fields.insert({{"id", std::to_string(parent.id)},
                 {"times", describe_times(task_, verdict, peers_)},
                 {"resources", describe_resources(verdict)},
                 {"tuning", parent.tuning.value_or("")},
                 {"profile", describe_profile(parent)},
                 {"verdict", std::string(kStatusNames[verdict.status])},
                 {"reason", fenced(verdict.reason)}});
  fields["kernel"] = templates_.render("kernel.md", fields);
  return fields;
}

ModelCall Prompter::call_for(const Wish& wish, const History& history) const {
  const Fields fields = fields_for(wish, history);
  const auto start = history.start();
  const bool has_blocks = has_evolve_blocks(start);
  const bool planning = wish.purpose == Purpose::plan;
  const std::string shared = paragraphs({briefing_, planning ? fields.at("kernel") : ""});
  const Purpose job = wish.purpose == Purpose::edit ? Purpose::improve : wish.purpose;
  return {.purpose = wish.purpose,
          .parent = wish.parent,
          .prompt = paragraphs({shared,
                                templates_.render(fmt::format("{}.md", kPurposeNames[job]), fields),
                                planning && has_blocks ? templates_.render("blocks.md") : "",
                                how_to_reply(templates_, wish.purpose, has_blocks)}) +
                    "\n",
          .island = wish.island,
          .shared_bytes = std::ssize(shared),
          .plans = wish.plans};
}

std::string coder_prompt(const RunSettings& settings, const ModelCall& planner,
                         const std::string& plan, bool has_blocks) {
  const PromptTemplates templates(settings.prompts);
  return paragraphs({planner.prompt.substr(0, planner.shared_bytes),
                     templates.render("code.md", {{"plan", fenced(plan)}}),
                     how_to_reply(templates, Purpose::code, has_blocks)}) +
         "\n";
}

}  // namespace hone
