#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "util/clock.h"

namespace hone {

struct HttpResponse {
  long status = 0;                             // 0 if no server answered
  std::map<std::string, std::string> headers;  // names in lower case
  std::string body;
  std::string transport_error;  // set if the exchange did not end in order
};

// Follows no redirect, which would hand the key to another host. Gives up when no byte has arrived
// for `idle_seconds`, or at the deadline.
HttpResponse http_post(const std::string& url, const std::vector<std::string>& headers,
                       const std::string& body, double idle_seconds, const Deadline& deadline);

// From `retry-after-ms`, else from `Retry-After` in seconds or as a date.
std::optional<double> retry_after_seconds(const HttpResponse& response);

// The data of each server-sent event.
std::vector<std::string> event_data(std::string_view stream);

}  // namespace hone
