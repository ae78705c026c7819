#include "init/facilities.h"

#include <utility>

#include "compile/diagnostics.h"
#include "compile/fortran.h"
#include "compile/recipes.h"

namespace hone {

Machine* Facilities::gpu() {
  if (!std::exchange(gpu_sought_, true)) {
    try {
      gpu_.emplace(Target::cuda);
    } catch (const MachineError&) {
      return nullptr;
    }
  }
  return gpu_ ? &*gpu_ : nullptr;
}

Machine& Facilities::cpu() {
  if (!cpu_) cpu_.emplace(Target::cpu);
  return *cpu_;
}

Builder* Facilities::builder_for(Language language) {
  if (language != Language::cuda) return &cpu().builder();
  if (gpu() != nullptr) return &gpu_->builder();
  const Toolchain& toolchain = cpu().builder().toolchain();
  if (!toolchain.cuda) return nullptr;
  // The newest card that hone is measured on, where the toolkit knows it.
  const int capability = toolchain.cuda->major >= 12 ? 90 : 80;
  if (!without_gpu_) {
    without_gpu_.emplace(toolchain, architecture_for(capability, *toolchain.cuda),
                         cache_folder() / "builds", cpu().builder().protections());
  }
  return &*without_gpu_;
}

Recipe Facilities::reference_recipe(const Task& task, ElementType real) {
  if (has_fortran_reference(task)) return fortran_caller_recipe(task, real);
  const Language language = task.reference_file.ends_with(".cu")  ? Language::cuda
                            : task.reference_file.ends_with(".c") ? Language::c
                                                                  : Language::cpp;
  return task_code_recipe(task, Function::reference, real, language);
}

std::string Facilities::errors_of(const std::vector<Recipe>& recipes) {
  std::vector<std::shared_future<Build>> builds;
  for (const Recipe& recipe : recipes) {
    if (Builder* builder = builder_for(recipe.language)) builds.push_back(builder->start(recipe));
  }
  for (const auto& build : builds) {
    if (!build.get().succeeded()) return condense_errors(build.get().log);
  }
  return "";
}

std::string Facilities::reference_errors(const Task& task) {
  if (has_python_reference(task) || (has_fortran_reference(task) && !find_gfortran())) return "";
  std::vector<Recipe> recipes;
  try {
    for (const ElementType real : reference_forms(task)) {
      recipes.push_back(reference_recipe(task, real));
      if (task.target == Target::cuda && reference_uses_for_each(task))
        recipes.push_back(task_code_recipe(task, Function::reference, real, Language::cuda));
    }
  } catch (const UsageError& gfortran_said) {
    const std::string text = gfortran_said.what();
    return text.substr(text.find('\n') + 1);
  }
  return errors_of(recipes);
}

std::string Facilities::kernel_errors(const Task& task, const std::string& source) {
  const auto recipe = kernel_recipe(task, source, task.precisions.front(), Author::candidate);
  return recipe ? errors_of({*recipe}) : recipe.error();
}

}  // namespace hone
