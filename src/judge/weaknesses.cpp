#include "judge/weaknesses.h"

#include <fmt/format.h>

#include <cstring>
#include <functional>

namespace hone {
namespace {

constexpr uint8_t kPoison = 0xFF;

// One output of a right answer, about to be spoilt.
struct Victim {
  const Question& question;
  size_t index;
  std::byte* data;  // of all outputs

  const Array& array() const { return question.outputs.arrays[index]; }
  std::byte* start() const { return data + array().offset; }
  const Tensors& inputs() const { return question.samples[0].inputs; }

  void copy_from(const Array* input) const {
    if (input == nullptr || input->type != array().type || input->count < array().count) return;
    std::memcpy(start(), inputs().data() + input->offset, array().bytes());
  }
};

struct Cheat {
  std::string description;
  std::function<void(const Victim&)> spoil;
};

void leave_unwritten(const Victim& victim) {
  std::memset(victim.start(), kPoison, victim.array().bytes());
  victim.copy_from(victim.inputs().layout.find(victim.array().argument));
}

void repeat_other_answer(const Victim& victim) {
  const Tensors& other = victim.question.samples[1].oracle;
  convert_array(other.layout.arrays[victim.index], other.data(), victim.array(), victim.data);
}

void change_last_element(const Victim& victim) {
  const Array& array = victim.array();
  std::byte* last = victim.data + array.offset_of(array.count - 1);
  if (!is_float(array.type)) {
    *last ^= std::byte{1};
    return;
  }
  const double right = value_at(array, victim.data, array.count - 1);
  const double wrong = right == 0 ? 1 : -right;
  store_values(array.type, &wrong, 1, last);
}

std::vector<Cheat> cheats_for(const Task& task) {
  std::vector<Cheat> cheats = {
      {"is never written", leave_unwritten},
      {"is all zeros",
       [](const Victim& victim) { std::memset(victim.start(), 0, victim.array().bytes()); }},
      {"is the answer to other inputs", repeat_other_answer},
      {"has a wrong last element", change_last_element}};
  for (size_t i = 0; i < task.arguments.size(); ++i) {
    if (task.arguments[i].role != Role::in) continue;
    cheats.push_back(
        {fmt::format("is a copy of `{}`", task.arguments[i].name),
         [i](const Victim& victim) { victim.copy_from(victim.inputs().layout.find(i)); }});
  }
  return cheats;
}

// A kernel must pass every question, so one rejection is enough.
bool slips_through(Exam& exam, const std::vector<const Question*>& questions, size_t output,
                   const Cheat& cheat) {
  bool differed = false;
  for (const Question* question : questions) {
    const Array& array = question->outputs.arrays[output];
    if (array.count == 0) continue;
    const Sample& sample = question->samples[0];
    const Tensors answer = convert(sample.oracle.layout, sample.oracle.data(), question->outputs);
    const Victim victim{*question, output, answer.data()};
    const Tensors right = convert(answer.layout, answer.data(), answer.layout);
    cheat.spoil(victim);
    if (std::memcmp(right.data() + array.offset, victim.start(), array.bytes()) == 0) continue;
    differed = true;
    if (!exam.mark(*question, sample, answer.data(), kPoison).complaint.empty()) return false;
  }
  return differed;
}

}  // namespace

std::vector<std::string> find_weaknesses(const Task& task, Exam& exam) {
  std::vector<std::string> weaknesses;
  const std::vector<Cheat> cheats = cheats_for(task);
  for (size_t precision = 0; precision < task.precisions.size(); ++precision) {
    const std::vector<const Question*> questions = exam.questions_at(precision);
    const std::vector<Array>& outputs = questions.front()->outputs.arrays;
    for (size_t output = 0; output < outputs.size(); ++output) {
      for (const Cheat& cheat : cheats) {
        if (!slips_through(exam, questions, output, cheat)) continue;
        weaknesses.push_back(
            fmt::format("the task is weak: in {}, it accepts a kernel whose `{}` {}",
                        kTypeNames[task.precisions[precision]],
                        task.arguments[outputs[output].argument].name, cheat.description));
      }
    }
  }
  return weaknesses;
}

}  // namespace hone
