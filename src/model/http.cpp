#include "model/http.h"

#include <curl/curl.h>

#include <array>
#include <ctime>
#include <memory>

#include "util/error.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kMaxBodyBytes = size_t{128} << 20;
constexpr long kConnectSeconds = 10;

struct Transfer {
  double idle_seconds;
  Deadline deadline;
  HttpResponse response = {};
  Stopwatch since_last_byte = {};
};

size_t on_body(char* data, size_t /*one*/, size_t bytes, void* context) {
  auto& transfer = *static_cast<Transfer*>(context);
  transfer.since_last_byte = {};
  transfer.response.body.append(data, bytes);
  return transfer.response.body.size() <= kMaxBodyBytes ? bytes : 0;
}

size_t on_header(char* data, size_t /*one*/, size_t bytes, void* context) {
  const std::string_view line(data, bytes);
  if (const size_t colon = line.find(':'); colon != std::string_view::npos) {
    static_cast<Transfer*>(context)->response.headers[lower_case(line.substr(0, colon))] =
        trim(line.substr(colon + 1));
  }
  return bytes;
}

int on_tick(void* context, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  const auto& transfer = *static_cast<Transfer*>(context);
  return transfer.since_last_byte.seconds() > transfer.idle_seconds || transfer.deadline.passed()
             ? 1
             : 0;
}

}  // namespace

HttpResponse http_post(const std::string& url, const std::vector<std::string>& headers,
                       const std::string& body, double idle_seconds, const Deadline& deadline) {
  static const CURLcode initialised = curl_global_init(CURL_GLOBAL_DEFAULT);
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(),
                                                                   &curl_easy_cleanup);
  if (initialised != CURLE_OK || !handle) throw MachineError("libcurl could not be initialised");
  curl_slist* lines = curl_slist_append(nullptr, "Expect:");
  for (const std::string& header : headers) lines = curl_slist_append(lines, header.c_str());
  const std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> owned_lines(
      lines, &curl_slist_free_all);

  Transfer transfer{idle_seconds, deadline};
  std::array<char, CURL_ERROR_SIZE> detail{};
  CURL* curl = handle.get();
  curl_easy_setopt(curl, CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, lines);
  curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body.c_str());
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail.data());
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, on_header);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_tick);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  const CURLcode result = curl_easy_perform(curl);
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &transfer.response.status);
  if (result == CURLE_ABORTED_BY_CALLBACK) {
    transfer.response.transport_error = "the server fell silent for longer than --idle-seconds";
  } else if (result != CURLE_OK) {
    transfer.response.transport_error =
        detail[0] != '\0' ? detail.data() : curl_easy_strerror(result);
  }
  return std::move(transfer.response);
}

std::optional<double> retry_after_seconds(const HttpResponse& response) {
  if (const auto found = response.headers.find("retry-after-ms"); found != response.headers.end()) {
    if (const auto milliseconds = parse_number(found->second)) return *milliseconds / 1000;
  }
  const auto found = response.headers.find("retry-after");
  if (found == response.headers.end()) return std::nullopt;
  if (const auto seconds = parse_number(found->second)) return seconds;
  const time_t date = curl_getdate(found->second.c_str(), nullptr);
  if (date < 0) return std::nullopt;
  return std::max(0.0, std::difftime(date, std::time(nullptr)));
}

std::vector<std::string> event_data(std::string_view stream) {
  std::vector<std::string> events;
  bool open = false;
  for (const std::string_view line : split_lines(stream)) {
    if (trim(line).empty()) open = false;
    if (!line.starts_with("data:")) continue;
    if (open) {
      events.back().append("\n").append(trim(line.substr(5)));
    } else {
      events.emplace_back(trim(line.substr(5)));
    }
    open = true;
  }
  return events;
}

}  // namespace hone
