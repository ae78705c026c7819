#pragma once

// Templates, and the quoting that keeps a user's or a model's text from becoming code.

#include <string>

#include "search/prompt_templates.h"

namespace hone {

// The file of this name under runtime/export/, with each {{field}} filled.
std::string fill(const std::string& file, const Fields& fields = {});

// Line comments that start with `mark`, wrapped to the width of code. There is no final newline.
std::string as_comment(std::string_view text, std::string_view mark);

// A string literal that C++ and Python read alike.
std::string as_literal(std::string_view text);
std::string as_python_list(const std::vector<std::string>& words);
// Keeps its lines.
std::string as_python_block(std::string_view text);

}  // namespace hone
