#include "report/case_table.h"

#include <fmt/format.h>

namespace hone {

std::optional<double> ratio_of(const OrderedJson& peer_us, const OrderedJson& us) {
  if (peer_us.is_null() || us.is_null()) return std::nullopt;
  return peer_us.get<double>() / us.get<double>();
}

std::string time_cell(std::optional<double> microseconds) {
  return microseconds ? fmt::format("{:.{}f}", *microseconds, *microseconds < 10 ? 2 : 1) : "-";
}

std::string ratio_cell(std::optional<double> ratio) {
  return ratio ? fmt::format("{:.2f}x", *ratio) : "-";
}

std::string share_cell(std::optional<double> share) {
  return share ? fmt::format("{:.0f}%", 100 * *share) : "-";
}

std::string error_cell(std::optional<double> rel_error) {
  return rel_error ? fmt::format("{:.1e}", *rel_error) : "-";
}

Row case_heading() {
  return {"case",     "us",        "start us", "vendor us", "floor us",
          "vs start", "vs vendor", "of floor", "error"};
}

Row case_row(const OrderedJson& timed) {
  const auto number = [&](const char* key) { return timed.at(key).get<std::optional<double>>(); };
  const auto over = [&](const char* key) { return ratio_of(timed.at(key), timed.at("us")); };
  std::string name = timed.at("name");
  if (!timed.at("precision").is_null()) name += " " + timed.at("precision").get<std::string>();
  return {name,
          time_cell(number("us")),
          time_cell(number("start_us")),
          time_cell(number("vendor_us")),
          time_cell(number("floor_us")),
          ratio_cell(over("start_us")),
          ratio_cell(over("vendor_us")),
          share_cell(over("floor_us")),
          error_cell(number("rel_error"))};
}

}  // namespace hone
